"""gbforge profile"""

import argparse
import sys
from pathlib import Path

from gbforge.cli.build import add_build_options, add_game_or_rom
from gbforge.cli.playing import add_model_option, file_to_write, whole_number
from gbforge.errors import ForgeError, display_path

DEFAULT_FRAMES = 1800
MAX_FRAMES = 1_000_000
_PROGRESS_FRAMES = 60


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_or_rom(parser)
    option, count = parser.add_argument, whole_number(0, MAX_FRAMES)
    played = parser.add_mutually_exclusive_group().add_argument
    played(
        "--replay",
        "--recording",
        type=Path,
        metavar="FILE",
        help="play this recording (default: random input)",
    )
    played(
        "--frames",
        type=count,
        default=DEFAULT_FRAMES,
        metavar="N",
        help=f"frames to play (default: {DEFAULT_FRAMES})",
    )
    option("--skip", type=count, default=0, metavar="N", help="leave out the first N frames")
    option("--seed", type=int, default=1, metavar="N", help="of the random input (default: 1)")
    add_model_option(parser, "the console (default: the recording's, or dmg)")
    option("--top", type=count, default=15, metavar="N", help="functions to list (default: 15)")
    option(
        "--html",
        type=file_to_write(".html", ".htm"),
        metavar="FILE",
        help="write a page with charts",
    )
    option(
        "--speedscope",
        type=file_to_write(".json", ".speedscope"),
        metavar="FILE",
        help="write a file for speedscope.app",
    )
    option("--json", action="store_true", help="print everything as JSON")
    add_build_options(parser)
    parser.epilog = (
        "Counts are exact M-cycles; a frame has 17,556. To profile one part of a game, play to it\n"
        "with `gbforge run --record FILE`, then pass --replay FILE and --skip."
    )


def run(args: argparse.Namespace) -> int:
    from dataclasses import replace

    from gbforge.files import write_whole
    from gbforge.pipeline.build import rom_for
    from gbforge.progress import announce, counting
    from gbforge.testing.check.player import play_randomly
    from gbforge.testing.gameboy import GameBoy
    from gbforge.testing.profile import export, terminal
    from gbforge.testing.recording import Recording

    recording = Recording.load(args.replay) if args.replay else Recording()
    frames = recording.frames if args.replay else args.frames
    if not args.skip < frames <= MAX_FRAMES:
        raise ForgeError(
            f"there are {frames:,} frames to play and {args.skip:,} to skip",
            path=args.replay,
            fix=f"play more frames than are skipped, and at most {MAX_FRAMES:,}",
        )
    rom = rom_for(args.game, args.out, args.backend)
    recording = replace(recording, model=args.model or recording.model)
    with (
        GameBoy(rom, recording.model) as gb,
        gb.profile(args.skip) as profile,
        counting("frame", frames) as show,
        gb.on_frame(lambda: show(gb.frame) if gb.frame % _PROGRESS_FRAMES == 0 else None),
    ):
        if not gb.debug.routines:
            announce(f"{display_path(rom)} has no .sym, .noi or .map, so no function has a name")
        if args.replay:
            gb.replay(recording)
        else:
            play_randomly(gb, frames, args.seed)
    if args.json:
        print(export.as_json(profile))
    else:
        unicode = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
        print(terminal.render(profile, args.top, unicode))
    for path, write in ((args.html, export.as_html), (args.speedscope, export.as_speedscope)):
        if path:
            write_whole(path, write(profile, rom.stem))
            announce(f"wrote {display_path(path)}")
    return 0
