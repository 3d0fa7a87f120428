"""Playing and replaying in a terminal. A game's own part is the package named after it: see `presenter`."""
