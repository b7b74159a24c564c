import shutil

import pytest

from gbforge.hardware import FRAME_CYCLES
from gbforge.testing import GameBoy


def busy_at(gb, load):
    gb.vars.load = load
    with gb.meter() as meter:
        gb.step(3)
    assert meter.dropped == []
    return meter.worst.busy


def test_busy_cycles_follow_the_work_exactly(running):
    assert busy_at(running, 300) - busy_at(running, 100) == 7 * 200


def test_a_frame_is_dropped_just_when_it_is_full(running):
    fitting = 1500 + (FRAME_CYCLES - busy_at(running, 1500)) // 7
    assert FRAME_CYCLES - 30 < busy_at(running, fitting - 2) <= FRAME_CYCLES
    running.vars.load = fitting + 5
    first, ticks = running.frame, running.vars.ticks
    with running.meter() as meter:
        running.step(6)
    assert meter.dropped == [first + 1, first + 3, first + 5]
    assert running.vars.ticks == ticks + 3


def test_calls_are_not_counted(running):
    with running.meter() as meter:
        running.step()
        running.call("burn", 9000)
        running.call("wait_frames", 2)
        running.step()
    assert meter.frames[0].busy == meter.frames[1].busy


def test_rom_without_symbols(running, rig, tmp_path):
    running.vars.load = 3000
    running.step(6)
    with GameBoy(shutil.copy(rig, tmp_path)) as bare, bare.meter() as meter:
        bare.play(running.recording)
    assert [frame.dropped for frame in meter.frames[-4:]] == [True, False] * 2
    assert sum(frame.busy for frame in meter.frames[-2:]) == pytest.approx(21_000, abs=2000)
