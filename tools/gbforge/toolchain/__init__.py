"""Finds or installs a compiler, and turns C into a cartridge image."""
