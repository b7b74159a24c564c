"""Lets importlib.resources find the games' art, tables and songs."""
