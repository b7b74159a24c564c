"""What every kind of asset hands to the later stages."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gbforge.hardware import TILE_BYTES

Layer = Literal["background", "sprite"]
Palette = tuple[int, int, int, int]
"""Four Game Boy Color colours, each 15 bits as the hardware stores them (red lowest)."""


@dataclass(frozen=True)
class VramUse:
    """The tiles and palettes that an asset needs while it is on screen."""

    layer: Layer
    tiles: bytes
    """Uncompressed 2bpp tiles for VRAM bank 0. The asset's C defines them as NAME_tiles."""
    bank1_tiles: bytes = b""
    """Tiles for Color's second VRAM bank, from the same origin: NAME_bank1_tiles."""
    palettes: tuple[Palette, ...] = ()
    """Color palettes: NAME_palettes."""
    fixed_origin: int | None = None
    """The first tile number, when the user has chosen it."""
    tall: bool = False
    """The tiles are 8x16 pairs, so the origin must be even."""
    objects: int = 0
    """The most hardware objects that one frame of a sprite takes."""
    compressed: bool = False
    """The tile arrays in ROM are ZX0 streams."""

    @property
    def tile_count(self) -> int:
        return len(self.tiles) // TILE_BYTES

    @property
    def bank1_tile_count(self) -> int:
        return len(self.bank1_tiles) // TILE_BYTES


@dataclass(frozen=True)
class Asset:
    """One named piece of data, ready to be laid out and rendered as C."""

    name: str
    data: Any
    """Whatever its templates need."""
    template: str | None = None
    """TEMPLATE.h.j2 and TEMPLATE.c.j2 render it. None: only the game's own templates use it."""
    vram: VramUse | None = None
    tiles_from: str | None = None
    """The asset whose tiles and palettes this one draws with, when it has none of its own."""
    bank: int | None = None


@dataclass(frozen=True)
class Context:
    """What an asset loader or a game's generator may look at."""

    folder: Path
    """The folder of game.toml."""
    color: bool
    """The cartridge supports the Game Boy Color."""
    dmg: bool
    """The cartridge runs on the original Game Boy."""
    assets: Mapping[str, Asset]
    """The assets loaded so far."""
    scratch: Path
    """A folder for pictures that explain an error. It may not exist yet."""
