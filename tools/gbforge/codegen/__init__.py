"""Lays assets out in VRAM and OAM, and renders them as C."""
