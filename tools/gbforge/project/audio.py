"""The [songs] and [effects] tables of game.toml."""

from pathlib import Path

from gbforge.project.section import AssetSection


class SongSpec(AssetSection, frozen=True, kw_only=True):
    file: Path


class EffectSpec(AssetSection, frozen=True, kw_only=True):
    file: Path
