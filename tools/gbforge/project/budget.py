"""The [budget] table of game.toml: limits tighter than the hardware's."""

from typing import Annotated

from msgspec import Meta, field

from gbforge.project.section import Section

Limit = Annotated[int, Meta(ge=0)] | None


class BudgetSpec(Section, frozen=True, kw_only=True):
    """Limits tighter than the hardware's, and what the stack bound cannot tell from the code."""

    rom: Annotated[Limit, Meta(description="Bytes of ROM in all banks.")] = None
    rom_banks: Annotated[Limit, Meta(description="16 KiB banks, up to the last one used.")] = None
    rom_bank_0: Annotated[Limit, Meta(description="Bytes in ROM bank 0.")] = None
    wram: Annotated[Limit, Meta(description="Bytes of variables, shadow OAM and stack.")] = None
    stack: Annotated[Limit, Meta(description="Bytes of stack in the worst case.")] = None
    hram: Annotated[Limit, Meta(description="Bytes of HRAM.")] = None
    save_ram: Annotated[Limit, Meta(description="Bytes of variables in save RAM.")] = None
    tiles: Annotated[Limit, Meta(description="Tiles of both layers in any scene.")] = None
    background_tiles: Annotated[Limit, Meta(description="Background tiles in any scene.")] = None
    sprite_tiles: Annotated[Limit, Meta(description="Sprite tiles in any scene.")] = None
    background_palettes: Annotated[
        Limit, Meta(description="Color background palettes in any scene.")
    ] = None
    sprite_palettes: Annotated[Limit, Meta(description="Color sprite palettes in any scene.")] = (
        None
    )
    oam: Annotated[Limit, Meta(description="OAM slots in any scene.")] = None
    frame_percent: Annotated[
        Annotated[float, Meta(gt=0)] | None,
        Meta(description="For `gbforge check`: the CPU's share of the busiest frame."),
    ] = None
    dropped_frames: Annotated[
        Limit, Meta(description="For `gbforge check`: frames that one run may drop.")
    ] = None
    recursion: Annotated[
        dict[str, Annotated[int, Meta(ge=1, le=4096)]],
        Meta(description="By function: how many of its calls can be under way at once."),
    ] = field(default_factory=dict)
    stack_use: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=8192)]],
        Meta(description="By function: its bytes of stack, callees included, taken on trust."),
    ] = field(default_factory=dict)
