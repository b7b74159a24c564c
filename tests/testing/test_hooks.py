"""Hooks on the instruction sequences where PyBoy's breakpoints change a run."""

import pytest

from gbforge.debuginfo.flow import reachable
from gbforge.testing import GameBoy

START = 0x150
ENABLE_VBLANK = "3E01 E0FF"  # ld a, 1; ldh [IE], a


def rom_with(rig, folder, code, handler="0C D9"):
    """By default the VBlank handler is `inc c; reti`."""
    rom = bytearray(rig.read_bytes())
    for at, text in ((0x40, handler), (0x100, "C3 5001"), (START, ENABLE_VBLANK + code)):
        rom[at : at + len(bytes.fromhex(text))] = bytes.fromhex(text)
    (folder / "asm.gb").write_bytes(rom)
    return folder / "asm.gb"


@pytest.mark.parametrize(
    "code",
    [
        pytest.param("FB 76 00 04 18FA", id="ei, halt"),
        pytest.param("FB F3 04 18FB", id="ei, di"),
        pytest.param("FB 00 F3 04 18FA", id="ei, nop, di"),
        pytest.param("76 AF E00F 04 18F9", id="halt with interrupts off"),
        pytest.param("04 FB 18FE", id="jump to itself"),
    ],
)
def test_hooks_change_nothing(rig, tmp_path, code):
    def outcome(hooked):
        with GameBoy(rom_with(rig, tmp_path, code)) as gb:
            gb.registers.B = gb.registers.C = 0
            for address in reachable(gb.rom_bytes, [START]) if hooked else ():
                gb.hook(address, lambda: None)
            gb.step(5)
            return gb.registers.B, gb.registers.C, gb.registers.PC, gb.cycles

    assert outcome(hooked=True) == outcome(hooked=False)
    assert outcome(hooked=True)[0] > 0


def test_a_handler_that_runs_across_the_next_vector_is_left_whole(rig, tmp_path):
    # Seven times `inc d`, then `ld c, 0x77` with its operand at 0x48.
    with GameBoy(rom_with(rig, tmp_path, "FB 18FE", "14" * 7 + "0E77 D9")) as gb, gb.meter():
        gb.step(3)
        assert gb.registers.C == 0x77


def test_a_main_loop_that_polls_with_interrupts_off_has_not_hung(rig, tmp_path):
    # ldh a, [LY]; cp 144; jr nz, back; inc b; jr back
    with GameBoy(rom_with(rig, tmp_path, "F044 FE90 20FA 04 18F7")) as gb:
        gb.step(300)
        assert gb.frame == 300


def test_hooked_code_still_runs_when_the_game_copies_it_to_ram(rig, tmp_path):
    # Copy 5 bytes from 0x170 to 0xC000, call them there, and loop.
    copier = "217001 1100C0 0E05 2A 12 13 0D 20FA CD00C0 FB 18FE"
    routine = "0605 04 04 C9"  # ld b, 5; inc b; inc b; ret
    with GameBoy(rom_with(rig, tmp_path, copier + "00" * 8 + routine)) as gb:
        for address in (0x170, 0x173):
            gb.hook(address, lambda: None)
        gb.step(3)
        assert gb.registers.B == 7
