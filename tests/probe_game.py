"""A ROM that shows what a player's front end gave it: it logs boots and buttons in its save."""

from tests.support import write_game

TONE_HERTZ = 131072 / (2048 - 1750)
BUTTON_BITS = dict(
    zip(
        ("right", "left", "up", "down", "a", "b", "select", "start"),
        (1, 2, 4, 8, 16, 32, 64, 128),
        strict=True,
    )
)
KEYS = {
    "Right": "right", "Left": "left", "Up": "up", "Down": "down",
    "d": "right", "a": "left", "w": "up", "s": "down",
    "x": "a", "z": "b", "Return": "start", "space": "start", "BackSpace": "select",
}  # fmt: skip
MAIN = """\
#include <gb/gb.h>
#define BUILD 1
typedef struct { uint8_t magic, build, boots, count, presses[64]; } Log;
#define saved (*(Log *)0xA000)
void main(void) {
    uint8_t before = 0;
    ENABLE_RAM;
    if (saved.magic != 42) { saved.magic = 42; saved.boots = saved.count = 0; }
    saved.boots++;
    saved.build = BUILD;
    NR52_REG = 0x80; NR51_REG = 0xFF; NR50_REG = 0x77;
    NR21_REG = 0x80; NR22_REG = 0xF0; NR23_REG = 1750 & 255; NR24_REG = 0x80 | 1750 >> 8;
    SHOW_BKG;
    for (;;) {
        uint8_t held = joypad();
        if (held & ~before) saved.presses[saved.count++] = held & ~before;
        before = held;
        BGP_REG = saved.count ? 0xFF : 0x00;
        vsync();
    }
}
"""


def write_probe(folder):
    return write_game(folder, {"src/main.c": MAIN}, "[cartridge]\nsave_ram = 8")


def read_log(save):
    """The build number, the number of boots and the names of the buttons pressed."""
    names = {bit: name for name, bit in BUTTON_BITS.items()}
    return save[1], save[2], [names.get(bits, bits) for bits in save[4 : 4 + save[3]]]
