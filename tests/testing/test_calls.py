import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.errors import ForgeError
from gbforge.testing import CrashError, FrameLimitError, GameBoy

INT8, UINT8 = st.integers(-128, 127), st.integers(0, 255)


@pytest.fixture(scope="module")
def shared(rig):
    with GameBoy(rig) as gb:
        yield gb


@given(across=INT8, down=INT8)
def test_signed_bytes(shared, across, down):
    assert shared.call("distance_squared", across, down) == across**2 + down**2


@given(first=st.integers(0, 65535), second=st.integers(-32768, 32767), third=INT8)
def test_registers_then_stack_and_a_32_bit_result(shared, first, second, third):
    assert shared.call("word_word_byte", first, second, third) == first - second + third


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("byte_word", (200, -1000), 1200),
        ("word_byte", (-1000, 200), -1200),
        ("long_byte", (-100_000, 200), -100_200),
        ("negate", (5,), -5),
        ("old_style", (3, 1000), 997),
        ("total", (3, 1000, -1, 20), 1019),
        ("mirrored", (10, {"x": -1, "y": 2}), {"x": 12, "y": -1}),
        ("far_sum", (2, -300, 100_000), 99_709),
        ("far_entry", (1,), 8),
        ("takes_9", (), None),
    ],
)
def test_every_convention(shared, name, arguments, result):
    assert shared.call(name, *arguments) == result


def test_buffers_come_back_changed(shared):
    text = bytearray(b"abc\0")
    shared.call("shout", text)
    assert text == b"ABC\0"
    ghost = {"x": -4}
    assert shared.call("scare", ghost, "FRIGHTENED") is True
    assert ghost["mood"] == 7


def test_variables_as_pointer_arguments(running):
    end = running.call("shout", running.vars.name)
    assert running.vars.name.string() == "RIG"
    assert (end, end[-1]) == (running.address_of("name") + 3, ord("G"))
    assert running.call("scare", running.vars.ghosts[2], -1) is False
    assert running.vars.ghosts[2].mood == running.vars.LOST


def test_library_function_by_its_header(running):
    running.call("set_bkg_tile_xy", 3, 2, 60)
    assert running.screen.background()[2, 3] == 60


@pytest.mark.parametrize("sevens", [1, 100, 10_000])
def test_cycles_are_exact_and_leave_out_interrupts(running, sevens):
    running.call("burn", sevens)
    assert running.call_cycles == 7 * sevens + 3


def test_the_game_goes_on_as_if_no_time_had_passed(running):
    running.hold("right")
    start = running.snapshot()
    running.step(5)
    expected = running.frame, running.vars.ticks, running.screenshot()
    running.restore(start)
    for _ in range(5):
        running.call("far_sum", 0, 0, 0)
        running.call("burn", 700, interrupts=False)
        running.step()
    assert (running.frame, running.vars.ticks, running.screenshot()) == expected


def test_function_that_waits_for_frames(running):
    running.call("wait_frames", 3)
    with pytest.raises(FrameLimitError, match=r"did not return within 2 frames\n.*in vsync"):
        running.call("wait_frames", 50, max_frames=2)
    ticks = running.vars.ticks
    running.step(3)
    assert running.vars.ticks == ticks + 3


def test_console_survives_a_call_that_crashes(running):
    running.vars.order = "ILLEGAL"
    with pytest.raises(CrashError, match="in obey"):
        running.call("obey")
    assert running.call("negate", 1) == -1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("negat", 1), "the ROM has no function 'negat'\n  fix: did you mean 'negate'"),
        (("negate", 128), "128 does not fit argument 'value' of negate, which is int8_t"),
        (("negate",), r"negate\(int8_t value\) takes 1 arguments, not 0"),
        (("shout", bytes(5000)), "the limit is 4,096"),
    ],
)
def test_mistakes(shared, arguments, message):
    with pytest.raises(ForgeError, match=message):
        shared.call(*arguments)


def test_a_bank_that_the_rom_lacks_is_refused(shared):
    with pytest.raises(ForgeError, match="there is no ROM bank 4\n  fix: give one from 1 to 3"):
        shared.call("negate", 1, bank=4)
