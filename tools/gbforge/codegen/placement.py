"""Where the layout has put things."""

from msgspec import Struct

from gbforge.assets.model import Asset

AUTO_BANK = 255


class Placement(Struct, frozen=True):
    """An asset's place. It is the same in every scene, so game code can use constants."""

    tile_origin: int = 0
    palette_origin: int = 0
    bank: int = 0
    """The ROM bank: 0 is always mapped, and AUTO_BANK leaves the choice to the linking stage."""


class OamRange(Struct, frozen=True):
    """The OAM slots of `count` instances of a sprite, each `objects` slots long."""

    sprite: str
    first: int
    count: int
    objects: int


class SceneLayout(Struct, frozen=True):
    name: str
    members: tuple[Asset, ...]
    """The assets whose tiles are loaded for the scene. Each has `vram`."""
    oam: tuple[OamRange, ...]
    tall_sprites: bool


class Layout(Struct, frozen=True):
    assets: dict[str, Asset]
    places: dict[str, Placement]
    scenes: dict[str, SceneLayout]
