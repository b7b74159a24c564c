"""The `gbforge` command. Each subcommand is a module with `configure(parser)` and `run(args)`.

Only the chosen command's module is imported, and it imports heavy packages inside `run`.
"""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from gbforge.errors import ForgeError

COMMANDS = {
    "new": "create a game folder that builds and passes its tests",
    "build": "build a game's ROM and check that it fits",
    "run": "play a game in a window",
    "gfx": "convert images to tiles, maps or sprites",
    "budget": "show what a game uses of ROM, RAM, stack, VRAM and OAM",
    "check": "play a game and report what would go wrong on hardware",
    "profile": "count a game's cycles by function",
    "web": "write one HTML file that plays a game",
    "doctor": "show which compiler and emulators were found",
}
EXIT_USAGE = 2
EXIT_INTERRUPTED = 130


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"gbforge {version('gbforge')}")
        parser.exit()


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gbforge",
        description="Make a Game Boy game in C. Start with: gbforge new mygame",
        epilog="Exit status: 0 fine, 1 the input or the game is at fault, 2 wrong usage.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show gbforge's version")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name in arguments[:1]:
            module = importlib.import_module(f"gbforge.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Nothing here multiplies matrices, and starting BLAS threads is much of NumPy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command imports much and soon ends: looking for cycles of garbage meanwhile, and once more
    # at exit, is a sixth of a rebuild's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A path may hold characters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser(arguments)
    if not arguments:
        parser.exit(EXIT_USAGE, parser.format_help())
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
    except ForgeError as error:
        print(f"error: {error}", file=sys.stderr)
    except BrokenPipeError:
        # The reader has gone, as with `| head`; Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
        print("  fix: check the path, its permissions and the free disk space", file=sys.stderr)
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    else:
        return status
    return 1
