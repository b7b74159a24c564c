"""Options that the commands which play a game share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from gbforge.testing.hardware import MODELS


def add_model_option(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument("--model", choices=MODELS, help=summary)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"'{text}' is not a number from {least} to {most:,}")
        return int(text)

    return number


def file_to_write(*suffixes: str) -> Callable[[str], Path]:
    """Only a file of this kind is replaced: with FILE left out, the next word may be the ROM."""

    def file(text: str) -> Path:
        path = Path(text)
        advice = f"give the name of a {suffixes[0]} file"
        if path.is_dir():
            raise argparse.ArgumentTypeError(f"{path} is a folder: {advice}")
        if path.is_file() and path.suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"this would overwrite {path}: {advice}")
        return path

    return file
