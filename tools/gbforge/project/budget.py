"""The [budget] table of game.toml: limits tighter than the hardware's."""

from gbforge.project.section import Section


class BudgetSpec(Section, frozen=True, kw_only=True):
    rom: int | None = None
    wram: int | None = None
    frame_percent: float | None = None
    dropped_frames: int | None = None
    recursion: dict[str, int] = {}  # noqa: RUF012
