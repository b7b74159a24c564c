import json
import re
import shutil
from pathlib import Path

import pytest

from gbforge.cli import main
from gbforge.hardware import FRAME_CYCLES
from gbforge.testing import GameBoy
from tests.testing.conftest import RIG


def figures(profile, name, in_interrupt=False):
    cost = profile.cost(name, in_interrupt)
    return cost.calls, cost.own, cost.inclusive


def test_routines_of_known_cost(running):
    # The LCD interrupt breaks into the 14,003 cycles of burn.
    running.vars.load = 2000
    with running.profile() as profile:
        running.step(10)
    assert figures(profile, "takes_9") == (20, 180, 180)
    assert figures(profile, "takes_36") == (10, 180, 360)
    assert figures(profile, "burn") == (10, 140_030, 140_030)
    assert profile.cost("split_screen", in_interrupt=True).calls == 10
    assert profile.cost("main").inclusive == sum(frame.main for frame in profile.frames)
    assert sum(profile.cycles.values()) == 10 * FRAME_CYCLES


def test_an_interrupt_at_any_instruction_changes_no_function(running):
    """Each load moves the LCD interrupt to another instruction of the calls after burn."""
    with running.profile() as profile:
        for load in range(1240, 1340):
            running.vars.load = load
            running.step()
    assert figures(profile, "takes_36") == (100, 1800, 3600)
    assert figures(profile, "takes_9") == (200, 1800, 1800)
    assert profile.cost("burn").own == sum(7 * load + 3 for load in range(1240, 1340))
    running.call("obey")
    assert profile.cost("obey").inclusive == 100 * running.call_cycles


def test_agrees_with_the_meter_from_power_on(rig):
    with GameBoy(rig) as gb, gb.profile() as profile, gb.meter() as meter:
        gb.vars.load = 3000
        gb.step(12)
    assert [(each.number, each.busy, each.dropped) for each in profile.frames] == meter.frames


def test_an_update_that_drops_frames_is_one_peak(running):
    with running.profile() as profile:
        running.vars.load = 6000
        running.step()
        running.vars.load = 0
        running.step(6)
    overrun, *others = profile.worst
    assert (overrun.last - overrun.first, overrun.dropped) == (2, 2)
    assert (overrun.costs[0].name, overrun.costs[0].own) == ("burn", 42_003)
    assert [peak.dropped for peak in others] == [0, 0, 0]


def test_symbols_alone_are_enough(rig, tmp_path):
    shutil.copy(rig.with_suffix(".sym"), tmp_path)
    with GameBoy(shutil.copy(rig, tmp_path)) as gb:
        gb.step(10)
        with gb.profile() as profile:
            gb.step(10)
    assert figures(profile, "takes_36") == (10, 180, 360)
    assert profile.cost("split_screen", in_interrupt=True).calls == 10


@pytest.fixture
def spike(running, tmp_path):
    """A recording with one heavy frame, and that frame's number."""
    running.step(5)
    running.vars.load = 1000
    running.step()
    running.vars.load = 0
    heavy = running.frame
    running.step(5)
    running.recording.save(tmp_path / "spike.gbrec")
    return tmp_path / "spike.gbrec", heavy


def test_command_finds_the_worst_frame(rig, spike, tmp_path, capsys):
    recording, heavy = spike
    page, scope = tmp_path / "page.html", tmp_path / "scope.json"
    common = ["profile", str(rig), "--replay", str(recording), "--skip", str(heavy - 3)]
    assert main([*common, "--html", str(page), "--speedscope", str(scope)]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert text.startswith("8 frames of 17,556 M-cycles")
    assert f"frame {heavy}: " in text
    assert "      7,003  burn\n" in text
    assert 'title="burn: 7,003 M-cycles"' in page.read_text()

    exported = json.loads(scope.read_text())
    names = [frame["name"] for frame in exported["shared"]["frames"]]
    for each in exported["profiles"][:2]:
        stacks = [[names[index] for index in sample] for sample in each["samples"]]
        assert each["weights"][stacks.index(["main", "update", "burn"])] == 7003

    assert main([*common, "--json"]) == 0
    worst = json.loads(capsys.readouterr().out)["worst_frames"][0]
    assert (worst["first"], worst["functions"][0]["name"]) == (heavy, "burn")


def test_gbforges_own_sources_are_named_briefly(running, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with running.profile() as profile:
        running.step()
    if running.debug.record.backend == "sdcc":
        assert profile.cost("joypad").place.startswith("runtime/src/")
    assert profile.cost("takes_9").place == str(RIG.resolve() / "src/timed.s")


def test_command_refuses_to_skip_everything(rig, capsys):
    assert main(["profile", str(rig), "--frames", "5", "--skip", "5"]) == 1
    assert "5 frames to play and 5 to skip" in capsys.readouterr().err


def test_command_can_list_no_functions(rig, capsys):
    assert main(["profile", str(rig), "--frames", "2", "--top", "0"]) == 0
    assert re.search(r"Main program.*\n  \d+ more", capsys.readouterr().out)


@pytest.mark.parametrize("option", ["--html", "--speedscope"])
def test_command_does_not_write_over_a_rom_when_its_own_file_was_left_out(rig, tmp_path, option):
    rom = shutil.copy(rig, tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["profile", str(rig), "--frames", "2", option, rom])
    assert Path(rom).read_bytes() == rig.read_bytes()
