"""Maze tables as cell grids, exits, shortest ways and tile maps."""
