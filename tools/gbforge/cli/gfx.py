"""`gbforge gfx`: images to C or raw files, outside any game."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

EXAMPLES = """examples:
  gbforge gfx title.png --as map --out res
  gbforge gfx hero.png --as sprites --frame 16x16 --tall --out res
  gbforge gfx hero.json --as sprites --cgb --out res      an Aseprite sheet
  gbforge gfx level*.tmx --as map --tileset tiles.png --format bin --out res

Images may have up to 16,777,216 pixels (4096x4096)."""


def _numbers(shape: str) -> Callable[[str], list[int]]:
    count = len(re.split("[x,]", shape))

    def parse(text: str) -> list[int]:
        parts = re.split("[xX,]", text)
        if len(parts) != count or not all(re.fullmatch(r" ?-?[0-9]{1,9} ?", p) for p in parts):
            raise argparse.ArgumentTypeError(f"expected {shape} in whole pixels, not {text!r}")
        return [int(part) for part in parts]

    return parse


def _number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        match = re.fullmatch(r"0[xX]([0-9a-fA-F]{1,4})|([0-9]{1,6})", text)
        value = None if not match else int(match[1], 16) if match[1] else int(match[2])
        if value is None or not low <= value <= high:
            raise argparse.ArgumentTypeError(f"expected {low} to {high}, not {text!r}")
        return value

    return parse


def _words(text: str) -> list[str]:
    return text.split(",")


def _animation(text: str) -> tuple[str, dict[str, Any]]:
    match = re.fullmatch(r"([^=]+)=([0-9]{1,3}(?:,[0-9]{1,3})*)(?:@([0-9]{1,3}))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a form like walk=0,1,2@8, not {text!r}")
    ticks = {"ticks": int(match[3])} if match[3] else {}
    return match[1], {"frames": [int(frame) for frame in match[2].split(",")], **ticks}


def _add_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)")
    add("--format", choices=["c", "bin"], default="c", help="C for GBDK (default), or raw files")
    add("--name", help="for the files and symbols of one image (default: its stem)")
    add("--bank", type=_number(0, 255), default=0, metavar="N", help="ROM bank; 255 is automatic")
    add("--preview", action="store_true", help="also write a PNG of what the Game Boy will show")


def _add_keys(parser: argparse.ArgumentParser) -> None:
    """The options that are keys of game.toml too. One that is not given stays unset."""

    def group(title: str) -> Callable[..., object]:
        return parser.add_argument_group(title, argument_default=argparse.SUPPRESS).add_argument

    def shaped(shape: str) -> dict[str, Any]:
        return {"type": _numbers(shape), "metavar": shape}

    flag: dict[str, Any] = {"action": "store_true"}
    listed: dict[str, Any] = {"action": "append", "type": _words, "metavar": "C,C,C,C"}
    add = group("colours")
    add("--cgb", **flag, default=False, help="up to 8 Color palettes, flips and two VRAM banks")
    add("--dmg", **flag, default=False, help="with --cgb: must look right on the original too")
    add("--order", choices=["shade", "index"], help="light to dark (default), or the PNG's own")
    add("--palette", **listed, dest="palettes", help="the image's colours in order; repeatable")
    add("--palette-file", type=Path, metavar="FILE", help="the same from .gpl, .hex or JASC .pal")
    add("--recolor", **listed, help="a Color palette to show the tiles in; repeatable")
    add("--palette-base", type=_number(0, 7), default=0, metavar="N", help="first palette number")
    add("--transparent", metavar="COLOUR", help="the colour key, such as '#ff00ff', or none")
    add("--snap", type=_number(0, 128), metavar="N", help="merge colours that differ by up to N")
    add = group("tiles")
    add("--base", type=_number(0, 255), metavar="N", help="first tile number")
    add("--max-tiles", type=_number(1, 256), metavar="N", help="a tighter limit for a VRAM bank")
    add("--tall", **flag, help="8x16: each top tile, then the one below")
    add("--frame", **shaped("WxH"), help="size of a sprite's frames, or of blocks of tiles")
    add("--crop", **shaped("X,Y,W,H"), help="use only this part of the image")
    add("--pad", **flag, help="fill up to whole tiles with colour index 0")
    add("--layer", choices=["background", "sprite"], help="what --as tiles is for")
    add("--unique", **flag, help="with --as tiles: leave out repeated tiles")
    add("--compress", **flag, help="store tiles and maps as ZX0 streams")
    add = group("maps and sprites")
    add("--tileset", type=Path, metavar="IMAGE", help="draw with these tiles (PNG or .2bpp)")
    add("--extra-tiles", **flag, help="output the tile set followed by the tiles it lacks")
    add("--flip", choices=["xy", "x", "y", "none"], help="which mirrored tiles may merge")
    add("--keep-duplicates", **flag, help="merge no tiles")
    add("--priority", **flag, help="put the background in front of sprites")
    add = group("maps")
    add("--transposed", **flag, help="store column by column")
    add("--layers", type=_words, metavar="A,B", help="the Tiled layers to draw")
    add("--kinds", type=_words, metavar="A,B", help="Tiled object classes, numbered from 1")
    add = group("sprites")
    add("--pivot", **shaped("X,Y"), help="the point that positions refer to (default: centre)")
    add("--hitbox", **shaped("X,Y,W,H"), help="default: the whole frame")
    add("--keep-empty", **flag, help="keep objects that show nothing")
    add("--obp", type=int, choices=[0, 1], help="the DMG palette register")
    add(
        "--animation",
        action="append",
        type=_animation,
        dest="animations",
        metavar="NAME=F,F@TICKS",
        help="a sequence of frames; repeatable",
    )


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s IMAGE... --as {tiles,map,sprites} [--out DIR] [options]"
    parser.epilog = EXAMPLES
    parser.add_argument(
        "images", nargs="+", type=Path, metavar="IMAGE", help="a PNG, Aseprite JSON or Tiled map"
    )
    parser.add_argument(
        "--as",
        dest="kind",
        choices=["tiles", "map", "sprites"],
        required=True,
        help="every tile; unique tiles and a map; or metasprites",
    )
    _add_output(parser)
    _add_keys(parser)


def run(args: argparse.Namespace) -> int:
    from gbforge.cli import gfx_run

    return gfx_run.convert_images(args)
