"""Start-up, interrupts, buttons, banks and Color."""

import pytest

from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from tests.runtime.rig import BUFFER, LCDC, Probe

STAT, LYC, TAC, VBK, BCPS, OCPS, IE = 0xFF41, 0xFF45, 0xFF07, 0xFF4F, 0xFF68, 0xFF6A, 0xFFFF
BUTTONS = ["right", "left", "up", "down", "a", "b", "select", "start"]
GREYS = [0x7FFF, 0x56B5, 0x294A, 0x0000]


@pytest.fixture
def color(probe_rom):
    with GameBoy(probe_rom, model="cgb") as gb:
        yield Probe(gb)


def colors(probe, index_register, first, count):
    data = []
    for index in range(2 * first, 2 * (first + count)):
        probe.write(index_register, [index])
        data += probe.read(index_register + 1, 1)
    return [low | high << 8 for low, high in zip(data[::2], data[1::2], strict=True)]


def trace_of(probe, frames):
    probe.gb.vars.traced = 0
    probe.gb.step(frames)
    return list(probe.gb.vars.trace)[: probe.gb.vars.traced]


@pytest.mark.parametrize(("model", "cpu"), [("dmg", 0x01), ("cgb", 0x11)])
def test_start_up_from_random_ram(probe_rom, model, cpu):
    with GameBoy(probe_rom, model=model, ram_seed=3) as gb:
        probe = Probe(gb)
        assert probe.rand() == 0x5C
        assert (gb.vars.initialised, gb.vars.traced, list(gb.vars.trace)) == (0x1234, 0, [0] * 32)
        assert probe.read(0xC000, 160) == bytes(160)
        assert probe.read(probe.address("_cpu"), 1)[0] == cpu
        assert probe.read(LCDC, 1) + probe.read(0xFF47, 5) == bytes([0xC0, 0xE4, 0xE4, 0x1B, 0, 7])
        assert probe.read(0xFF26, 1)[0] & 0x80 == 0


def test_reset_starts_again(color):
    color.gb.vars.initialised = 5
    color.add_VBL(color.address("note_1"))
    color.reset()
    color.gb.step(3)
    assert color.gb.vars.initialised == 0x1234
    assert trace_of(color, 2) == []
    assert color.read(color.address("_cpu"), 1)[0] == 0x11


def test_handlers_run_in_order_until_removed(probe):
    one, two, three = (probe.address(f"note_{n}") for n in (1, 2, 3))
    for handler in (one, two, three):
        probe.add_VBL(handler)
    assert trace_of(probe, 2) == [1, 2, 3] * 2
    probe.remove_VBL(two)
    probe.remove_VBL(two)
    assert trace_of(probe, 2) == [1, 3] * 2
    probe.remove_VBL(three)
    probe.remove_VBL(one)
    assert trace_of(probe, 2) == []


def test_handlers_past_the_fifth_are_ignored(probe, backend):
    if backend == "gbdk":
        pytest.skip("GBDK overwrites memory")
    for number in (1, 2, 1, 2, 3, 3):
        probe.add_VBL(probe.address(f"note_{number}"))
    assert trace_of(probe, 2) == [1, 2, 1, 2] * 2


@pytest.mark.parametrize("ender", ["add_nowait", "add_wait"])
def test_the_wait_handlers_end_the_chain(probe, ender):
    probe.add_VBL(probe.address("note_1"))
    getattr(probe, ender)()
    probe.add_VBL(probe.address("note_2"))
    assert trace_of(probe, 3) == [1] * 3
    assert probe.rand() == 0x5C


def test_lcd_and_timer_interrupts(probe):
    probe.add_LCD(probe.address("note_1"))
    probe.add_TIM(probe.address("note_2"))
    probe.write(LYC, [70])
    probe.write(STAT, [0x40])
    probe.write(TAC, [0x04])
    assert trace_of(probe, 8) == []
    probe.set_interrupts(0x07)
    trace = trace_of(probe, 15)
    assert (trace.count(1), trace.count(2)) == (15, 4)
    probe.remove_LCD(probe.address("note_1"))
    probe.remove_TIM(probe.address("note_2"))
    assert trace_of(probe, 8) == []


def test_a_short_raster_handler_runs_on_every_line(probe):
    probe.add_LCD(probe.address("wobble"))
    probe.add_lcd_nowait()
    probe.write(STAT, [0x08])
    probe.set_interrupts(0x03)
    lines = []
    probe.gb.step(1)
    probe.gb.hook("wobble", lambda: lines.append(probe.gb.memory[0xFF44]))
    probe.gb.step(1)
    assert lines == list(range(144))


def test_clock_counts_frames_and_delay_milliseconds(probe):
    start = probe.clock()
    probe.gb.step(300)
    assert probe.clock() - start == pytest.approx(301, abs=1)
    assert probe.time(0) == probe.clock() // 60
    start = probe.clock()
    probe.delay(1000)
    assert probe.clock() - start == pytest.approx(62, abs=1)


def test_display_off_keeps_the_other_bits(probe):
    probe.write(LCDC, [0xE3])
    probe.display_off()
    probe.display_off()
    assert probe.read(LCDC, 1) == b"\x63"
    assert probe.read(IE, 1)[0] & 1


def test_display_off_is_not_starved_by_a_long_vblank_handler(probe, backend):
    if backend == "gbdk":
        pytest.skip("GBDK waits for ever")
    probe.add_VBL(probe.address("dawdle"))
    with Watch(probe.gb, thorough=True):
        probe.display_off()
    assert probe.read(LCDC, 1)[0] < 0x80


def test_every_button_has_its_bit(probe):
    for bit, button in enumerate(BUTTONS):
        probe.gb.hold(button)
        probe.gb.step(1)
        assert probe.joypad() == 1 << bit
        probe.gb.release()


def test_waiting_for_buttons(probe):
    for job, mask, wrong, right in [
        ("waitpad", 0x90, ["b"], ["b", "a"]),
        ("waitpadup", 0, ["a"], []),
    ]:
        probe.gb.hold(*wrong)
        probe.post(job, mask)
        probe.gb.step(5)
        assert probe.gb.vars.job
        probe.gb.release()
        probe.gb.hold(*right)
        assert probe.finish() == 0x10


def test_without_a_super_game_boy_there_is_one_pad(probe):
    assert probe.sgb_check() == 0
    assert probe.joypad_init(2, probe.write(BUFFER, [9] * 5)) == 1
    probe.gb.hold("up", "start")
    probe.gb.step(1)
    probe.joypad_ex(BUFFER)
    assert probe.read(BUFFER, 5) == bytes([1, 0x84, 0, 0, 0])


def test_receiving_offers_gbdks_listening_byte(probe):
    assert probe.read(IE, 1)[0] & 0x08
    probe.receive_byte()
    assert probe.read(probe.address("_io_status"), 1) == b"\x02"
    assert probe.read(0xFF02, 1)[0] & 0x81 == 0x80


@pytest.mark.parametrize("call", ["far_sum", "far_call"])
def test_nested_banked_calls_restore_the_bank(probe, call):
    assert getattr(probe, call)(0x41, 0xBEEF) == 1
    assert list(probe.gb.vars.a)[:2] == [0xBEEF, 0x4202]


def test_an_included_file_is_read_from_its_bank(probe):
    assert probe.read(BUFFER, probe.read_greeting(BUFFER)) == b"hello\0\xff"


def test_save_ram_banks_are_separate(probe):
    for bank in range(4):
        probe.save(bank, 10 + bank)
    assert [probe.load(bank) for bank in range(4)] == [10, 11, 12, 13]


def test_hiramcpy(probe):
    probe.hiramcpy(0xA0, probe.write(BUFFER, b"abcd"), 3)
    assert probe.read(0xFFA0, 3) == b"abc"


def test_an_emulator_message_is_jumped_over(probe, probe_rom):
    assert probe.message() == 7
    assert b"\x52\x18\x13\x64\x64\0\0one, two; three" in probe_rom.read_bytes()


@pytest.mark.parametrize(("layer", "register"), [("bkg", BCPS), ("sprite", OCPS)])
def test_palettes(color, layer, register):
    wanted = [1000 * n + 7 for n in range(28)]
    color.write(BUFFER, b"".join(value.to_bytes(2, "little") for value in wanted))
    getattr(color, f"set_{layer}_palette")(1, 7, BUFFER)
    getattr(color, f"set_{layer}_palette_entry")(3, 2, 0x1234)
    wanted[10] = 0x1234
    color.display_off()
    assert colors(color, register, 4, 28) == wanted


def test_palette_0_is_grey(color, backend):
    if backend == "gbdk":
        color.set_default_palette()  # Ours does this at start-up.
    color.display_off()
    assert colors(color, BCPS, 0, 4) == colors(color, OCPS, 0, 4) == GREYS


def test_attributes_go_to_the_second_bank(color):
    color.display_off()
    color.init_bkg(0)
    color.set_bkg_attributes(1, 0, 2, 1, color.write(BUFFER, [5, 6]))
    assert color.read(0x9801, 2) == bytes(2)
    color.write(VBK, [1])
    assert color.read(0x9801, 2) == bytes([5, 6])


def test_speed_switch(color):
    for call, speed in [("cpu_slow", 1), ("cpu_fast", 2), ("cpu_fast", 2), ("cpu_slow", 1)]:
        getattr(color, call)()
        start = color.gb.cycles
        color.gb.step(4)
        assert color.gb.cycles - start == pytest.approx(4 * 17556 * speed, rel=0.01)
        assert color.read(IE, 1)[0] & 1
