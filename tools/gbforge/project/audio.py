"""The [songs] and [effects] tables of game.toml."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from gbforge.project.section import AssetSection


class SongSpec(AssetSection, frozen=True, kw_only=True):
    """Music on up to four channels."""

    file: Annotated[Path, Meta(description="The song's text file.")]


class EffectSpec(AssetSection, frozen=True, kw_only=True):
    """A sound that borrows one channel from the song."""

    file: Annotated[Path, Meta(description="The effect's text file.")]
