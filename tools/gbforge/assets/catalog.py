"""Loads every asset that game.toml declares or the game's generator computes."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from gbforge.assets.generator import run_generator
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError
from gbforge.project.load import Game
from gbforge.project.section import AssetSection

# Named rather than imported, so that a game pays the import time only of the kinds it has.
LOADERS = {
    "tiles": ("graphics.load", "load_tiles"),
    "maps": ("graphics.load", "load_map"),
    "sprites": ("graphics.load", "load_sprite"),
    "fonts": ("font", "load_font"),
    "mazes": ("maze.load", "load_maze"),
    "tables": ("table", "load_table"),
    "songs": ("audio.load", "load_song"),
    "effects": ("audio.load", "load_effect"),
}


def load_declared(kind: str, name: str, section: AssetSection, context: Context) -> Asset:
    """The asset of game.toml's table [KIND.NAME]."""
    module, function = LOADERS[kind]
    loader = getattr(import_module(f"gbforge.assets.{module}"), function)
    asset: Asset = loader(name, section, context)
    return replace(asset, bank=section.bank)


def load_assets(
    game: Game,
    scratch: Path,
    load: Callable[[str, str, AssetSection, Context], Asset] = load_declared,
) -> dict[str, Asset]:
    assets: dict[str, Asset] = {}
    manifest = game.manifest
    color = manifest.cartridge.color
    context = Context(game.folder, color != "none", color != "only", assets, scratch)
    for kind, name, section in manifest.asset_sections():
        try:
            assets[name] = load(kind, name, section, context)
        except ForgeError as error:
            if error.path:
                raise
            placed = game.error((kind, name), error.message, error.fix or "")
            placed.notes = error.notes
            raise placed from None
    if manifest.build.generator:
        for asset in run_generator(manifest.build.generator, context):
            assets[asset.name] = asset
    return assets
