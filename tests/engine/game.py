"""A game that holds all of the engine, for its tests and its benchmark."""

from pathlib import Path

import numpy as np
from PIL import Image

from tests.support import build_game

MAP = 0x9800
NOTE_NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
GREYS = np.array([255, 170, 85, 0], np.uint8)
LETTERS = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!é♥🎮"
WARM = ["#f8f8c0", "#f88000", "#800040", "#000020"]

# Four voices that each leave a pattern, enter another and change instrument in the same frame.
BUSY_SONG = """tempo 4
loop
instrument p pulse fade=2
instrument q pulse duty=25
instrument w wave shape=saw
instrument x wave shape=sine
instrument k noise fade=1
instrument h noise tone=metal
pattern pa: @p C4
pattern pb: @q E4
pattern wa: @w C3
pattern wb: @x G3
pattern na: @k n10
pattern nb: @h n55
pulse1: pa pb
pulse2: pa+7 pb+7
wave: wa wb
noise: na nb
"""
SONGS = {
    "scale": "tempo 12\npulse1: C3 F#3 Bb4 A4 C6",
    "second": "tempo 12\npattern p: C4 E4\npulse2: p p+7*2 p-12",
    "bass": "tempo 12\ninstrument s wave shape=sine\nwave: @s A2 E3 A4",
    "drums": "tempo 12\nnoise: n20 . n45 n59",
    "drone": "loop\npulse1: A4:75",
    "fading": "instrument f pulse volume=15 fade=7\ntempo 12\npulse1: @f A4:4 C5",
    "hum": "loop\ninstrument s wave shape=sine\nwave: @s A3:30",
    "intro": "tempo 12\nloop\npulse1: C4 loop E4 G4 -",
    "glide": "tempo 1\npulse1: C4>D4:36 ~G4:12 .:12 ~A4:12",
    "clipped": "instrument c pulse cut=52\ntempo 24\npulse1: @c A4",
    "chords": "pulse1: C4*9\npulse2: E4*9\nwave: C3*9\nnoise: n40*9",
    "busy": BUSY_SONG,
}
EFFECTS = {
    "beep": "priority 1\npulse1: E5:24",
    "urgent": "priority 2\npulse1: G5:24",
    "alarm": "loop\npulse1: C5:12 D5:12",
    "buzz": "instrument q wave shape=square\nwave: @q E4:24",
}
BANKED = {"second", "hum", "buzz"}

MANIFEST = f"""
[cartridge]
color = "both"
save_ram = 8
[maps.picture]
file = "picture.png"
recolor = [{WARM}]
bank = 2
[maps.packed_picture]
file = "picture.png"
recolor = [{WARM}]
compress = true
base = 100
bank = 3
[sprites.hero]
file = "hero.png"
frame = [16, 16]
pivot = [0, 0]
[sprites.tower]
file = "hero.png"
frame = [16, 16]
tall = true
compress = true
[fonts.letters]
file = "font.png"
characters = "{LETTERS}"
compress = true
bank = 2
[scenes.plain]
assets = ["picture"]
sprites = {{ hero = 2 }}
[scenes.packed]
assets = ["packed_picture"]
sprites = {{ tower = 1 }}
[scenes.words]
assets = ["picture", "letters"]
[scenes.bare]
"""


def picture():
    """A screen of shades, with enough tiles to pass from one block of VRAM to the other."""
    random = np.random.default_rng(1)
    tiles = random.integers(0, 4, (150, 1, 8)).repeat(8, axis=1)
    tiles[:, 0] = [0, 0, 0, 1, 2, 3, 3, 3]
    return tiles[np.arange(360) % 150].reshape(18, 20, 8, 8).swapaxes(1, 2).reshape(144, 160)


def _hero():
    """A frame of four objects and a frame of one."""
    pixels = np.zeros((16, 32, 4), np.uint8)
    pixels[:, :16] = pixels[:8, 16:24] = [0, 0, 0, 255]
    return Image.fromarray(pixels)


def build_engine_game(folder, backend=None):
    font = np.random.default_rng(2).integers(0, 4, (8, 8 * len(LETTERS)))
    files = {
        "picture.png": Image.fromarray(GREYS[picture()]),
        "font.png": Image.fromarray(GREYS[font]),
        "hero.png": _hero(),
        "src/main.c": (Path(__file__).parent / "main.c").read_text(),
    }
    manifest, sounds = MANIFEST, ""
    for kind, texts in (("song", SONGS), ("effect", EFFECTS)):
        for name, text in texts.items():
            files[f"{name}.txt"] = text
            manifest += f'[{kind}s.{name}]\nfile = "{name}.txt"\n' + "bank = 3\n" * (name in BANKED)
            sounds += f'#include "assets/{name}.h"\n'
            sounds += f"void play_{name}(void) {{ {kind.upper()}_PLAY({name}); }}\n"
    files["src/sounds.c"] = f"#include <engine/audio.h>\n{sounds}"
    return build_game(folder, files, manifest, backend)


def at(x, y):
    """As BKG_AT."""
    return MAP + 32 * y + x


def run_job(gb, job):
    """Have main.c do `job`, up to the VBlank that will show its result."""
    gb.vars.job = gb.vars[job]
    return gb.run_until(lambda: gb.vars.job == 0, max_frames=200)
