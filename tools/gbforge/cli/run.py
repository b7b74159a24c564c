"""gbforge run"""

import argparse
import queue
import threading
from pathlib import Path

from gbforge.cli.build import add_build_options, add_game_or_rom, show
from gbforge.cli.playing import add_model_option, file_to_write, whole_number

KEYS = """\
Arrows or WASD move, X is A, Z is B, Enter or Space is START, Backspace is SELECT.
P pauses and Esc quits. A gamepad works too."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_or_rom(parser)
    parser.add_argument(
        "--watch", action="store_true", help="build and restart whenever a source is saved"
    )
    parser.add_argument(
        "--record",
        type=file_to_write(".gbrec"),
        metavar="FILE",
        help="write the input, for tests, check and profile",
    )
    add_model_option(parser, "the console (default: cgb for a colour game)")
    parser.add_argument(
        "--scale", type=whole_number(1, 16), default=4, metavar="N", help="1-16 (default: 4)"
    )
    parser.add_argument("--mute", action="store_true", help="play without sound")
    add_build_options(parser)
    parser.epilog = f"{KEYS}\nBattery saves are kept in NAME.sav beside the ROM."


def _first_of_watched_builds(args: argparse.Namespace, later: queue.SimpleQueue[Path]) -> Path:
    from gbforge.pipeline.watch import watch

    builds = watch(args.game, args.out, args.backend)
    first = next(builds)
    show(first)

    def pass_on() -> None:
        for built in builds:
            show(built)
            later.put(built.rom)

    threading.Thread(target=pass_on, daemon=True).start()
    return first.rom


def run(args: argparse.Namespace) -> int:
    from gbforge.pipeline.build import is_rom, rom_for
    from gbforge.player.session import Settings, play
    from gbforge.player.window import display_problem
    from gbforge.progress import announce

    if args.watch and args.game.exists() and is_rom(args.game):
        args.usage_error("--watch needs a game's folder, not a ROM")
    later: queue.SimpleQueue[Path] = queue.SimpleQueue()
    if args.watch:
        rom = _first_of_watched_builds(args, later)
    else:
        rom = rom_for(args.game, args.out, args.backend)
    if display_problem() is None:
        announce(KEYS)
    settings = Settings(args.scale, args.model, not args.mute, args.record)
    return 0 if play(rom, settings, later) else 1
