"""The shape of game.toml."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from gbforge.project.audio import EffectSpec, SongSpec
from gbforge.project.budget import BudgetSpec
from gbforge.project.font import FontSpec
from gbforge.project.graphics import MapSpec, SpriteSpec, TilesSpec
from gbforge.project.maze import MazeSpec
from gbforge.project.section import AssetSection, Section
from gbforge.project.table import TableSpec

# In loading order: an asset may refer to one of an earlier kind.
ASSET_KINDS = ("tiles", "maps", "sprites", "fonts", "mazes", "tables", "songs", "effects")
FILE_NAME = r'^(?![.-])[^/\\:*?"<>|\x00-\x1f]+\Z'


class Cartridge(Section, frozen=True, kw_only=True):
    """What the ROM's header declares."""

    title: Annotated[
        Annotated[str, Meta(max_length=15, pattern=r"^[ -~]*\Z")] | None,
        Meta(description="Up to 15 ASCII characters. Default: the game's name in capitals."),
    ] = None
    mapper: Annotated[
        Literal["auto", "none", "mbc1", "mbc5"],
        Meta(description="auto is none for 32 KiB without save RAM, and mbc5 otherwise."),
    ] = "auto"
    save_ram: Annotated[Literal[0, 8, 32, 64, 128], Meta(description="Battery RAM in KiB.")] = 0
    color: Annotated[
        Literal["none", "both", "only"],
        Meta(description="Game Boy Color support. both also runs on the original Game Boy."),
    ] = "none"
    sgb: Annotated[bool, Meta(description="The game sends Super Game Boy commands.")] = False
    version: Annotated[int, Meta(ge=0, le=255, description="The header's revision number.")] = 0


class BuildSpec(Section, frozen=True, kw_only=True):
    """What is compiled, and how."""

    sources: Annotated[
        list[Path] | None,
        Meta(description="Folders and files of .c, .s and .j2 sources. Default: src."),
    ] = None
    include: Annotated[list[Path], Meta(description="More folders to search for headers.")] = field(
        default_factory=list
    )
    defines: Annotated[
        dict[str, str | int | bool], Meta(description="Macros; true is 1 and false is 0.")
    ] = field(default_factory=dict)
    flags: Annotated[list[str], Meta(description="SDCC options for the game's own C.")] = field(
        default_factory=list
    )
    generator: Annotated[
        Path | None, Meta(description="A Python file whose generate() computes more assets.")
    ] = None
    bank_assets: Annotated[
        bool, Meta(description="Place every asset without a `bank` in a switchable bank.")
    ] = False


class SceneSpec(Section, frozen=True, kw_only=True):
    """What is in VRAM and OAM together."""

    assets: Annotated[list[str], Meta(description="Tiles, maps, fonts, mazes and sprites.")] = (
        field(default_factory=list)
    )
    sprites: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=40)]],
        Meta(description="How many of each sprite are on screen at once, in OAM order."),
    ] = field(default_factory=dict)
    multiplex: Annotated[
        bool, Meta(description="More than ten objects on a scanline is intended here.")
    ] = False
    id: Annotated[
        list[Annotated[int, Meta(ge=0, le=255)]],
        Meta(description="The values of the game's `scene` variable while this one is shown."),
    ] = field(default_factory=list)


class Manifest(Section, frozen=True, kw_only=True):
    """A gbforge game."""

    name: Annotated[
        str,
        Meta(
            pattern=FILE_NAME,
            min_length=1,
            max_length=64,
            description="The ROM is NAME.gb, so it must suit a file and not start with . or -.",
        ),
    ]
    cartridge: Cartridge = field(default_factory=Cartridge)
    build: BuildSpec = field(default_factory=BuildSpec)
    budget: BudgetSpec = field(default_factory=BudgetSpec)
    tiles: dict[str, TilesSpec] = field(default_factory=dict)
    maps: dict[str, MapSpec] = field(default_factory=dict)
    sprites: dict[str, SpriteSpec] = field(default_factory=dict)
    fonts: dict[str, FontSpec] = field(default_factory=dict)
    mazes: dict[str, MazeSpec] = field(default_factory=dict)
    tables: dict[str, TableSpec] = field(default_factory=dict)
    songs: dict[str, SongSpec] = field(default_factory=dict)
    effects: dict[str, EffectSpec] = field(default_factory=dict)
    scenes: dict[str, SceneSpec] = field(default_factory=dict)

    def asset_sections(self) -> list[tuple[str, str, AssetSection]]:
        """Every declared asset as (kind, name, table), in loading order."""
        return [
            (kind, name, section)
            for kind in ASSET_KINDS
            for name, section in getattr(self, kind).items()
        ]
