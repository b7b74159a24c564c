"""Planted overflows of ROM and RAM, each beside the largest program that still fits."""

import pytest

from gbforge.budget.enforce import enforce, problems
from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.budget.support import measured, program
from tests.support import BACKENDS, write_game


def blob(name, size, area):
    return {f"src/{name}.s": f".area {area}\n_{name}::\n.ds {size}\n"}


def messages(report):
    return [fault.message for fault in problems(report)]


@pytest.mark.parametrize("backend", BACKENDS)
def test_wram_overflow_fails_the_build_and_leaves_no_rom(tmp_path, backend):
    game = write_game(tmp_path, {"src/main.c": program("static uint8_t big[9000];", "big[0] = 1;")})
    expected = (
        r"^WRAM: 9,\d+ bytes, 1,0\d\d over the limit of 8,192\n  largest: big 9,000 \(main.c\)"
    )
    with pytest.raises(ForgeError, match=expected):
        build(game, backend=backend)
    assert not list(tmp_path.glob("build/*.gb"))


def test_the_stack_may_touch_the_variables_but_not_enter_them(tmp_path):
    main = program("void deep(void) { volatile uint8_t a[300]; a[0] = 1; }", "deep();")
    wram = measured(tmp_path, main).memory["wram"]
    free = wram.limit - wram.used
    assert measured(tmp_path, main, files=blob("pad", free, "_DATA")).fits

    report = measured(tmp_path, main, files=blob("pad", free + 1, "_DATA"))
    assert report.memory["wram"].over == report.memory["stack"].over == 1
    assert "deepest chain: start-up 2 > main 2 > deep 300 > vblank_interrupt" in messages(report)[1]


@pytest.mark.parametrize(
    ("declarations", "manifest", "files", "expected"),
    [
        ("uint8_t __at(0xDFF0) top[8];", "", {}, "over the limit of 8\n  deepest chain"),
        ("uint8_t __at(0xDF00) top[300];", "", {}, "over the limit of 8,192\n  largest: top 300"),
        ("uint8_t a[99]; uint8_t __at(0xC0F0) b[2];", "", {}, "overlap by 2 bytes at 0xC0F0"),
        ("const uint8_t __at(0x200) table[] = {1, 2};", "", {}, "overlap by 2 bytes at 0x0200"),
        ("const uint8_t __at(0x134) name[] = {1, 2};", "", {}, "header overlap by 2 bytes"),
        ("uint8_t __at(0xFF8B) fast;", "", {}, "the OAM DMA routine overlap by 1 byte at 0xFF8B"),
        ("__sfr __at(0x90) fast;", "", {}, "'_current_bank' (crt0.s) overlap by 1 byte at 0xFF90"),
        ("uint8_t __at(0xFFF0) fast[20];", "", {}, "HRAM: 132 bytes, 5 over the limit of 127"),
        ("", "", blob("vast", 40000, "_DATA"), "over the limit of 8,192\n  largest: vast 40,000"),
        ("", "", blob("art", 33000, "_CODE"), "over the limit of 32,768\n  largest: art 33,000"),
        ("", "", blob("art", 16385, "_CODE_2"), "ROM bank 2: 16,385 bytes, 1 over the limit"),
        ("", "", blob("a", 16000, "_CODE") | blob("b", 1, "_CODE_1"), "ROM bank 0: 1"),
        ("", '[cartridge]\nmapper = "none"', blob("b", 1, "_CODE_2"), "ROM banks: 3 banks, 1 over"),
        ("", '[cartridge]\nmapper = "mbc1"', blob("b", 1, "_CODE_32"), "largest: bank 32: b 1"),
        ("", "", blob("score", 2, "_DATA_0"), "Save RAM bank 0: 2 bytes, 2 over the limit of 0"),
        ("", "[cartridge]\nsave_ram = 8", blob("s", 8200, "_DATA_0"), "8,200 bytes, 8 over"),
        ("", "[cartridge]\nsave_ram = 8", blob("s", 5, "_DATA_1"), "Save RAM bank 1: 5 bytes"),
    ],
)
def test_a_breach_is_named_once(tmp_path, declarations, manifest, files, expected):
    [message] = messages(measured(tmp_path, program(declarations), manifest, files))
    assert expected in message


def test_full_banks_aliases_and_fixed_code_in_bank_1_fit(tmp_path):
    files = blob("a", 16384, "_CODE_1") | blob("b", 16384, "_CODE_5") | blob("s", 8192, "_DATA_3")
    main = program("uint8_t __at(0xD000) bytes[4]; uint16_t __at(0xD000) words[2];")
    report = measured(tmp_path / "banked", main, "[cartridge]\nsave_ram = 32", files)
    assert messages(report) == []
    assert report.memory["rom_banks"].used == 6

    report = measured(tmp_path / "flat", program(), files=blob("a", 30000, "_CODE"))
    assert messages(report) == []
    assert report.memory["rom_bank_1"].used == report.memory["rom"].used - 16384


def test_the_fix_for_a_full_rom_is_to_use_banks(tmp_path):
    with pytest.raises(ForgeError) as error:
        enforce(measured(tmp_path, program(), files=blob("art", 70000, "_CODE")))
    assert "#pragma bank 255" in error.value.fix
    assert "[build] bank_assets = true" in error.value.fix
