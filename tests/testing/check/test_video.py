"""Accesses while the LCD owns the memory: every form of instruction, wherever the code is."""

import re

import pytest

from gbforge.debuginfo.sm83 import OPCODES
from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from tests.gambatte import Gambatte, needs_gambatte
from tests.testing.check.roms import (
    IDLE,
    WAIT_FOR_DRAWING,
    WAIT_FOR_VBLANK,
    copy_to,
    kinds,
    watched,
    write_rom,
)

DRAWING, VBLANK = WAIT_FOR_DRAWING.format("wait"), WAIT_FOR_VBLANK.format("wait")
DOUBLE_SPEED = "ld a, 1; ldh [$FF4D], a; stop"
TARGETS = {"vram-access": 0x9800, "oam-access": 0xFE10, "palette-access": 0xFF69}


class Tally(Watch):
    """Keeps every fault, where a Watch keeps ten of a kind."""

    def __init__(self, gb):
        self.seen = []
        super().__init__(gb, thorough=True)

    def fault(self, kind, message, fix, place):
        self.seen.append((kind, message))


def tally(rom, model, frames):
    with GameBoy(rom, model) as gb, Tally(gb) as watch:
        gb.step(frames)
    return watch.seen


def every_access(address):
    """Each instruction that can reach `address`, as (its set-up, its text)."""
    for opcode in OPCODES:
        access = opcode.read or opcode.write
        if (
            access is None
            or opcode.flow != "next"
            or (access.pointer in ("c", "a8") and address < 0xFF00)
        ):
            continue
        text = re.sub("a8|a16", f"${address:04X}", opcode.text).replace("n8", "$00")
        if access.pointer == "sp":
            yield f"ld sp, {address + max(opcode.pushes, 0)}", text
        else:
            yield f"ld hl, {address}; ld b, h; ld c, l; ld d, h; ld e, l", text


@pytest.mark.parametrize("kind", TARGETS)
def test_every_load_and_store_is_seen_while_the_lcd_draws_and_not_in_vblank(tmp_path, kind):
    forms = list(every_access(TARGETS[kind]))
    assert len(forms) > 75
    for wait, frames, wanted in (
        (WAIT_FOR_DRAWING, 4, {text for _, text in forms}),
        (WAIT_FOR_VBLANK, len(forms) + 2, set()),
    ):
        code = [f"{ready}; {wait.format(f'w{n}')}; {text}" for n, (ready, text) in enumerate(forms)]
        rom = write_rom(tmp_path, f"{'; '.join(code)}; ld sp, $E000; {IDLE}", color=True)
        seen = tally(rom, "cgb", frames)
        assert {message.split("`")[1] for _, message in seen} == wanted
        assert {each for each, _ in seen} <= {kind}


def test_a_call_that_pushes_into_vram_is_seen(tmp_path):
    rom = write_rom(tmp_path, f"ld sp, $9802; {DRAWING}; call on; on: ld sp, $E000; {IDLE}")
    assert kinds(rom) == ["vram-access"]


def test_the_original_game_boy_has_no_palette_memory_to_lose(tmp_path):
    assert kinds(write_rom(tmp_path, f"{DRAWING}; ldh [$FF69], a; {IDLE}")) == []


def test_the_finding_says_what_was_lost_and_where(tmp_path):
    wait = "wait: ldh a, [$FF44]; cp a, 50; jr nz, wait"
    rom = write_rom(tmp_path, "jp $0200", {0x200: f"{wait}; {'nop;' * 30} ld [$9ABC], a; {IDLE}"})
    (finding,) = watched(rom).findings
    assert re.fullmatch(
        r"`ld \[\$9ABC\], a` writes VRAM at 0x9ABC while the LCD draws line 50 \(dot 1\d\d\); "
        "on hardware the write is lost",
        finding.message,
    )
    assert finding.location.address == "00:0224"


SAFE_THEN_UNSAFE = (
    f"ld hl, $9800; {VBLANK}; ld [hl+], a; {WAIT_FOR_DRAWING.format('on')}; ld [hl], a; ret"
)
HOMES = {
    "bank 3": lambda code: ("ld a, 3; ld [$2000], a; call $4000", {0x34000: code, 0x24000: "ret"}),
    "the second bank at one address": lambda code: (
        "ld b, 2; again: ld a, b; ld [$2000], a; call $4000; inc b; bit 2, b; jr z, again",
        {0x34000: code, 0x24000: "ret"},
    ),
    "a bank that another maps in its own place": lambda code: (
        "ld a, 2; ld [$2000], a; call $4000",
        {0x24000: "inc a; ld [$2000], a; ret", 0x34004: code},
    ),
    "jp hl": lambda code: ("ld hl, $1000; rst $20", {0x20: "jp hl", 0x1000: code}),
    "push and ret": lambda code: (
        "call $0F00",
        {0xF00: "ld de, $1000; push de; ret", 0x1000: code},
    ),
    "an interrupt": lambda code: (
        "ld a, 4; ldh [$FFFF], a; ldh [$FF0F], a; ei; nop; nop",
        {0x50: "jp $1000", 0x1000: code},
    ),
    "WRAM": lambda code: (f"{copy_to(0xC100, code)}; call $C100", {}),
    "echo RAM": lambda code: (f"{copy_to(0xC100, code)}; call $E100", {}),
    "HRAM": lambda code: (f"{copy_to(0xFF90, code)}; call $FF90", {}),
    "save RAM": lambda code: (f"ld a, 10; ld [0], a; {copy_to(0xA000, code)}; call $A000", {}),
    "rewritten RAM": lambda code: (
        f"{copy_to(0xC100, 'nop; ret')}; call $C100; {copy_to(0xC100, code)}; call $C100",
        {},
    ),
    "RAM after a call to ROM": lambda code: (
        f"{copy_to(0xC100, f'call $1000; {code}')}; call $C100",
        {0x1000: "ret"},
    ),
}


@pytest.mark.parametrize("thorough", [True, False])
@pytest.mark.parametrize("home", HOMES)
def test_code_is_followed_wherever_it_runs(tmp_path, home, thorough):
    main, more = HOMES[home](SAFE_THEN_UNSAFE)
    rom = write_rom(tmp_path, f"{main}; {IDLE}", more, banks=4, save_ram=True)
    (finding,) = watched(rom, thorough=thorough).findings
    assert "writes VRAM at 0x9801" in finding.message


@pytest.mark.parametrize("thorough", [True, False])
def test_a_copy_routine_that_has_long_been_harmless_is_still_caught(tmp_path, thorough):
    main = f"""ld a, 1; ldh [$FFFF], a; ei; ld b, 50
        again: ld hl, $C000; call $1000; halt; nop; dec b; jr nz, again
        {DRAWING}; ld hl, $9800; call $1000; {IDLE}"""
    fill = "ld c, 8; next: ld [hl+], a; dec c; jr nz, next; ret"
    assert kinds(write_rom(tmp_path, main, {0x1000: fill}), 60, thorough=thorough) == [
        "vram-access"
    ]


def test_a_pointer_that_walks_into_vram_is_caught(tmp_path):
    main = f"ld hl, $7000; next: ld a, [hl+]; bit 0, h; jr z, next; bit 7, h; jr z, next; {IDLE}"
    assert kinds(write_rom(tmp_path, main), 6) == ["vram-access"]


def test_anything_goes_with_the_lcd_off(tmp_path):
    main = f"""{VBLANK}; xor a, a; ldh [$FF40], a; ld hl, $8000; ld de, $FE00
        next: ld [hl+], a; ld [de], a; ldh [$FF69], a; bit 5, h; jr z, next; {IDLE}"""
    assert kinds(write_rom(tmp_path, main, color=True), 10, model="cgb") == []


def test_the_interrupt_for_line_0_comes_in_vblank(tmp_path):
    main = """xor a, a; ldh [$FF45], a; ld a, $40; ldh [$FF41], a; ld a, 2; ldh [$FFFF], a
        wait: xor a, a; ldh [$FF0F], a; ei; halt; nop; jr wait"""
    handler = f"ld hl, $9800; {'ld [hl+], a;' * 40} ret"
    assert kinds(write_rom(tmp_path, main, {0x48: "jp $1000", 0x1000: handler})) == []


@pytest.mark.parametrize(("then", "wanted"), [("nop;" * 30, []), (DRAWING, ["vram-access"])])
def test_a_wait_for_ly_0_ends_in_vblank(tmp_path, then, wanted):
    wait = f"{WAIT_FOR_VBLANK.format('first')}; top: ldh a, [$FF44]; or a, a; jr nz, top"
    assert kinds(write_rom(tmp_path, f"{wait}; {then}; ld [$9800], a; {IDLE}")) == wanted


def test_the_lcd_may_be_turned_off_only_in_vblank(tmp_path):
    forms = ["ldh [$FF40], a", "ld [$FF40], a", "ldh [c], a", "ld [bc], a", "ld [hl], c"]
    forms += ["ld [hl], $11", "res 7, [hl]", "srl [hl]", "swap [hl]", "dec [hl]"]
    ready = "ld hl, $FF40; ld bc, $FF40; ld [hl], $80"
    for wait, wanted in ((WAIT_FOR_DRAWING, forms), (WAIT_FOR_VBLANK, [])):
        code = [
            f"{ready}; {wait.format(f'w{n}')}; xor a, a; {text}" for n, text in enumerate(forms)
        ]
        seen = tally(write_rom(tmp_path, f"{'; '.join(code)}; {IDLE}"), "dmg", 40)
        assert [(kind, message.split("`")[1]) for kind, message in seen] == [
            ("lcd-off", each) for each in wanted
        ]


def test_other_changes_to_lcdc_may_come_at_any_time(tmp_path):
    main = f"ld hl, $FF40; {DRAWING}; res 1, [hl]; set 5, [hl]; ld [hl], $80; {IDLE}"
    assert kinds(write_rom(tmp_path, main)) == []


@pytest.mark.parametrize(
    ("wait", "length", "wanted"),
    [
        (VBLANK, 0x7F, []),
        (DRAWING, 0x80, []),
        (DRAWING, 0x00, ["vram-access"]),
        (VBLANK.replace("144", "150"), 0x7F, ["vram-access"]),
    ],
)
def test_a_general_dma_must_end_before_the_lcd_draws(tmp_path, wait, length, wanted):
    rom = write_rom(tmp_path, f"{wait}; ld a, {length}; ldh [$FF55], a; {IDLE}", color=True)
    assert kinds(rom, model="cgb") == wanted


def test_oam_dma_must_be_started_from_hram(tmp_path):
    dma = "ld a, $C0; ldh [$FF46], a; ld a, 40; on: dec a; jr nz, on; ret"
    in_hram = f"{copy_to(0xFF80, dma)}; {VBLANK}; call $FF80; {IDLE}"
    assert kinds(write_rom(tmp_path, in_hram)) == []
    assert kinds(write_rom(tmp_path, f"{VBLANK}; call $1000; {IDLE}", {0x1000: dma})) == ["crash"]


def sweep(folder, base, count, model, prelude, timed):
    """Writes to `base` + n, n cycles later in a line each time: which does each emulator lose?"""
    main = f"""{prelude}; {WAIT_FOR_VBLANK.format("off")}; xor a, a; ldh [$FF40], a
        ld hl, {base}; ld b, {count}; clear: ld [hl+], a; dec b; jr nz, clear
        ld a, $91; ldh [$FF40], a; ld a, $40; ldh [$FF41], a; ld a, 2; ldh [$FFFF], a
        {WAIT_FOR_VBLANK.format("on")}; ld de, {base}
        next: ld hl, last; ld a, l; sub a, e; ld l, a; ld a, h; sbc a, 0; ld h, a
        ld a, e; and a, 15; add a, a; add a, a; add a, a; add a, 8; ldh [$FF45], a
        xor a, a; ldh [$FF0F], a; halt; nop; inc a; jp hl; {"nop;" * count}
        last: {timed}; ld [de], a; inc e; ld a, e; cp a, {count}; jp nz, next
        {WAIT_FOR_VBLANK.format("done")}; xor a, a; ldh [$FF40], a; ld hl, {base}; ld de, $C000
        copy: ld a, [hl+]; ld [de], a; inc e; jr nz, copy; ld a, $91; ldh [$FF40], a; {IDLE}"""
    rom = write_rom(folder, main, color=model == "cgb")
    frames = count // 16 + 14
    with Gambatte(rom.read_bytes(), model) as strict:
        strict.step(frames)
        lost = {n for n in range(count) if not strict.wram[n]}
    seen = tally(rom, model, frames)
    return lost, {int(re.search("0x(....)", message)[1], 16) - base for _, message in seen}


@needs_gambatte
@pytest.mark.parametrize("base", [0x9800, 0xFE00])
@pytest.mark.parametrize(
    ("model", "prelude"),
    [("dmg", "nop"), ("dmg", "ld a, 7; ldh [$FF43], a"), ("cgb", "nop"), ("cgb", DOUBLE_SPEED)],
)
def test_across_a_line_only_writes_that_gambatte_loses_are_reported(tmp_path, base, model, prelude):
    lost, reported = sweep(tmp_path, base, 144, model, prelude, "nop")
    assert 40 < len(lost) < 130
    assert reported <= lost
    near_an_edge = {n for n in lost if not {n - 4, n + 4} <= lost}
    assert lost - reported <= near_an_edge


@needs_gambatte
@pytest.mark.parametrize(("poll", "safe"), [("ldh a, [$FF41]; and a, 2", 12), ("bit 1, [hl]", 14)])
def test_after_polling_stat_the_last_safe_cycle_is_gambatte_s(tmp_path, poll, safe):
    for delay in (safe, safe + 1):
        timed = f"{'nop;' * 95} ld hl, $FF41; poll: {poll}; jr nz, poll; ld a, 1; {'nop;' * delay}"
        lost, reported = sweep(tmp_path, 0x9800, 20, "dmg", "nop", timed)
        assert len(lost) == len(reported) == delay - safe
