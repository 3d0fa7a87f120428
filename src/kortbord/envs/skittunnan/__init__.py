"""Skittunnan for the learning environments."""
