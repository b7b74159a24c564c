"""gbforge new"""

import argparse
import shlex
from pathlib import Path

from gbforge.scaffold.copy import create_game, shipped_games


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder to create")
    parser.add_argument(
        "--from",
        dest="original",
        type=str.lower,
        choices=shipped_games(),
        default="starter",
        help="the game to start from (default: starter, a small maze game)",
    )
    parser.epilog = "The folder may exist already, but no file in it is ever overwritten."


def run(args: argparse.Namespace) -> int:
    files = create_game(args.folder, args.original)
    print(f"Created {len(files)} files in {args.folder}. Next:")
    print(f"  cd {shlex.quote(str(args.folder))}")
    print("  gbforge run --watch   # play, and see each saved change at once")
    print("  pytest                # play it without a window and check its rules")
    return 0
