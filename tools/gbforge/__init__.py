"""gbforge: from PNGs, tables and C to a Game Boy ROM that is proven to fit."""
