"""Damaged headers, and files that are no ROM."""

import json
import os
import random
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.cli import main
from gbforge.errors import ForgeError
from gbforge.testing.cartridge import models_of
from gbforge.testing.check import check
from gbforge.testing.check.header import header_faults
from tests.testing.check.roms import IDLE, make_rom, with_checksums

GOOD = make_rom(IDLE)


def changed(address, value, rom=GOOD):
    return rom[:address] + bytes([value]) + rom[address + 1 :]


@pytest.mark.parametrize(
    ("rom", "wanted"),
    [
        (GOOD, []),
        (with_checksums(changed(0x133, 0)), ["the logo has 0x00 at 0x0133 in place of 0x3E"]),
        (changed(0x14D, 0), ["header checksum at 0x014D is 0x00 and should be 0xE7", "global"]),
        (changed(0x7000, 0), ["the global checksum at 0x014E"]),
        (with_checksums(changed(0x147, 4)), ["the cartridge type at 0x0147 is 0x04"]),
        (with_checksums(changed(0x148, 1)), ["declares 65,536 bytes and the file has 32,768"]),
        (with_checksums(changed(0x148, 9)), ["the ROM size at 0x0148 is 0x09"]),
        (with_checksums(changed(0x149, 7)), ["the RAM size at 0x0149 is 0x07"]),
        (with_checksums(changed(0x147, 0, make_rom(IDLE, banks=4))), ["without a mapper"]),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_each_fault_in_a_header_is_named(rom, wanted):
    for finding, part in zip(header_faults(rom), wanted, strict=True):
        assert part in finding.message


def test_the_header_chooses_the_consoles():
    chosen = [models_of(changed(0x143, flag)) for flag in (0, 0x41, 0x80, 0xC0)]
    assert chosen == [("dmg",), ("dmg",), ("dmg", "cgb"), ("cgb",)]


@pytest.mark.parametrize(("address", "runs"), [(0x104, 1), (0x14D, 0)])
def test_a_bad_header_fails_the_command(tmp_path, capsys, address, runs):
    (tmp_path / "bad.gb").write_bytes(changed(address, 0))
    assert main(["check", str(tmp_path / "bad.gb"), "--frames", "3", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["passed"], len(report["runs"])) == (False, runs)
    assert {finding["kind"] for finding in report["findings"]} == {"header"}


def test_a_short_file_is_refused(tmp_path):
    (tmp_path / "notes.gb").write_text("hello")
    with pytest.raises(ForgeError, match="5 bytes, too short for a cartridge header"):
        check(tmp_path / "notes.gb")


@pytest.mark.parametrize("frames", ["0", "-1", "ten", "99999999999"])
def test_a_senseless_frame_count_is_wrong_usage(frames):
    with pytest.raises(SystemExit, match="2"):
        main(["check", f"--frames={frames}"])


@pytest.mark.parametrize(("seed", "banks"), [(0, 2), (1, 4)])
def test_a_rom_of_noise_gets_a_finding(tmp_path, seed, banks):
    header = make_rom(IDLE, banks=banks)[0x100:0x150]
    noise = random.Random(seed).randbytes(banks * 0x4000)
    path = tmp_path / "noise.gb"
    path.write_bytes(with_checksums(noise[:0x100] + header + noise[0x150:]))
    assert check(path, frames=5).findings


@given(st.binary(min_size=0x1C, max_size=0x1C))
def test_any_header_is_judged(fields):
    rom = GOOD[:0x134] + fields + GOOD[0x150:]
    assert all(finding.kind == "header" for finding in header_faults(rom))
    assert not any("checksum" in each.message for each in header_faults(with_checksums(rom)))


def test_a_rom_that_passes_in_a_read_only_folder_leaves_nothing_behind(tmp_path, monkeypatch):
    (tmp_path / "good.gb").write_bytes(GOOD)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert check(tmp_path / "good.gb", frames=2).passed
    assert [path.name for path in tmp_path.iterdir()] == ["good.gb"]


def test_a_recording_of_no_frames_does_not_pass(tmp_path):
    (tmp_path / "good.gb").write_bytes(GOOD)
    (tmp_path / "none.gbrec").write_text("0 start")
    with pytest.raises(ForgeError, match="there are 0 frames to check"):
        check(tmp_path / "good.gb", recording=tmp_path / "none.gbrec")
