from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.testing import GameBoy
from gbforge.toolchain.banks import pack
from tests.support import BACKENDS, IDLE_MAIN, build_game

# Over half a bank each, so no two share one. The inner call is to a BANKED function of the same
# file, whose bank number the assembler fills in rather than the linker.
BANK_SOURCE = """\
#pragma bank {pragma}
#include <gb/gb.h>
BANKREF(text{n})
const uint8_t text{n}[] = {{{n}, 255 - {n}}};
void padding{n}(void) __naked {{ __asm__(".ds 9000"); }}
uint16_t inner{n}(uint8_t x) BANKED {{ return x + 256u * text{n}[0]; }}
uint16_t outer{n}(uint8_t x) BANKED {{ return inner{n}(x) + 1; }}
"""


def many_banks(last):
    numbers = range(1, last + 1)
    files = {
        f"src/bank{n}.c": BANK_SOURCE.format(n=n, pragma=n if n % 5 == 0 else 255) for n in numbers
    }
    declarations = "".join(
        f"BANKREF_EXTERN(text{n})\nextern const uint8_t text{n}[];\n"
        f"uint16_t outer{n}(uint8_t) BANKED;\n"
        f"static void visit{n}(void) {{ read({n}, BANK(text{n}), text{n}); "
        f"results[{n}] = outer{n}(7); }}\n"
        for n in numbers
    )
    files["src/main.c"] = f"""\
#include <gb/gb.h>
uint8_t banks[{last + 1}], bytes[{last + 1}], done;
uint16_t results[{last + 1}];
static void read(uint8_t n, uint8_t bank, const uint8_t *text) {{
    SWITCH_ROM(bank);
    banks[n] = bank;
    bytes[n] = text[1];
}}
{declarations}
void main(void) {{
    {" ".join(f"visit{n}();" for n in numbers)}
    done = 42;
    for (;;) vsync();
}}
"""
    return files


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("mapper", "last", "size"), [("mbc5", 63, 2**20), ("mbc1", 31, 2**19)])
def test_a_full_cartridge_reads_and_calls_into_every_bank(tmp_path, mapper, last, size, backend):
    rom = build_game(tmp_path, many_banks(last), f'[cartridge]\nmapper = "{mapper}"', backend)
    assert rom.stat().st_size == size
    numbers = list(range(1, last + 1))
    with GameBoy(rom) as gb:
        gb.run_until(lambda: gb.vars.done == 42, max_frames=200)
        banks = list(gb.vars.banks)
        assert sorted(banks[1:]) == numbers
        assert banks[5::5] == numbers[4::5]
        assert list(gb.vars.bytes)[1:] == [255 - n for n in numbers]
        assert list(gb.vars.results)[1:] == [256 * n + 8 for n in numbers]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_files_name_can_choose_its_banks(tmp_path, backend):
    files = {"src/main.c": IDLE_MAIN, "src/a.ba1.bo2.c": "char kept; const char text[] = {1};"}
    rom = build_game(tmp_path, files, "[cartridge]\nsave_ram = 32", backend)
    assert {"01:A000 _kept", "02:4000 _text"} <= set(
        rom.with_suffix(".sym").read_text().split("\n")
    )


@given(
    st.lists(st.integers(0, 0x4000), max_size=40),
    st.dictionaries(st.integers(1, 9), st.integers(0, 0x4000)),
)
def test_packing_never_overfills_a_bank_nor_leaves_two_half_empty(sizes, used):
    named = {f"m{index}": size for index, size in enumerate(sizes)}
    filled = Counter(used)
    banks = pack(named, used)
    for name, size in named.items():
        filled[banks[name]] += size
    assert all(1 <= bank < 255 and size <= 0x4000 for bank, size in filled.items())
    assert sum(filled[bank] <= 0x2000 for bank in set(banks.values()) - set(used)) <= 1
