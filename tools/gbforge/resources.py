"""Where gbforge's own C, templates and art are, and where it keeps what it has fetched."""

import os
from importlib.resources import files
from pathlib import Path


def rom_source(*parts: str) -> Path:
    """A path below rom_src/, in a checkout or an installed package alike."""
    return Path(str(files("gbforge_rom_src")), *parts)


def game_assets(*parts: str) -> Path:
    """A path below assets/, in a checkout or an installed package alike."""
    return Path(str(files("gbforge_game_assets")), *parts)


def cache_folder(*parts: str) -> Path:
    """A path in the user's cache. Anything there may be deleted at any time between runs."""
    if chosen := os.environ.get("GBFORGE_CACHE"):
        return Path(chosen, *parts).absolute()
    import platformdirs

    return platformdirs.user_cache_path("gbforge").joinpath(*parts)
