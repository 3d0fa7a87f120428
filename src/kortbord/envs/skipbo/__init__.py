"""Skip-Bo for the learning environments."""
