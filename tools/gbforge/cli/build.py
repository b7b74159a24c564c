"""gbforge build"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gbforge.errors import display_path

if TYPE_CHECKING:
    from gbforge.pipeline.request import Built


def add_game_or_rom(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="DIR|ROM",
        help="a game's folder, which is built first, or any .gb file (default: .)",
    )


def add_build_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="output folder (default: the game's build/)"
    )
    add_backend_option(parser)


def add_backend_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        choices=("gbdk", "sdcc"),
        help="real GBDK, or SDCC with gbforge's runtime (default: GBDK when it is installed)",
    )


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the game (default: .)"
    )
    add_build_options(parser)
    parser.add_argument(
        "--watch", action="store_true", help="build again whenever a source is saved"
    )
    parser.epilog = (
        "Writes NAME.gb, NAME.sym, NAME.cdb and NAME.debug.json, and the generated C in\n"
        "NAME.build/generated. Installs a compiler first if there is none."
    )


def show(built: Built) -> None:
    for warning in built.warnings:
        print(warning, file=sys.stderr)
    state = "up to date" if built.was_current else f"built by {built.compiler}"
    print(f"{display_path(built.rom)}: {state}")
    print(built.summary, flush=True)


def run(args: argparse.Namespace) -> int:
    if args.watch:
        from gbforge.pipeline.watch import watch

        for built in watch(args.folder, args.out, args.backend):
            show(built)
    else:
        from gbforge.pipeline.build import build

        show(build(args.folder, args.out, args.backend))
    return 0
