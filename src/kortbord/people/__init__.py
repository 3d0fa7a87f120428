"""Players, their devices, and the facts that every number in the score book is derived from. No I/O."""
