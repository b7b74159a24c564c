"""Watching a program changes nothing that it does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.debuginfo.sm83 import OPCODES, decode
from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from gbforge.testing.check.pointers import reaches
from tests.testing.check.roms import IDLE, copy_to, write_rom

TIMER_ON = "ld a, $F0; ldh [$FF06], a; ldh [$FF05], a; ld a, 5; ldh [$FF07], a; ldh [$FFFF], a; ei"
COUNT_TICKS = "push af; push hl; ld hl, $C001; inc [hl]; pop hl; pop af; reti"
EVERY_JUMP = """again: ld hl, $C000; inc [hl]; ld a, [hl]; and a, 1; jr z, a1; nop
    a1: jp nz, a2; nop
    a2: call z, sub; call sub; rst $08; call $1000; di; ei; ld hl, a3; jp hl; nop; a3: jr again
    sub: ret nz; set 0, b; ret"""
SUM_OF_ROM = f"""{TIMER_ON}; ld bc, 0; ld hl, 0; next: ld a, [hl+]; add a, c; rlca; ld c, a
    bit 1, h; jr z, next; ld a, [next]; ld b, a; {IDLE}"""

PROGRAMS = {
    "in WRAM": (f"{copy_to(0xC100, EVERY_JUMP)}; {TIMER_ON}; jp $C100", {}),
    "in HRAM": (f"{copy_to(0xFF80, EVERY_JUMP)}; {TIMER_ON}; jp $FF80", {}),
    "in RAM under an interrupt in RAM": (
        f"{copy_to(0xC100, EVERY_JUMP)}; {copy_to(0xC200, COUNT_TICKS)}; {TIMER_ON}; jp $C100",
        {0x50: "jp $C200"},
    ),
    "data after a call": (
        f"call $1100; db 5A; ld [$C000], a; {IDLE}",
        {0x1100: "pop hl; ld a, [hl+]; jp hl"},
    ),
    "a handler across the next vector": (
        IDLE,
        {0x40: f"{'nop;' * 7} ld a, $42; ld [$C000], a; reti", 0x50: "nop"},
    ),
}


def state(gb):
    cpu = gb.registers
    return gb.cycles, cpu.A, cpu.F, cpu.B, cpu.C, cpu.HL, cpu.SP, gb.memory[0xC000:0xC002]


@pytest.mark.parametrize("thorough", [True, False])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_watched_run_is_the_same_to_the_cycle(tmp_path, name, thorough):
    main, more = PROGRAMS[name]
    rom = write_rom(tmp_path, main, {0x08: "ret", 0x50: COUNT_TICKS, 0x1000: "ret", **more})
    with GameBoy(rom) as gb:
        gb.step(3)
        wanted = state(gb)
        gb.step(2)
        later = state(gb)
    with GameBoy(rom) as gb:
        with Watch(gb, thorough=thorough):
            gb.step(3)
            assert state(gb) == wanted
        gb.step(2)
        assert state(gb) == later


@pytest.mark.parametrize("thorough", [True, False])
def test_a_program_that_reads_its_own_code_sees_no_hook(tmp_path, thorough):
    rom = write_rom(tmp_path, SUM_OF_ROM, {0x50: COUNT_TICKS})
    image, total = rom.read_bytes(), 0
    for byte in image[:0x200]:
        total = (total + byte) % 256 * 257 >> 7 & 0xFF
    with GameBoy(rom) as gb, Watch(gb, thorough=thorough):
        gb.step(3)
        assert (0x2A, total) == (gb.registers.B, gb.registers.C)


STRAIGHT = [
    code
    for code, opcode in enumerate(OPCODES)
    if opcode.flow == "next" and opcode.changes and not opcode.write and "sp" not in opcode.text
    and not opcode.pushes
]  # fmt: skip
ARITHMETIC = [
    code for code in STRAIGHT if OPCODES[code].text.startswith(("ld", "ad", "inc", "dec"))
]
EDGES = st.sampled_from([0, 1, 0x7F, 0x80, 0xFE, 0xFF])
INSTRUCTION = st.tuples(st.sampled_from(ARITHMETIC) | st.sampled_from(STRAIGHT), EDGES, EDGES)


@pytest.fixture(scope="module")
def bare_cpu(tmp_path_factory):
    with GameBoy(write_rom(tmp_path_factory.mktemp("cpu"), IDLE)) as gb:
        yield gb


@given(st.lists(INSTRUCTION, min_size=5, max_size=30), st.binary(min_size=6, max_size=6))
def test_a_pointer_is_always_within_its_proven_range(bare_cpu, program, start):
    gb, cpu = bare_cpu, bare_cpu.registers
    known = b"\x21\xff\x7f\x01\x00\xff\x16\x00\x3e\xfe"
    code = known + b"".join(
        bytes([0xCB, each & 0xFF] if each > 0xFF else [each, low, high][: OPCODES[each].length])
        for each, low, high in program
    )
    instructions, offset = [], 0
    while offset < len(code):
        instructions.append(decode(code, offset, 0xC000 + offset))
        offset += instructions[-1].opcode.length
    gb.memory[0xC000 : 0xC002 + len(code)] = code + b"\x18\xfe"
    cpu.A, cpu.B, cpu.C, cpu.D, cpu.E, cpu.F = *start[:5], start[5] & 0xF0
    cpu.PC = 0xC000
    gb.step()
    for opcode, value in ((0x0A, cpu.B << 8 | cpu.C), (0x1A, cpu.D << 8 | cpu.E), (0x7E, cpu.HL)):
        *_, reach = reaches([*instructions, decode(bytes([opcode]), 0, 0)])
        assert reach.read[0] <= value <= reach.read[1]
