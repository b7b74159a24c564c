"""Plays ROMs in PyBoy, for pytest and for the command line."""
