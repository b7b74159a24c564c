import copy

import pytest

from gbforge.errors import ForgeError
from gbforge.testing import GameBoy, plain
from tests.support import IDLE_MAIN, build_game


def test_start_up_code_has_run_before_the_first_access(rig):
    with GameBoy(rig) as gb:
        assert gb.vars.score == -70000
        gb.vars.position = 30
        gb.step(10)
        assert gb.vars.position == 30


def test_scalars(running):
    running.vars.ratio = -1.25
    assert running.vars.ratio == -1.25
    assert running.vars.LYC_REG == 71


def test_structs_nested_arrays_and_bitfields(running):
    ghost = running.vars.ghosts[-1]
    ghost.x = -40
    ghost.trail[1][2] = 0xBEEF
    ghost.lives, ghost.lean = 5, -3
    ghost.mood, ghost.seen = "CHASE", True
    assert bytes(ghost).hex() == "d8ff" + "0000" * 5 + "efbe" + "6d" + "06" + "0000" + "01"
    assert (ghost.x, ghost.lives, ghost.lean, ghost.trail[1]) == (-40, 5, -3, [0, 0, 0xBEEF])


def test_whole_values(running):
    running.vars.ghosts[0] = {"x": 1, "trail": [[1, 2, 3], [4, 5, 6]]}
    running.vars.ghosts[2] = running.vars.ghosts[0]
    running.vars.ghosts[2].trail[0][1:] = [8, 9]
    before = plain(running.vars.home)
    running.vars.home = (5, 6)
    assert running.read("ghosts")[2]["trail"] == [[1, 8, 9], [4, 5, 6]]
    assert (before, running.vars.home) == ({"x": -3, "y": 4}, {"x": 5, "y": 6})


def test_pointers_and_strings(running):
    target = running.vars.ghosts[1].target
    assert target == running.address_of("home")
    target.y = -9
    assert (target.x, target[0].y, running.vars.home.y) == (-3, -9, -9)
    running.vars.nowhere = running.vars.home
    assert running.vars.nowhere.x == -3
    running.vars.name = "ab"
    assert running.vars.name == b"ab\0\0\0\0"
    assert running.vars.greeting.string() == "hello"


def test_constant_data_that_the_compiler_does_not_describe(running):
    assert running.vars.levels == [{"speed": 3, "bonus": -100}, {"speed": 5, "bonus": 2000}]
    assert (running.vars.slowest, running.vars.fastest) == (300, 900)
    assert running.vars.far_table == [7, 8, 9]
    assert len(running.vars.solid_tile) == 16


def test_enums_and_macros(running):
    names = ["SCATTER", "CHASE", "FRIGHTENED", "LOST", "FULL_SPEED", "GHOST_COUNT"]
    assert [running.vars[name] for name in names] == [0, 6, 7, -1, 0x180, 3]


def test_statics_with_one_name(running):
    assert (running.vars["main.c:timer"], running.vars["orders.c:timer"]) == (12, 22)
    assert running.vars["update.calls"] == running.vars.calls == 1


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("v.gosts", "the ROM has no variable 'gosts'\n  fix: did you mean 'ghosts'?"),
        ("v.gosts = 1", "the ROM has no variable 'gosts'\n  fix: did you mean 'ghosts'?"),
        ("v.FRIGHTEND", "the ROM has no variable 'FRIGHTEND'\n  fix: did you mean 'FRIGHTENED'?"),
        ("v.CHASE = 1", "'CHASE' is a constant, not a variable"),
        ("v.ghosts[0].live = 1", "ghosts[0] has no member 'live'\n  fix: did you mean 'lives'?"),
        (
            "v.timer",
            "the ROM has 2 variables called 'timer'\n"
            "  fix: write 'main.c:timer' or 'orders.c:timer'",
        ),
        (
            "v.ghosts[1].lean = 8",
            "8 does not fit ghosts[1].lean, which is signed : 4\n"
            "  fix: give a whole number from -8 to 7",
        ),
        (
            "v.position = 1.5",
            "1.5 does not fit position, which is uint8_t\n  fix: give a whole number from 0 to 255",
        ),
        (
            "v.name = [1]",
            "1 values do not fit name, which is int8_t[6]\n"
            "  fix: give 6 values, or assign to an element or a slice",
        ),
        ("v.nowhere.x", "cannot follow nowhere, which is NULL"),
        ("v.levels[0].speed = 1", "levels[0].speed is in ROM and cannot be changed"),
        ("v.ghosts[3]", "ghosts has 3 elements, so no [3]"),
    ],
)
def test_mistakes(running, statement, message):
    with pytest.raises((ForgeError, IndexError)) as caught:
        exec(statement, {"v": running.vars})
    assert str(caught.value) == message


def test_constant_data_that_runs_on_from_bank_0_into_bank_1(tmp_path):
    data = [number % 251 for number in range(17_000)]
    source = f"const unsigned char big[] = {{{str(data)[1:-1]}}};\n{IDLE_MAIN}"
    with GameBoy(build_game(tmp_path, {"src/main.c": source})) as gb:
        assert gb.vars.big == data
        assert gb.vars.big[-1] == data[-1]


def test_a_char_array_equals_the_text_that_it_was_given(running):
    running.vars.name = "ADA"
    assert running.vars.name == "ADA"
    assert running.vars.name != "AD"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_view_does_not_change_with_the_game(running, duplicate):
    before = duplicate(running.vars.home)
    running.vars.home.x = 9
    assert before == {"x": -3, "y": 4}


def test_a_struct_is_not_taken_for_a_sequence(running):
    with pytest.raises(TypeError, match="not iterable"):
        list(running.vars.home)


def test_a_slice_of_memory_may_be_open_but_may_not_skip(running):
    running.memory[0xFFFE:] = b"\7\1"
    assert running.memory[0xFFFE:] == b"\7\1"
    with pytest.raises(ForgeError, match="cannot skip addresses"):
        running.memory[0xD000:0xD010:2] = 7
