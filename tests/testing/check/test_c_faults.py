"""Faults planted in a C game, found by `check` and named by their line."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from PIL import Image

from gbforge.cli import main
from gbforge.testing import GameBoy
from gbforge.testing.check import HardwareFaultError, Watch, check
from tests.support import BACKENDS, build_game

SOURCE = Path(__file__).with_name("faults.c").read_text()
BANKED_SOURCE = """#pragma bank 2
#include <gb/gb.h>
void switch_bank(void) BANKED {
    SWITCH_ROM(1);
}
"""
MANIFEST = """
[cartridge]
color = "both"
save_ram = 8
[budget]
recursion = { recurse = 2 }
"""


@pytest.fixture(scope="module", params=BACKENDS)
def rom(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    return build_game(
        folder, {"src/main.c": SOURCE, "src/far.c": BANKED_SOURCE}, MANIFEST, request.param
    )


def planting(rom, fault, model="dmg", scene=0):
    """A recording in which `fault` is asked for in frame 11."""
    with GameBoy(rom, model) as gb:
        gb.step(10)
        gb.vars.scene, gb.vars.fault = scene, fault
        return gb.recording


def findings(rom, fault, **choices):
    return check(rom, recording=planting(rom, fault, **choices), frames=20).findings


def c_line(finding):
    """The text of the nearest line of the game's own C."""
    places = (finding.location, *finding.callers)
    line = next(each.line for each in places if each.file and each.file.endswith("src/main.c"))
    return SOURCE.splitlines()[line - 1]


def with_record(rom, folder, table, entries):
    """A copy of `rom` as if game.toml had said more, without building it again."""
    for file in rom.parent.glob("game.*"):
        if file.is_file():
            shutil.copy(file, folder)
    record = json.loads((folder / "game.debug.json").read_text())
    record[table] |= entries
    (folder / "game.debug.json").write_text(json.dumps(record))
    return folder / rom.name


def test_the_correct_game_passes_on_both_consoles(rom):
    report = check(rom, frames=30)
    assert (report.passed, report.findings) == (True, [])
    assert [(run.model, run.most_objects_on_a_line) for run in report.runs] == [
        ("dmg", 10),
        ("cgb", 10),
    ]
    assert all(run.dropped_frames == 0 and 5 < run.worst_frame_percent < 50 for run in report.runs)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("STORE", "vram-access"),
        ("LOAD", "vram-access"),
        ("COPY", "vram-access"),
        ("FILL", "vram-access"),
        ("OAM", "oam-access"),
        ("PALETTE", "palette-access"),
        ("LCD_OFF", "lcd-off"),
        ("ILLEGAL", "illegal-opcode"),
        ("NULL_CALL", "crash"),
        ("SMASH", "crash"),
        ("NO_INTERRUPTS", "hang"),
        ("CROWD", "objects-per-line"),
        ("WILD_READ", "uninitialised-ram"),
        ("RARE_READ", "uninitialised-ram"),
        ("UNSET_LOCAL", "uninitialised-ram"),
        ("TRUSTED_SAVE", "uninitialised-ram"),
    ],
)
def test_a_fault_is_found_and_named_by_its_line(rom, fault, kind):
    (finding,) = findings(rom, fault, model="cgb" if fault == "PALETTE" else "dmg")
    assert finding.kind == kind
    assert c_line(finding).endswith(f"// {fault}")


def test_a_banked_function_that_switches_banks_is_a_crash(rom):
    (finding,) = findings(rom, "BANK_SWITCH")
    assert finding.message == "code in ROM bank 2 maps bank 1 in its own place"
    assert (finding.location.function, finding.location.line) == ("switch_bank", 4)


def test_the_stack_names_the_variable_that_it_runs_into(rom):
    (finding,) = findings(rom, "RECURSE")
    assert re.fullmatch(
        r"the stack holds [\d,]+ bytes below 0xE000 and has run into `\w+` at 0xD...",
        finding.message,
    )
    assert (finding.frame, finding.location.function) == (11, "recurse")


@pytest.mark.parametrize(
    ("fault", "scene", "wanted"),
    [
        ("CROWD", 0, "line 31 has 11 objects"),
        ("CROWD_TALL", 0, "line 36 has 11 objects"),
        ("CROWD", 9, None),
        ("CROWD_OFF_SCREEN", 0, None),
        ("CROWD_UNDER_PANEL", 0, None),
    ],
)
def test_a_crowded_line_is_a_fault_when_an_object_is_lost_by_accident(
    rom, tmp_path, fault, scene, wanted
):
    swarm = {"ids": [9], "multiplex": True, "text": {}}
    rom = with_record(rom, tmp_path, "scenes", {"swarm": swarm})
    messages = [finding.message[:22] for finding in findings(rom, fault, scene=scene)]
    assert messages == ([wanted] if wanted else [])


def test_rejecting_noise_in_save_ram_may_take_any_time(rom):
    assert findings(rom, "CHECKED_SAVE") == []


@pytest.mark.parametrize(
    ("limits", "wanted"),
    [
        ({}, None),
        ({"dropped_frames": 1}, None),
        ({"dropped_frames": 0}, "a frame was dropped, past the budget of dropped_frames = 0"),
        ({"frame_percent": 80}, "past the budget of frame_percent = 80"),
    ],
)
def test_a_slow_frame_fails_only_past_a_budget(rom, tmp_path, limits, wanted):
    report = check(
        with_record(rom, tmp_path, "budget", limits), recording=planting(rom, "SLOW"), frames=20
    )
    (run,) = report.runs
    assert (run.dropped_frames, run.worst_frame, run.worst_frame_percent) == (1, 11, 100)
    assert [wanted in finding.message for finding in report.findings] == [True] * bool(wanted)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("COPY", "vram-access"),
        ("SMASH", "crash"),
        ("RECURSE", "stack"),
        ("RARE_READ", "uninitialised-ram"),
    ],
)
def test_the_same_is_found_without_symbols(rom, tmp_path, fault, kind):
    report = check(shutil.copy(rom, tmp_path), recording=planting(rom, fault), frames=12)
    first = report.findings[0]
    assert (first.kind, first.frame, first.location.function) == (kind, 11, None)


@pytest.mark.parametrize("fault", ["STORE", "ILLEGAL", "WILD_READ"])
def test_a_finding_has_a_screenshot_and_a_command_that_finds_it_again(rom, capsys, fault):
    (finding,) = findings(rom, fault)
    with Image.open(finding.screenshot) as picture:
        assert picture.size == (160, 144)
    assert main([*shlex.split(finding.reproduce)[1:], "--json"]) == 1
    (again,) = json.loads(capsys.readouterr().out)["findings"]
    assert (again["message"], again["frame"]) == (finding.message, finding.frame)


def test_the_worst_frame_is_one_that_the_player_sees(rom):
    with GameBoy(rom) as gb, Watch(gb) as watch:
        gb.step(10)
        gb.memory[0xFF47], gb.vars.fault = 0xFF, "SLOW"
        gb.step(5)
    assert watch.figures.dropped_frames == 1
    assert watch.figures.worst_frame_percent < 50


def test_a_watch_follows_a_test_through_calls_snapshots_and_power_cuts(rom, tmp_path):
    with GameBoy(rom) as gb:
        gb.step(5)
        watch = Watch(gb, folder=tmp_path)
        gb.step(5)
        start, depth = gb.snapshot(), watch.figures.stack_bytes
        assert gb.call("recurse", 4) == 10
        gb.step(5)
        assert watch.figures.stack_bytes < depth + 40
        gb.power_cycle()
        gb.step(20)
        gb.restore(start)
        gb.step(20)
        assert watch.findings == []
        gb.vars.fault = "COPY"
        with pytest.raises(HardwareFaultError, match=r"vram-access: .*(\n.*)*src/main.c"), watch:
            gb.step(2)
    assert main(shlex.split(watch.findings[0].reproduce)[1:]) == 1


def test_a_crash_under_a_watch_stops_the_test_at_once(rom, tmp_path):
    with GameBoy(rom) as gb:
        gb.step(5)
        gb.vars.fault = "NULL_CALL"
        with (
            pytest.raises(HardwareFaultError, match=r"crash: .*(\n.*)*screenshot: "),
            Watch(gb, folder=tmp_path),
        ):
            gb.step(100_000)
        assert gb.frame == 5


def test_the_command_builds_a_folder_and_reports_each_console(rom, capsys):
    backend = json.loads(rom.with_suffix(".debug.json").read_text())["backend"]
    assert main(["check", str(rom.parent.parent), "--frames", "20", "--backend", backend]) == 0
    dmg, cgb, verdict = capsys.readouterr().out.splitlines()
    assert re.fullmatch(
        r"dmg: 20 frames, stack \d+ bytes \([\d,]+ spare\), most objects on a line 10, "
        r"0 frames dropped, worst frame [\d.]+% \(frame \d+\)",
        dmg,
    )
    assert cgb.startswith("cgb: 20 frames")
    assert verdict.endswith("game.gb: passed")
