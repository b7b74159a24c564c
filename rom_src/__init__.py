"""Lets importlib.resources find the C and the templates."""
