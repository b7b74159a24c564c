import pytest

from gbforge.debuginfo.sm83 import OPCODES, PREFIX, Access, decode

ILLEGAL = {0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD}


def test_exactly_the_unused_opcodes_are_illegal():
    assert {code for code, it in enumerate(OPCODES) if it.flow == "illegal"} == ILLEGAL | {PREFIX}


@pytest.mark.parametrize(
    ("data", "text", "target", "pushes"),
    [
        ("18fe", "jr $4000", 0x4000, 0),
        ("2005", "jr nz, $4007", 0x4007, 0),
        ("dc3412", "call c, $1234", 0x1234, 2),
        ("e7", "rst $20", 0x20, 2),
        ("d9", "reti", None, -2),
        ("e8f6", "add sp, -10", None, 10),
        ("f805", "ld hl, sp+5", None, 0),
        ("3b", "dec sp", None, 1),
        ("e040", "ldh [$FF40], a", None, 0),
        ("3ee8", "ld a, $E8", None, 0),
        ("cbfe", "set 7, [hl]", None, 0),
        ("c3", "jp $FFFF", 0xFFFF, 0),
    ],
)
def test_decoding(data, text, target, pushes):
    instruction = decode(bytes.fromhex(data), 0, 0x4000)
    assert (str(instruction), instruction.target, instruction.pushes) == (text, target, pushes)


def test_a_change_in_place_reads_and_then_writes():
    opcode = decode(b"\xcb\xc6", 0, 0).opcode
    assert (opcode.cycles, opcode.read, opcode.write) == (4, Access("hl", 2), Access("hl", 3))
