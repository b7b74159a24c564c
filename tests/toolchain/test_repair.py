import itertools

import pytest

from gbforge.testing import GameBoy
from tests.support import BACKENDS, IDLE_MAIN, build_game

# Unmended, SDCC 4.5.0 gets each of these functions wrong.
SOURCE = """\
#include <stdint.h>
uint8_t last, seen, last_x, last_y;
struct { uint8_t other, x, y; } player;
void note(uint8_t value) { seen = value; }
void pass_on_a_change(uint8_t value) { if (value != last) note(value); }
void compare_with_a_static(uint8_t value) { static uint8_t two = 2; if (two != value) note(value); }
void follow_player(void) {
    if (player.x != last_x || player.y != last_y) { last_x = player.x; last_y = player.y; note(9); }
}
uint16_t store_and_load(uint16_t value) {
    *(volatile uint16_t *)0xD000 = value;
    return *(volatile uint16_t *)0xD000;
}
void store_twice(void) { *(uint16_t *)0xD000 = 0x1234; *(uint16_t *)0xD100 = 0x5678; }
"""


@pytest.mark.parametrize("backend", BACKENDS)
def test_what_sdcc_miscompiles_comes_out_right(tmp_path, backend):
    rom = build_game(tmp_path, {"src/a.c": SOURCE, "src/main.c": IDLE_MAIN}, backend=backend)
    with GameBoy(rom) as gb:
        for old, new in itertools.product((1, 2, 7), repeat=2):
            gb.vars.last, gb.vars.seen = old, 0
            gb.call("pass_on_a_change", new)
            assert gb.vars.seen == (new if new != old else 0)
            gb.vars.seen = 0
            gb.call("compare_with_a_static", new)
            assert gb.vars.seen == (new if new != 2 else 0)
            gb.vars.last_y, gb.vars.player.y = old, new
            gb.call("follow_player")
            assert gb.vars.last_y == new
        assert gb.call("store_and_load", 0xBEEF) == 0xBEEF
        gb.call("store_twice")
        assert gb.memory[0xD100:0xD102] == b"\x78\x56"
