"""Crashes, illegal opcodes, hangs and the stack, in ROMs without symbols."""

from pathlib import Path

import pytest

from gbforge.debuginfo.sm83 import OPCODES
from gbforge.testing import GameBoy
from gbforge.testing.check import HardwareFaultError, Watch
from gbforge.testing.settings import settings
from tests.testing.check.conftest import HANG_FRAMES
from tests.testing.check.roms import IDLE, WAIT_FOR_VBLANK, copy_to, kinds, watched, write_rom

ILLEGAL = [code for code in range(256) if OPCODES[code].flow == "illegal" and code != 0xCB]
VBLANK_ON = "ld a, 1; ldh [$FFFF], a; ei; nop"
TEN_FRAMES = f"{VBLANK_ON}; ld b, 10; frame: halt; nop; dec b; jr nz, frame"
DRAW = f"{WAIT_FOR_VBLANK.format('draw')}; ld [$9800], a"
PAUSE = "ld a, 0; pause: dec a; jr nz, pause"


def test_each_illegal_opcode_is_reported_where_and_when_it_runs(tmp_path):
    assert len(ILLEGAL) == 11
    places = {0x200 + 2 * code: f"nop; db {code:02X}" for code in ILLEGAL}
    rom = write_rom(tmp_path, f"{TEN_FRAMES}; jp hl", places)
    for code in ILLEGAL:
        with GameBoy(rom, render=True) as gb:
            gb.registers.HL = 0x200 + 2 * code
            with pytest.raises(HardwareFaultError) as caught, Watch(gb, folder=tmp_path):
                gb.step(20)
            (finding,) = caught.value.findings
            assert (finding.kind, finding.frame) == ("illegal-opcode", gb.frame + 1)
            assert gb.frame >= 10
        assert f"the illegal opcode 0x{code:02X} at 00:{0x201 + 2 * code:04X}" in finding.message


@pytest.mark.parametrize(
    ("main", "more", "kind"),
    [
        ("ld a, 2; ld [$2000], a; call $4000", {0x24000: "db DD"}, "illegal-opcode"),
        (f"{copy_to(0xC000, 'nop; db E4')}; jp $C000", {}, "illegal-opcode"),
        (f"{copy_to(0xFF80, 'nop; db DB')}; jp $FF80", {}, "illegal-opcode"),
        ("xor a, a; ld [$2000], a; jp $5000", {0x1000: "db FC"}, "illegal-opcode"),
        ("nop", {}, "crash"),
        ("ld hl, 0; jp hl", {}, "crash"),
        ("ld de, $2345; push de; ret", {}, "crash"),
        ("call $4000", {0x24000: "ret"}, "crash"),
        ("jp $FE00", {}, "crash"),
        ("jp $A000", {}, "crash"),
        ("jp $1000", {0x1000: "db " + "00" * 2000}, "crash"),
        ("jp $1000", {0x38: "stuck: jr stuck"}, "crash"),
    ],
)
def test_running_astray_is_a_crash(tmp_path, main, more, kind):
    assert kinds(write_rom(tmp_path, main, more, banks=4)) == [kind]


@pytest.mark.parametrize(
    ("main", "more"),
    [
        ("xor a, a; jr z, on; db D3; on: nop", {}),
        ("xor a, a; call nz, $1000", {}),
        ("rst $38; nop", {0x38: "ret"}),
        ("call $1000; db D3 E4", {0x1000: "pop hl; inc hl; inc hl; jp hl"}),
        ("call $1000; db D3", {0x1000: "pop hl; inc hl; push hl; ret"}),
        ("jp $3FFE", {0x3FFE: "nop; nop", 0x14000: IDLE}),
        ("ld a, $D3; ld hl, $DBDB", {}),
    ],
)
def test_bytes_that_never_run_are_no_crash(tmp_path, main, more):
    assert kinds(write_rom(tmp_path, f"{main}; {IDLE}", more)) == []


@pytest.mark.parametrize("thorough", [True, False])
@pytest.mark.parametrize(
    ("main", "advice"),
    [
        ("stuck: jr stuck", "VBlank interrupt is off"),
        (f"{VBLANK_ON}; stuck: jr stuck", "what the loop waits for"),
        (f"{DRAW}; {TEN_FRAMES}; stuck: jr stuck", "what the loop waits for"),
        ("halt; nop", "VBlank interrupt is off"),
        (f"{TEN_FRAMES}; di; stuck: halt; {PAUSE}; jr stuck", "interrupts are disabled"),
        (f"{WAIT_FOR_VBLANK.format('w')}; xor a, a; ldh [$FF40], a; {IDLE}", "the LCD is off"),
        (f"{VBLANK_ON}; stuck: ldh a, [$FF44]; cp a, 200; jr nz, stuck", "what the loop waits for"),
        (
            f"{VBLANK_ON}; ld a, $80; ldh [$FF02], a; stuck: ldh a, [$FF02]; add a, a; jr c, stuck",
            "loop",
        ),
    ],
)
def test_a_hang_is_reported_with_its_likely_cause(tmp_path, main, advice, thorough):
    (finding,) = watched(write_rom(tmp_path, main), HANG_FRAMES + 20, thorough=thorough).findings
    assert finding.kind == "hang"
    assert advice in finding.fix


@pytest.mark.parametrize("thorough", [True, False])
@pytest.mark.parametrize(
    ("main", "vblank"),
    [
        (IDLE, "reti"),
        (f"{DRAW}; {VBLANK_ON}; end: jr end", "reti"),
        (f"{VBLANK_ON}; end: jr end", "ld hl, $FF43; inc [hl]; reti"),
        ("ld a, 1; ldh [$FFFF], a; on: xor a, a; ldh [$FF0F], a; halt; nop; jr on", "reti"),
        ("ld a, 16; ldh [$FFFF], a; xor a, a; ldh [$FF0F], a; halt; nop", "reti"),
        (f"{WAIT_FOR_VBLANK.format('on')}; jr on", "reti"),
        ("on: ldh [$FF00], a; ld b, 0; rest: dec b; jr nz, rest; jr on", "reti"),
        (
            f"{VBLANK_ON}; on: ldh a, [$FF90]; inc a; jr nz, on; ldh [$FF90], a; jr on",
            "push af; ld a, $FF; ldh [$FF90], a; pop af; reti",
        ),
    ],
)
def test_waiting_is_no_hang(tmp_path, main, vblank, thorough):
    rom = write_rom(tmp_path, main, {0x40: vblank})
    assert kinds(rom, HANG_FRAMES + 20, thorough=thorough) == []


def test_a_vblank_handler_that_draws_does_not_hide_a_stuck_game_loop(tmp_path):
    drawing = {0x40: "ld [$9800], a; reti"}
    for main, wanted in ((TEN_FRAMES, ["hang"]), (VBLANK_ON, [])):
        rom = write_rom(tmp_path, f"{main}; stuck: nop; jr stuck", drawing)
        assert kinds(rom, HANG_FRAMES + 20) == wanted


def test_an_interrupt_without_a_handler_is_named(tmp_path):
    rom = write_rom(tmp_path, "ld a, 4; ldh [$FFFF], a; ldh [$FF0F], a; ei; nop; on: jr on")
    (finding,) = watched(rom).findings
    assert finding.message.endswith("at 00:0050, the timer interrupt's vector")


def test_a_loop_that_gets_somewhere_has_longer(tmp_path):
    rom = write_rom(tmp_path, f"ld de, 0; on: {PAUSE}; dec de; jr on")
    assert kinds(rom, HANG_FRAMES + 20) == []
    assert kinds(rom, 2 * HANG_FRAMES + 20) == ["hang"]


@pytest.mark.parametrize(
    ("code", "depth"),
    [
        ("ret", 2),
        ("push bc; push de; pop de; pop bc; ret", 6),
        ("add sp, -100; add sp, 100; ret", 102),
        ("xor a, a; call z, on; on: ret", 4),
        ("xor a, a; call nz, on; on: ret", 2),
        ("dec sp; call on; inc sp; on: ret", 5),
        ("ld hl, -500; add hl, sp; ld sp, hl; ld hl, 500; add hl, sp; ld sp, hl; ret", 502),
        (f"push bc; {VBLANK_ON}; halt; nop; pop bc; ret", 6),
    ],
)
def test_the_high_water_mark_is_exact(tmp_path, code, depth):
    watch = watched(write_rom(tmp_path, f"call $1000; {IDLE}", {0x1000: code}))
    assert (watch.findings, watch.figures.stack_bytes) == ([], depth)


RECURSE = {0x1000: "dec b; ret z; call $1000; ret"}


@pytest.mark.parametrize(
    ("main", "fault"),
    [
        ("ld a, [$DF00]; ld b, 127; call $1000", None),
        ("ld a, [$DF00]; ld b, 128; call $1000", "has run into a variable at 0xDF00"),
        ("ld b, 200; call $1000; ld a, [$DF00]", "reads 0xDF00"),
        ("ld b, 200; call $1000; ld hl, $DF00; jr on; on: ld a, [hl]", "reads 0xDF00"),
        ("ld sp, $FFFE; ld b, 100; call $1000", "has run out of RAM at 0xFF80"),
        ("again: call again", "has run out of RAM at 0xC000"),
        (
            "ld a, [$C010]; ld b, 1; call $1000; ld sp, $C020; db " + "C5" * 16 + "; ld sp, $E000",
            None,
        ),
    ],
)
def test_the_stack_must_keep_off_variables_and_within_ram(tmp_path, main, fault):
    findings = watched(write_rom(tmp_path, f"{main}; {IDLE}", RECURSE)).findings
    assert [(each.kind, fault in each.message) for each in findings] == [("stack", True)] * bool(
        fault
    )


def test_a_watch_leaves_its_evidence_with_the_test_s_or_else_beside_the_rom(tmp_path, monkeypatch):
    def folder():
        with GameBoy(rom) as gb, pytest.raises(HardwareFaultError) as caught, Watch(gb):
            gb.step()
        return Path(caught.value.findings[0].screenshot).absolute().parent

    rom = write_rom(tmp_path, "db D3")
    assert settings.failure_stem.name.startswith("test_a_watch_leaves")
    monkeypatch.setattr(settings, "failure_stem", tmp_path / "failures/test.1")
    assert folder() == tmp_path / "failures/test.1.check"
    monkeypatch.setattr(settings, "failure_stem", None)
    assert folder() == tmp_path / "game.check"
