"""The loaders of [songs] and [effects]."""

from pathlib import Path
from typing import Literal

from gbforge.assets.audio.encode import Sound, encode
from gbforge.assets.audio.parse import parse_score
from gbforge.assets.model import Asset, Context
from gbforge.files import read_text
from gbforge.project.audio import EffectSpec, SongSpec

MAX_FILE_BYTES = 256 * 1024


def compile_sound(text: str, path: Path, kind: Literal["song", "effect"]) -> Sound:
    """`path` only names the text in errors."""
    return encode(parse_score(text, path, effect=kind == "effect"), kind)


def _load(name: str, path: Path, kind: Literal["song", "effect"]) -> Asset:
    return Asset(name, compile_sound(read_text(path, MAX_FILE_BYTES), path, kind), "sound")


def load_song(name: str, spec: SongSpec, context: Context) -> Asset:
    return _load(name, spec.file, "song")


def load_effect(name: str, spec: EffectSpec, context: Context) -> Asset:
    return _load(name, spec.file, "effect")
