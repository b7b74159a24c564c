"""Plays a ROM in a window."""
