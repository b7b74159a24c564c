"""Works out at build time all that Deeper would otherwise work out while it plays."""

from collections.abc import Iterator

from floor_tiles import floor_assets
from gaits import gaits, jump_arc
from level_plans import maze_plans
from panel_tiles import panel_assets

from gbforge.assets.model import Asset, Context


def generate(context: Context) -> Iterator[Asset]:
    levels, tuning = context.assets["levels"].data, context.assets["tuning"].data
    constants = tuning.rows[0]
    art = levels.path.parent
    yield Asset("plans", maze_plans(levels, constants))
    yield Asset("gaits", gaits(constants))
    yield Asset("jump_arc", jump_arc(constants["jump_frames"]))
    yield from floor_assets(art / "floor.png", context)
    yield from panel_assets(art / "panel.png", constants["jump_cost"], context)
