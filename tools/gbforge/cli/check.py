"""gbforge check"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from gbforge.cli.build import add_build_options, add_game_or_rom
from gbforge.cli.playing import add_model_option, whole_number

if TYPE_CHECKING:
    from gbforge.testing.check import Figures, Report

MAX_FRAMES = 10_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_or_rom(parser)
    parser.add_argument(
        "--frames",
        type=whole_number(1, MAX_FRAMES),
        metavar="N",
        help="frames to play on each console (default: 3600, or the whole recording)",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--seed", type=int, default=1, metavar="N", help="of the random input and RAM (default: 1)"
    )
    source.add_argument(
        "--recording",
        "--replay",
        type=Path,
        metavar="FILE",
        help="play this input, from `gbforge run --record`",
    )
    add_model_option(parser, "one console (default: each that the ROM supports)")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument(
        "--evidence",
        type=Path,
        metavar="DIR",
        help="where findings' screenshots and recordings go (default: NAME.check beside the ROM)",
    )
    add_build_options(parser)
    parser.epilog = (
        "Finds a bad header; a crash, illegal opcode or hang; VRAM, OAM or palette access while\n"
        "the LCD draws; the LCD turned off outside VBlank; more than ten objects on a line; a\n"
        "stack that reaches variables; use of uninitialised RAM; and frames past the budget.\n"
        "Exit status: 0 nothing found, 1 something found, 2 wrong usage."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _describe(run: Figures) -> str:
    stack = f"stack {run.stack_bytes:,} bytes"
    if run.stack_spare_bytes is not None:
        stack += f" ({run.stack_spare_bytes:,} spare)"
    parts = [
        _count(run.frames, "frame"),
        stack,
        f"most objects on a line {run.most_objects_on_a_line}",
    ]
    if run.worst_frame_percent is not None:
        parts.append(f"{_count(run.dropped_frames, 'frame')} dropped")
        parts.append(f"worst frame {run.worst_frame_percent:.1f}% (frame {run.worst_frame})")
    return f"{run.model}: {', '.join(parts)}"


def _show(report: Report) -> None:
    for finding in report.findings:
        print(f"{finding}\n")
    for run in report.runs:
        print(_describe(run))
    if not report.runs:
        print("not played: the emulator cannot start a ROM with this header")
    elif not report.symbols and any(finding.location for finding in report.findings):
        print("put a .sym, .noi or .map beside the ROM to see names, and a .cdb to see C lines")
    verdict = "passed" if report.passed else f"FAILED, {_count(len(report.findings), 'finding')}"
    print(f"{report.rom}: {verdict}")


def run(args: argparse.Namespace) -> int:
    import msgspec

    from gbforge.pipeline.build import rom_for
    from gbforge.testing.check import check
    from gbforge.testing.recording import Recording

    recording = Recording.load(args.recording) if args.recording else None
    report = check(
        rom_for(args.game, args.out, args.backend),
        frames=args.frames,
        seed=args.seed,
        model=args.model,
        recording=recording,
        folder=args.evidence,
        parallel=True,
    )
    if args.json:
        print(msgspec.json.format(msgspec.json.encode(report)).decode())
    else:
        _show(report)
    return 0 if report.passed else 1
