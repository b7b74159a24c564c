"""Runs the stages in order, and only those whose inputs changed."""
