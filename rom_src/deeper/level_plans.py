"""What follows from levels.csv and tuning.csv, and the checks that span their columns."""

from collections.abc import Mapping
from dataclasses import dataclass

from gbforge.assets.table import Table
from gbforge.errors import ForgeError

MAX_LEVELS = 99
MAX_WAIT_FRAMES = 255


@dataclass(frozen=True)
class MazePlan:
    loops: int
    far_distance: int


def _plan(level: Mapping[str, int], tuning: Mapping[str, int]) -> MazePlan:
    # Carving n x n rooms leaves (n - 1) squared walls between them.
    walls = (level["maze_side"] // 2 - 1) ** 2
    loops = (walls * tuning["loop_percent"] + 50) // 100
    return MazePlan(loops, level["maze_side"] * tuning["hatch_distance_percent"] // 100)


def _fault(level: Mapping[str, int], tuning: Mapping[str, int]) -> tuple[str, str] | None:
    side, ghosts = level["maze_side"], level["ghosts"]
    if side % 2 == 0:
        return f"maze_side is {side}, and it must be odd", f"use {side - 1} or {side + 1}"

    last_wait = level["ghost_cooldown"] + (ghosts - 1) * tuning["ghost_stagger_frames"]
    if last_wait > MAX_WAIT_FRAMES:
        return (
            f"the last ghost would wait {last_wait} frames, and the limit is {MAX_WAIT_FRAMES}",
            "lower ghost_cooldown, or ghost_stagger_frames in tuning.csv",
        )

    # The game picks rooms at random until one is free, so the worst luck must still leave one.
    far_distance = _plan(level, tuning).far_distance
    lines = range(0, side - 2, 2)
    far_rooms = sum(max(x, y) >= far_distance for x in lines for y in lines)
    rooms_a_ghost_blocks = ((tuning["ghost_spacing"] - 1) // 2 * 2 + 1) ** 2
    needed = 1 + (ghosts > 0) + max(ghosts - 1, 0) * rooms_a_ghost_blocks
    if far_rooms < needed:
        return (
            f"the hatch and {ghosts} ghosts may need {needed} rooms far from the start, "
            f"and a maze of side {side} has {far_rooms}",
            "use fewer ghosts or a larger maze, "
            "or lower ghost_spacing or hatch_distance_percent in tuning.csv",
        )
    return None


def maze_plans(levels: Table, tuning: Mapping[str, int]) -> list[MazePlan]:
    rows = [{name: int(value) for name, value in row.items()} for row in levels.rows]
    if len(rows) > MAX_LEVELS:
        message = f"there are {len(rows)} levels, and the panel can show {MAX_LEVELS}"
        raise ForgeError(message, path=levels.path, fix="remove some rows")
    for number, level in enumerate(rows, 1):
        if fault := _fault(level, tuning):
            raise ForgeError(f"level {number}: {fault[0]}", path=levels.path, fix=fault[1])
    return [_plan(level, tuning) for level in rows]
