"""The engine's work in M-cycles, without interrupts but with any wait for the LCD."""

import os
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from bench.measure import Row
from gbforge.testing import GameBoy

LCDC, MAP, ROM = 0xFF40, 0x9800, 0x0200

# GBDK 4.4's set_bkg_data a tile and set_bkg_tiles a byte, with the LCD off and on, and its
# move_metasprite. `make bench ONLY=runtime` measures them when GBDK_HOME is set.
GBDK_TILE = {False: 282, True: 570}
GBDK_MAP_BYTE = {False: 35, True: 55}
GBDK_SPRITE, GBDK_METASPRITE = 46, 74


def _against_gbdk(work: str, cycles: float, baseline: int, speedup: int) -> Row:
    target = "faster" if speedup == 1 else f"{speedup}x"
    ratio = baseline / cycles
    return Row(
        work,
        f"{cycles:.1f} M-cycles",
        f"GBDK: {baseline}",
        f"{ratio:.2f}x",
        target,
        ratio > speedup,
    )


def _cycles(gb: GameBoy, function: str, *arguments: object) -> int:
    gb.call(function, *arguments)
    return gb.call_cycles


def _started(rom: Path) -> GameBoy:
    gb = GameBoy(rom, model="dmg")
    gb.step(10)
    return gb


def _uploads(rom: Path) -> Iterator[Row]:
    for lcd_on, lcd, speedup in ((False, "LCD off", 2), (True, "LCD on", 1)):
        with _started(rom) as gb:
            if not lcd_on:
                gb.memory[LCDC] = 0
            tiles = gb.vars.picture_TILE_COUNT + gb.vars.hero_TILE_COUNT
            cycles = _cycles(gb, "scene_load", gb.address_of("plain_scene")) / tiles
            work = f"`scene_load`, {tiles} tiles, {lcd}, a tile"
            yield _against_gbdk(work, cycles, GBDK_TILE[lcd_on], speedup)
            cycles = _cycles(gb, "screen_draw", MAP, 20, 18, ROM, 0, 0) / 360
            work = f"`screen_draw`, 20x18, {lcd}, a byte"
            yield _against_gbdk(work, cycles, GBDK_MAP_BYTE[lcd_on], speedup)


def _sprites(gb: GameBoy) -> Iterator[Row]:
    sprite = gb.vars.heroes[0]
    for count in (1, 4, 16):
        sprite.slots = count
        cycles = _cycles(gb, "sprite_draw", sprite, bytes([1, 1, 0, 0] * count + [0x80]))
        baseline = GBDK_SPRITE * count + GBDK_METASPRITE
        yield _against_gbdk(f"`sprite_draw` of {count}", cycles, baseline, 1)


def _queue(gb: GameBoy) -> Iterator[Row]:
    for work, function, count, arguments in (
        ("`vram_put`", "vram_put", 32, (1,)),
        ("`vram_link` of 4 bytes", "vram_link", 8, (4, ROM)),
        ("`vram_link` of 32 bytes", "vram_link", 3, (32, ROM)),
        ("`vram_write` of 8 bytes", "vram_write", 6, (8, ROM)),
    ):
        gb.step()
        queueing = sum(_cycles(gb, function, MAP, *arguments) for _ in range(count)) / count
        writing = _cycles(gb, "vram_flush") / count
        yield Row(work, f"{queueing:.0f} M-cycles to queue, {writing:.0f} in VBlank")


def _others(gb: GameBoy) -> Iterator[Row]:
    for work, function, arguments in (
        ("`text_print`, 10 letters", "text_print", (MAP, "ABCDEFGHIJ")),
        ("`text_number`, 6 digits", "text_number", (MAP, 6, 123456)),
        ("`random_byte`", "random_byte", ()),
        ("`save_store`, 8 bytes", "save_store", (ROM, 8, 1)),
        ("`effect_play`", "play_beep", ()),
    ):
        yield Row(work, f"{_cycles(gb, function, *arguments):,} M-cycles")


def _sound(gb: GameBoy) -> Iterator[Row]:
    gb.call("effect_stop_all")
    for song, work in (
        ("chords", "four notes begin"),
        ("busy", "four channels change pattern and instrument"),
    ):
        gb.call(f"play_{song}")
        ticks = [_cycles(gb, "audio_tick") for _ in range(20)][1:]
        yield Row(f"Sound, a frame in which {work}", f"{max(ticks):,} M-cycles")
    yield Row("Sound, a frame without a new note", f"{min(ticks):,} M-cycles")


def _fade(rom: Path) -> Iterator[Row]:
    with GameBoy(rom, model="cgb") as gb:
        gb.step(10)
        gb.call("palette_set", 0, 16, ROM)
        fading, uploading = _cycles(gb, "fade_set", 1), _cycles(gb, "palette_upload")
        yield Row(
            "A step of a fade, 16 Color palettes",
            f"{fading:,} M-cycles, and {uploading:,} to upload",
        )


def _build(scratch: Path, backend: str) -> Path:
    # By name, because the tests are not type-checked.
    game = import_module("tests.engine.game")
    return Path(game.build_engine_game(scratch / f"engine-{backend}", backend))


def run(scratch: Path) -> Iterator[Row]:
    rom = _build(scratch, "sdcc")
    yield from _uploads(rom)
    yield from _fade(rom)
    with _started(rom) as gb:
        for rows in (_sprites, _queue, _others, _sound):
            yield from rows(gb)
    if os.environ.get("GBDK_HOME"):
        rom = _build(scratch, "gbdk")
        with _started(rom) as gb:
            for row in (*_uploads(rom), *_sprites(gb)):
                yield replace(row, work=f"On `gbdk`: {row.work}")
