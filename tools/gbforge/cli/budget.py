"""gbforge budget"""

import argparse
import os
import sys
from pathlib import Path

from gbforge.cli.build import add_build_options
from gbforge.errors import display_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the game (default: .)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of bars")
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help="also write a page with maps of memory and VRAM"
    )
    add_build_options(parser)
    parser.epilog = (
        "A game that does not fit is shown too, and the exit status is then 1.\n"
        "Set tighter limits under [budget] in game.toml."
    )


def run(args: argparse.Namespace) -> int:
    from gbforge.budget import terminal
    from gbforge.budget.enforce import enforce
    from gbforge.pipeline.build import measure_game

    if args.html and args.html.suffix.lower() not in (".html", ".htm"):
        args.usage_error(f"--html {args.html}: the page's name must end in .html")
    report = measure_game(args.folder, args.out, args.backend)
    if args.json:
        from gbforge.budget.export import as_json

        print(as_json(report), flush=True)
    else:
        live = sys.stdout.isatty()
        style = terminal.Style(
            color=live and not os.environ.get("NO_COLOR"),
            blocks=live and sys.stdout.encoding.lower() == "utf-8",
        )
        print(terminal.bars(report, style), flush=True)
    if args.html:
        from gbforge.budget.page import render_page
        from gbforge.files import write_whole

        write_whole(args.html, render_page(report))
        print(f"wrote {display_path(args.html)}", file=sys.stderr)
    enforce(report)
    return 0
