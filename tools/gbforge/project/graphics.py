"""The [tiles], [maps] and [sprites] tables of game.toml."""

from pathlib import Path

from gbforge.project.section import AssetSection


class TilesSpec(AssetSection, frozen=True, kw_only=True):
    file: Path


class MapSpec(AssetSection, frozen=True, kw_only=True):
    file: Path


class SpriteSpec(AssetSection, frozen=True, kw_only=True):
    file: Path
