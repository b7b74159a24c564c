"""The [mazes] tables of game.toml."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from gbforge.project.c_language import C_KEYWORDS, check_c_names
from gbforge.project.section import AssetSection, Section

MAX_SIDE_CELLS = 255
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE_CELLS)]
Count = Annotated[int, Meta(ge=0)]

# A kind's name becomes a member of the maze's struct, beside these.
RESERVED_NAMES = ("width", "height", "cells", "exits", "map", "map_attributes")


class CellSpec(Section, frozen=True, kw_only=True):
    """What one symbol of a maze stands for."""

    name: Annotated[str, Meta(description="The kind of cell, as C and messages call it.")]
    solid: Annotated[bool, Meta(description="Nothing passes through it.")] = False
    gate: Annotated[bool, Meta(description="No exit leads into it, but a `way` may.")] = False
    start: Annotated[
        bool, Meta(description="There is exactly one, and `reachable` is judged from it.")
    ] = False
    reachable: Annotated[bool, Meta(description="Each must be reachable from the start.")] = False
    count: Annotated[
        Count | None, Meta(description="Exactly this many. With 1, C gets the cell's position.")
    ] = None
    min_count: Annotated[Count, Meta(description="At least this many.")] = 0
    max_count: Annotated[Count | None, Meta(description="At most this many.")] = None
    marker: Annotated[bool, Meta(description="C gets a list of their positions.")] = False
    way: Annotated[
        bool, Meta(description="C gets every cell's first step on a shortest way to the nearest.")
    ] = False
    tile: Annotated[
        Count, Meta(description="Its tile in the tile set, or the first of an automatic set.")
    ] = 0
    autotile: Annotated[
        Literal[16, 47] | None,
        Meta(description="Choose among 16 tiles by four neighbours, or among 47 by eight."),
    ] = None
    joins: Annotated[
        list[str], Meta(description="Other kinds that `autotile` treats as neighbours.")
    ] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.solid and (self.gate or self.start or self.reachable or self.way):
            raise ValueError(f"'{self.name}' is solid, so not a gate, start, reachable or way")
        if self.gate and (self.start or self.reachable):
            raise ValueError(f"'{self.name}' is a gate, so it cannot be a start or reachable")
        if self.name.lower() in RESERVED_NAMES or self.name in C_KEYWORDS:
            raise ValueError(f"the name '{self.name}' is taken in the generated C: choose another")

    @property
    def single(self) -> bool:
        return self.start or self.count == 1


class MazeSpec(AssetSection, frozen=True, kw_only=True):
    """One or more mazes that share a legend and a tile set."""

    file: Annotated[
        Path | None, Meta(description="A text, CSV or Tiled file, or a folder of them.")
    ] = None
    files: Annotated[list[Path], Meta(description="Several files, in order.")] = field(
        default_factory=list
    )
    legend: Annotated[
        dict[str, CellSpec], Meta(min_length=1, max_length=256, description="Symbol = meaning.")
    ]
    tiles: Annotated[
        str | None, Meta(description="The [tiles] asset that draws it. Without one, no map.")
    ] = None
    layer: Annotated[
        str | None, Meta(description="The tile layer of a Tiled map. Default: the first.")
    ] = None
    wrap: Annotated[
        Literal["none", "horizontal", "vertical", "both"],
        Meta(description="The edges that tunnels join. Any other edge stops movement."),
    ] = "none"
    compress: Annotated[bool, Meta(description="Store each grid as a ZX0 stream.")] = False
    width: Annotated[Side | None, Meta(description="The columns that each maze must have.")] = None
    height: Annotated[Side | None, Meta(description="The rows that each maze must have.")] = None

    def __post_init__(self) -> None:
        if bool(self.file) == bool(self.files):
            raise ValueError('a maze needs either file = "..." or files = [...]')
        kinds = self.kinds
        for cell in self.legend.values():
            if cell != kinds[cell.name]:
                raise ValueError(f"two symbols are named '{cell.name}' but differ otherwise")
            for other in cell.joins:
                if other not in kinds:
                    raise ValueError(f"'{cell.name}' joins '{other}', which is not in the legend")
        check_c_names(list(kinds), "name")
        starts = sum(cell.start for cell in kinds.values())
        if starts > 1 or (not starts and any(cell.reachable for cell in kinds.values())):
            raise ValueError(f"the legend needs one kind with start = true, and has {starts}")

    @property
    def kinds(self) -> dict[str, CellSpec]:
        """By name. A kind's place here is its number in C; several symbols may share a kind."""
        return {cell.name: cell for cell in self.legend.values()}
