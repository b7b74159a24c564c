"""Symbols, C types and source lines of a ROM."""
