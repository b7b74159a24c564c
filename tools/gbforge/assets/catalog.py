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


def _loader(kind: str) -> Callable[[str, AssetSection, Context], Asset]:
    module, function = LOADERS[kind]
    loader: Callable[[str, AssetSection, Context], Asset] = getattr(
        import_module(f"gbforge.assets.{module}"), function
    )
    return loader


def load_assets(game: Game, scratch: Path) -> dict[str, Asset]:
    assets: dict[str, Asset] = {}
    manifest = game.manifest
    color = manifest.cartridge.color
    context = Context(game.folder, color != "none", color != "only", assets, scratch)
    for kind, name, section in manifest.asset_sections():
        try:
            assets[name] = replace(_loader(kind)(name, section, context), bank=section.bank)
        except ForgeError as error:
            if error.path:
                raise
            raise game.error((kind, name), error.message, error.fix or "") from None
    if manifest.build.generator:
        for asset in run_generator(manifest.build.generator, context):
            assets[asset.name] = asset
    return assets
