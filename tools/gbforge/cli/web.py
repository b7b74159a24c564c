"""gbforge web"""

import argparse
from pathlib import Path

from gbforge.cli.build import add_backend_option, add_game_or_rom
from gbforge.errors import display_path


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_or_rom(parser)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="the page, or a folder for it (default: beside the ROM)",
    )
    parser.add_argument("--title", help="the page's title (default: the cartridge's)")
    add_backend_option(parser)
    parser.epilog = (
        "The page works offline, with keyboard, touch, gamepad and sound, and keeps saves in the\n"
        "browser. Upload it to itch.io as it is. The emulator is fetched through npm once."
    )


def run(args: argparse.Namespace) -> int:
    from gbforge.files import write_whole
    from gbforge.pipeline.build import rom_for
    from gbforge.toolchain.header import read_rom
    from gbforge.web.page import render_page

    rom = rom_for(args.game, backend=args.backend)
    page: Path = args.out or rom.parent
    if page.suffix.lower() not in (".html", ".htm"):
        page /= f"{rom.stem}.html"
    write_whole(page, render_page(read_rom(rom), rom.stem, args.title))
    print(f"{display_path(page)}: {page.stat().st_size // 1024:,} KiB")
    return 0
