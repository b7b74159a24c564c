"""Copies the starter or one of the games into a new folder."""
