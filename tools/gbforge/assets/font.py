"""A PNG sheet of 8x8 characters, as tiles and the table that engine/text.h finds them by."""

from collections import Counter
from dataclasses import replace

import msgspec
import numpy as np

from gbforge.assets.graphics.data import Art
from gbforge.assets.graphics.planes import encode_tiles
from gbforge.assets.graphics.tiles import convert_tiles
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError
from gbforge.hardware import TILE_BYTES
from gbforge.project.font import FontSpec
from gbforge.project.graphics import ImageOptions, TilesOptions

PRINTABLE_ASCII = "".join(map(chr, range(32, 127)))
MAX_CHARACTERS = 256


class Font(msgspec.Struct, frozen=True):
    art: Art
    characters: dict[str, int]
    """The tile of each character drawn in the sheet, counted from the font's origin."""

    def encode(self, tile_origin: int, palette_origin: int) -> bytes:
        """The table that rom_src/engine/src/text_font.c describes."""
        other_case = {
            character.swapcase(): tile
            for character, tile in self.characters.items()
            if len(character.swapcase()) == 1
        }
        tiles = {key: tile + tile_origin for key, tile in (other_case | self.characters).items()}
        span = PRINTABLE_ASCII[: max(PRINTABLE_ASCII.find(key) for key in tiles) + 1]
        table = bytes([palette_origin, len(span), *(tiles.get(key, tiles[" "]) for key in span)])
        for key in sorted(tiles):
            if not key.isascii():
                table += (ord(key) & 0xFFFF).to_bytes(2, "little") + bytes([tiles[key]])
        return table + bytes(2)


def _cell_of_each(spec: FontSpec, cells: int) -> dict[str, int]:
    """Which cell shows each character to keep. Spaces after the first mark unused cells."""
    listed = PRINTABLE_ASCII[:cells] if spec.characters is None else spec.characters
    listed = listed.replace("\r", "").replace("\n", "")
    if len(listed) > cells:
        raise ForgeError(
            f"`characters` lists {len(listed)} characters and the sheet has {cells} cells",
            path=spec.file,
            fix="list one character for each 8x8 cell, row by row",
        )
    for character, count in Counter(listed).items():
        if count > 1 and character != " ":
            raise ForgeError(
                f"`characters` lists {character!r} {count} times",
                path=spec.file,
                fix="list each character once, and write a space for a cell to skip",
            )
    kept = set(listed) if spec.keep is None else set(spec.keep) - set("\r\n")
    if missing := sorted(kept - set(listed) - {" "}):
        raise ForgeError(
            f"`keep` has {''.join(missing)!r}, which the sheet does not",
            path=spec.file,
            fix="draw them and add them to `characters`, or take them out of `keep`",
        )
    return {key: listed.index(key) for key in listed if key in kept or key == " "}


def load_font(name: str, spec: FontSpec, context: Context) -> Asset:
    options = {field: getattr(spec, field) for field in ImageOptions.__struct_fields__}
    if spec.colors:
        options["recolor"] = [spec.colors]
    sheet = convert_tiles(name, spec.file, TilesOptions(**options, compress=spec.compress), context)
    assert sheet.vram is not None
    art: Art = sheet.data.art
    cells = _cell_of_each(spec, sheet.vram.tile_count)
    if any(sheet.data.tile_palettes[cell] for cell in cells.values()):
        raise ForgeError(
            "the font needs more than one Color palette",
            path=spec.file,
            fix="draw the whole sheet in the same four colours",
        )

    tiles = {key: art.tiles[at * TILE_BYTES : (at + 1) * TILE_BYTES] for key, at in cells.items()}
    if " " not in tiles:
        paper = np.bincount(art.indices.ravel()).argmax()
        tiles = {" ": encode_tiles(np.full((1, 8, 8), paper, np.uint8)), **tiles}
    if len(tiles) > MAX_CHARACTERS:
        raise ForgeError(
            f"the font has {len(tiles)} characters and the limit is {MAX_CHARACTERS}",
            path=spec.file,
            fix="list the ones that the game uses in `keep`",
        )
    art = msgspec.structs.replace(art, tiles=b"".join(tiles.values()))
    font = Font(art, {key: number for number, key in enumerate(tiles)})
    return Asset(name, font, "font", replace(sheet.vram, tiles=art.tiles))
