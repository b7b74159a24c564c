import gc
import pickle
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

from gbforge.debuginfo.flow import reachable
from gbforge.errors import ForgeError
from gbforge.hardware import FRAME_CYCLES
from gbforge.testing import CrashError, FrameLimitError, GameBoy, HangError, watchdog


def state(gb):
    return gb.frame, gb.cycles, gb.registers.PC, gb.memory[0xC000:0xE000]


def test_a_frame_is_one_whole_update(running):
    ticks, cycles = running.vars.ticks, running.cycles
    running.step(100)
    assert running.vars.ticks == ticks + 100
    assert running.cycles == cycles + 100 * FRAME_CYCLES


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_how_the_frames_are_grouped_changes_nothing(rig, model):
    with GameBoy(rig, model) as whole, GameBoy(rig, model) as single:
        whole.step(40)
        for _ in range(40):
            single.step()
        assert state(whole) == state(single)
        assert whole.screenshot() == single.screenshot()


@pytest.mark.parametrize("frames", [-1, 1.5, "2"])
def test_only_whole_frames_can_be_stepped(running, frames):
    with pytest.raises(ValueError, match="give a whole number from 0"):
        running.step(frames)


def test_buttons_take_effect_in_the_next_frame(running):
    running.hold("left", "B")
    running.hold("start")
    running.step()
    assert running.vars["keys"] == 0xA2
    running.release("b")
    running.step()
    assert running.vars["keys"] == 0x82
    running.release()
    running.press("right", frames=7)
    assert (running.vars["keys"], running.vars.position) == (0, 7)
    with pytest.raises(ValueError, match="did you mean 'start'"):
        running.press("strat")


def test_run_until_counts_frames_and_says_where_it_gave_up(running):
    running.hold("right")
    assert running.run_until(lambda: running.vars.position == 9) == 9
    running.vars.order = "HANG"
    with pytest.raises(FrameLimitError) as caught:
        running.run_until(lambda: running.vars.position == 99, max_frames=5)
    assert caught.match(rf"within 5 frames\n  frame {running.frame}, in spin \(.*orders.c:\d+\)")
    assert caught.match(r"called from update \(.*main.c:\d+\)\n    called from main")


def test_a_game_that_has_hung_fails_however_it_is_run(running):
    running.vars.order = "HANG"
    running.step(10)
    with pytest.raises(HangError, match=r"endless loop with interrupts off\n.* in spin"):
        running.step(10**9)
    with pytest.raises(HangError):
        running.run_until(lambda: False, max_frames=10**9)


def test_a_halt_that_nothing_can_end(running):
    running.memory[0xFFFF] = 0
    with pytest.raises(HangError, match="halted with no interrupt enabled"):
        running.step(200)


def test_run_to_stops_before_the_function(running):
    ticks = running.vars.ticks
    for passed in range(3):
        running.run_to("takes_36")
        assert running.address_of("takes_36") == running.registers.PC
        assert running.vars.ticks == ticks + passed
    running.run_to("update", when=lambda: running.vars.ticks == 20)
    assert running.vars.ticks == 20
    with pytest.raises(FrameLimitError, match="negate was not reached within 3 frames"):
        running.run_to("negate", max_frames=3)


def test_hooks_on_every_instruction_fire_once_each_and_change_nothing(running):
    running.vars.load = 2400
    start = running.snapshot()
    running.step(6)
    unhooked = state(running)
    running.restore(start)
    seen = []
    for address in reachable(running.rom_bytes, [0x40, 0x48, running.address_of("main")]):
        running.hook(address, lambda: seen.append(running.cycles))
    running.step(6)
    assert state(running) == unhooked
    assert len(seen) > 6 * 2400
    assert seen == sorted(set(seen))


def test_several_callbacks_on_one_address_and_removal_from_inside(running):
    calls = []

    def once():
        calls.append("once")
        hook.remove()

    hook = running.hook("update", once)
    with running.hook("update", lambda: calls.append("always")):
        running.step(2)
        assert running.memory[running.address_of("update")] != 0xDB
    running.step()
    assert calls == ["once", "always", "always"]


def test_cycles_are_exact_inside_hooks(running):
    times = []
    running.hook("takes_9", lambda: times.append(running.cycles))
    running.step()
    assert times[1] - times[0] == 9 + 2 + 6


def test_exception_in_a_callback_reaches_the_test_and_the_game_goes_on(running):
    with running.hook("update", lambda: 1 / 0), pytest.raises(ZeroDivisionError):
        running.step(1000)
    assert "in update" in running.where()
    running.step(2)
    assert running.vars.ticks == 3


def test_a_callback_cannot_run_the_console(running):
    running.hook("update", running.step)
    with pytest.raises(ForgeError, match="callback cannot run the console"):
        running.step()


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("ILLEGAL", r"illegal opcode 0xD3\n  frame {}, in obey \(.*orders.c:25\)"),
        ("BREAKPOINT", r"illegal opcode 0xDB\n  frame {}, in obey \(.*orders.c:27\)"),
        ("PADDING", r"unused memory.*\n  frame {}, in .*\n    called from obey"),
    ],
)
def test_a_crash_is_raised_with_its_place_and_replays(running, order, message):
    message = message.format(running.frame)
    running.vars.order = order
    with pytest.raises(CrashError, match=message):
        running.step(100_000)
    with pytest.raises(CrashError, match=message):
        running.replay(running.recording)


def test_a_thread_paused_in_mid_instruction_is_not_taken_for_a_crash(running, monkeypatch):
    running.memory[0xD000] = 0xD3
    running.registers.PC = 0xD000
    monkeypatch.setattr(running.emulator, "_running", True)
    time.sleep(6 * watchdog.POLL_SECONDS)
    assert running.emulator.hooks.error is None


def test_ram_is_seeded_noise(rig):
    def ram(seed):
        with GameBoy(rig, ram_seed=seed) as gb:
            return gb.memory[0xC000:0xE000] + gb.battery

    assert ram(1) == ram(1) != ram(2)
    assert len(set(ram(1))) == 256
    assert set(ram(None)) == {0}


def test_snapshot_restores_on_another_console(running, rig):
    running.hold("right")
    running.run_to("takes_36")
    snapshot = running.snapshot()
    running.step(10)
    with GameBoy(rig, ram_seed=5) as other:
        other.restore(snapshot)
        other.step(10)
        assert state(other) == state(running)
        assert other.recording == running.recording
    with GameBoy(rig, "cgb") as color, pytest.raises(ValueError, match="another ROM or model"):
        color.restore(snapshot)


def test_power_cycle_keeps_only_battery_ram_and_no_file_is_touched(running, rig):
    before = set(rig.parent.iterdir())
    running.vars.order = "SAVE"
    running.vars.score = 1
    running.step()
    running.power_cycle()
    assert (running.vars.score, running.battery[0]) == (-70000, 0x5A)
    with GameBoy(rig, battery=running.battery) as second:
        assert second.memory[0xA000] == 0x5A
    assert set(rig.parent.iterdir()) == before
    with pytest.raises(ValueError, match="the saved game is 3 bytes"):
        GameBoy(rig, battery=b"abc")


def test_sound_has_the_pitch_and_side_that_the_game_set(running):
    assert not running.listen(2).any()
    running.vars.order = "BEEP"
    running.step()
    left, right = running.listen(60).T
    assert abs(len(left) - 48_000 * 60 / 59.7275) < 2
    assert abs(np.count_nonzero(np.diff(left) > 0) - 512 * 60 / 59.7275) < 2
    assert not right.any()


def test_a_console_that_is_dropped_unclosed_is_freed(rig):
    gb = GameBoy(rig)
    gb.hook("update", gb.release)
    emulator = weakref.ref(gb.emulator)
    del gb
    gc.collect()
    assert emulator() is None


def test_closed_console_refuses_to_be_read(rig):
    with GameBoy(rig) as gb:
        ghosts = gb.vars.ghosts
    with pytest.raises(ForgeError, match="closed"):
        ghosts[0].x  # noqa: B018


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rom: b"", "the ROM is 0 bytes"),
        (lambda rom: rom[:0x134] + b"?" + rom[0x135:], "checksum"),
    ],
)
def test_bad_rom(rig, tmp_path, change, message):
    (tmp_path / "bad.gb").write_bytes(change(rig.read_bytes()))
    with pytest.raises(ForgeError, match=f"bad.gb: .*{message}"):
        GameBoy(tmp_path / "bad.gb")


def test_a_register_that_the_cpu_lacks_is_refused(running):
    with pytest.raises(ForgeError, match="there is no register 'hl'\n  fix: did you mean 'HL'"):
        running.registers.hl = 0


@pytest.mark.parametrize(
    ("choice", "message"),
    [({"ram_seed": "7a"}, "the RAM seed is '7a'"), ({"battery": Path("rig.sav")}, "read_bytes")],
)
def test_senseless_choices(rig, choice, message):
    with pytest.raises(ForgeError, match=message):
        GameBoy(rig, **choice)


def test_a_crash_can_be_sent_from_another_process():
    crash = pickle.loads(pickle.dumps(HangError("stuck", 0x14000)))
    assert (type(crash), str(crash), crash.address) == (HangError, "stuck", 0x14000)


def test_a_console_that_has_not_run_is_in_no_function(rig):
    with GameBoy(rig) as gb:
        assert gb.where() == "  frame 0, before the cartridge's first instruction"
