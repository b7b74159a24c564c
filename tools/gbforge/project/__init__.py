"""game.toml as typed values."""
