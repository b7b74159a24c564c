"""The [fonts] tables of game.toml."""

from pathlib import Path

from gbforge.project.section import AssetSection


class FontSpec(AssetSection, frozen=True, kw_only=True):
    file: Path
