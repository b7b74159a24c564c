"""`gb.screen`: what the LCD shows, as sprites, tile numbers and text."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gbforge.debuginfo.info import UnknownNameError
from gbforge.errors import ForgeError, suggest
from gbforge.hardware import OAM, OAM_SLOTS, SCREEN_HEIGHT, SCREEN_WIDTH
from gbforge.testing import golden
from gbforge.testing.hardware import (
    BACKGROUND_MAP,
    LCD_ON,
    LCDC,
    OBJECTS_ON,
    SCX,
    SCY,
    WINDOW_MAP,
    WINDOW_ON,
    object_height,
)

if TYPE_CHECKING:
    from gbforge.testing.gameboy import GameBoy

_MAP_SIDE = 32
_ATTRIBUTE_BANK = 0x08

TileMap = NDArray[np.uint8]


class Sprite(NamedTuple):
    slot: int
    x: int
    """On the screen: 0, 0 is its top left, unlike in OAM."""
    y: int
    tile: int
    attributes: int

    @property
    def flip_x(self) -> bool:
        return bool(self.attributes & 0x20)

    @property
    def flip_y(self) -> bool:
        return bool(self.attributes & 0x40)

    @property
    def behind_background(self) -> bool:
        return bool(self.attributes & 0x80)


class Screen:
    """Maps are arrays indexed [row, column]."""

    def __init__(self, gb: GameBoy) -> None:
        self._gb = gb

    @property
    def oam(self) -> list[Sprite]:
        """All 40 sprites, shown or not."""
        data = self._gb.memory[OAM.start : OAM.stop]
        entries = np.frombuffer(data, np.uint8).reshape(OAM_SLOTS, -1).tolist()
        return [Sprite(slot, x - 8, y - 16, *rest) for slot, (y, x, *rest) in enumerate(entries)]

    @property
    def sprites(self) -> list[Sprite]:
        """The sprites that are at least partly on the screen."""
        control = self._gb.memory[LCDC]
        if not (control & LCD_ON and control & OBJECTS_ON):
            return []
        height = object_height(control)
        return [
            each
            for each in self.oam
            if -8 < each.x < SCREEN_WIDTH and -height < each.y < SCREEN_HEIGHT
        ]

    @property
    def scroll(self) -> tuple[int, int]:
        return self._gb.memory[SCX], self._gb.memory[SCY]

    def background(self, attributes: bool = False) -> TileMap:
        """The whole 32x32 map, or the Color's attributes for it."""
        return self._map(BACKGROUND_MAP, attributes)

    def window(self, attributes: bool = False) -> TileMap:
        return self._map(WINDOW_MAP, attributes)

    def tiles(self, attributes: bool = False) -> TileMap:
        """The tile at the middle of each of the screen's 18x20 cells, in background or window."""
        memory = self._gb.memory
        y, x = np.mgrid[4:SCREEN_HEIGHT:8, 4:SCREEN_WIDTH:8]
        # Each line has its own scroll and window position, which is how split screens are made.
        line_scroll = self._gb.emulator.internals.lcd.line_scroll
        lines = np.array(line_scroll, int).reshape(SCREEN_HEIGHT, -1)
        scroll_x, scroll_y, window_x, window_y = lines[y, :4].transpose(2, 0, 1)
        shown = _tiles_at(self.background(attributes), x + scroll_x, y + scroll_y)
        if memory[LCDC] & WINDOW_ON:
            x, y = x - window_x + 7, y - window_y
            covering = _tiles_at(self.window(attributes), x, y)
            shown = np.where((x >= 0) & (y >= 0), covering, shown)
        return np.asarray(shown, np.uint8)

    def text(self, font: str | Mapping[int, str] | None = None) -> str:
        """The screen's 18 lines, with a space for each tile that is not a character.

        `font` is the name of a scene, or maps tile numbers to characters. Without it the fonts
        of the scene that the game's `scene` variable names are used, or else those of all scenes.
        """
        characters = font if isinstance(font, Mapping) else self._characters(font)
        tiles = self.tiles().astype(int)
        if self._gb.emulator.internals.board.cgb_mode:
            tiles[self.tiles(attributes=True) & _ATTRIBUTE_BANK != 0] += 256
        rows = ("".join(characters.get(tile, " ") for tile in row) for row in tiles.tolist())
        return "\n".join(row.rstrip() for row in rows)

    def assert_matches(self, path: Path | str) -> None:
        """Compare the screen with a golden PNG, which `pytest --gb-update` writes."""
        __tracebackhide__ = True
        golden.compare(self._gb.screenshot(), Path(path))

    def _map(self, select: int, attributes: bool) -> TileMap:
        memory = self._gb.memory
        start = 0x9C00 if memory[LCDC] & select else 0x9800
        data = memory.read(start, _MAP_SIDE**2, bank=int(attributes))
        return np.frombuffer(data, np.uint8).reshape(_MAP_SIDE, _MAP_SIDE)

    def _characters(self, name: str | None) -> dict[int, str]:
        debug = self._gb.debug
        scenes = debug.record.scenes if debug.record else {}
        if name is not None and name not in scenes:
            raise UnknownNameError(f"the game has no scene '{name}'", fix=suggest(name, scenes))
        chosen = [scenes[name]] if name else list(scenes.values())
        if name is None and debug.has_variable("scene"):
            chosen = [each for each in chosen if self._gb.vars.scene in each.ids] or chosen
        characters = {tile: text for scene in chosen for tile, text in scene.text.items()}
        if not characters:
            raise ForgeError(
                "no font is known for this screen",
                fix="list a font in the scene in game.toml, or pass font={tile number: character}",
            )
        return characters


def _tiles_at(tiles: TileMap, x: NDArray[np.int_], y: NDArray[np.int_]) -> TileMap:
    """The tile under each pixel of a map, which wraps round."""
    return tiles[y // 8 % _MAP_SIDE, x // 8 % _MAP_SIDE]
