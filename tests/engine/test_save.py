import binascii
import random
import struct
from itertools import pairwise

import pytest

from gbforge.debuginfo.sm83 import decode
from gbforge.errors import ForgeError
from gbforge.testing import GameBoy
from tests.support import build_game

DEFAULTS = b"default!"
SECOND_SLOT = 0x1000


def slot(sequence, version, data):
    """A record as docs/saves.md describes it."""
    body = struct.pack("<BBH", sequence, version, len(data)) + data
    return b"GF" + struct.pack("<H", binascii.crc_hqx(body, 0xFFFF)) + body


def battery(first=b"", second=b"", filler=b"\xff"):
    return first.ljust(SECOND_SLOT, filler) + second.ljust(SECOND_SLOT, filler)


def load(gb, size=8):
    data = bytearray(DEFAULTS)
    return gb.call("save_load", data, size), bytes(data)


@pytest.fixture
def load_from(dmg):
    def put_and_load(ram, size=8):
        dmg.memory[0] = 0x0A
        dmg.memory[0xA000:0xC000] = ram
        dmg.memory[0] = 0
        return load(dmg, size)

    return put_and_load


def test_a_record_survives_a_power_cycle_in_the_documented_format(dmg):
    assert dmg.call("save_store", b"one", 3, 7)
    assert dmg.call("save_store", b"second", 6, 8)
    dmg.power_cycle()
    assert dmg.battery.startswith(slot(0, 7, b"one"))
    assert dmg.battery[SECOND_SLOT:].startswith(slot(1, 8, b"second"))
    assert load(dmg) == (8, b"secondt!")
    assert dmg.pyboy.memory[0xA000] == 0xFF, "save RAM was left enabled"


def test_blank_and_random_ram_give_the_defaults(load_from):
    noise = [random.Random(seed).randbytes(0x2000) for seed in range(20)]
    marked = [battery(b"GF" + ram[:5] + b"\0" + ram[:300], b"GF" + ram[:99]) for ram in noise]
    for ram in [battery(), battery(filler=b"\0"), *noise, *marked]:
        assert load_from(ram) == (0, DEFAULTS)


def test_any_damaged_byte_falls_back_to_the_older_record(load_from):
    newer = slot(5, 1, b"newer...")
    for index in range(len(newer)):
        damaged = newer[:index] + bytes([newer[index] ^ 0x10]) + newer[index + 1 :]
        assert load_from(battery(slot(4, 1, b"older..."), damaged)) == (1, b"older...")


def test_the_sequence_number_wraps(load_from):
    old, new = slot(255, 1, b"old"), slot(0, 2, b"new")
    assert load_from(battery(old, new)) == load_from(battery(new, old)) == (2, b"newault!")


def test_a_longer_record_does_not_overrun_the_buffer(load_from):
    assert load_from(battery(slot(0, 3, b"x" * 4088)), size=4) == (3, b"xxxxult!")


@pytest.mark.parametrize(("size", "version"), [(4089, 1), (8, 0)])
def test_a_record_that_could_not_be_loaded_is_refused(dmg, size, version):
    before = dmg.battery
    assert not dmg.call("save_store", 0, size, version)
    assert dmg.battery == before


def test_saving_without_save_ram_stops_the_build(tmp_path):
    main = '#include <engine/save.h>\nvoid main(void) { save_store("x", 1, 1); }'
    with pytest.raises(ForgeError, match=r"raise `\[cartridge\] save_ram`"):
        build_game(tmp_path, {"src/main.c": main})


def store_instructions(gb, rom):
    """Every instruction of save_store and memcpy that writes memory."""
    for routine in gb.debug.routines:
        address = routine.start
        while "save_store" in routine.name or "memcpy" in routine.name:
            instruction = decode(rom, address, address)
            if instruction.opcode.write:
                yield address
            address += instruction.opcode.length
            if address >= routine.end:
                break


@pytest.mark.parametrize("earlier_saves", [0, 1, 2, 3])
def test_power_lost_after_any_instruction_leaves_the_old_record_or_the_new(
    engine_rom, load_from, earlier_saves
):
    with GameBoy(engine_rom, ram_seed=earlier_saves) as gb:
        for number in range(earlier_saves):
            gb.call("save_store", b"record %d" % number, 8, 1)
        old, states = load(gb), {gb.battery: None}
        hooks = [
            gb.hook(address, lambda: states.setdefault(gb.battery))
            for address in store_instructions(gb, engine_rom.read_bytes())
        ]
        gb.call("save_store", b"newest!!", 8, 2)
        for hook in hooks:
            hook.remove()
        states.setdefault(gb.battery)
    ordered = list(states)
    for before, after in pairwise(ordered):
        assert sum(a != b for a, b in zip(before, after, strict=True)) == 1
    assert [load_from(ram) for ram in ordered] == [old] * (len(ordered) - 1) + [(2, b"newest!!")]
