import json
import re

import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from tests.support import BACKENDS, IDLE_MAIN, build_game, write_game

GENERATOR = """\
from gbforge.assets.model import Asset
from helper import scaled

def generate(context):
    numbers = (context.folder / "numbers.txt").read_text().split()
    yield Asset("squares", [scaled(int(number)) for number in numbers])
"""
GENERATED_GAME = {
    "generate.py": GENERATOR,
    "helper.py": "def scaled(n):\n    return n * n\n",
    "numbers.txt": "2 3 4",
    "src/squares.c.j2": "const char squares[] = {\n{{ assets.squares.data | c_bytes }}\n};\n",
    "src/main.c": IDLE_MAIN,
}
WITH_GENERATOR = '[build]\ngenerator = "generate.py"\n'


def constant(rom, name, size):
    address = re.search(rf"^00:(\w+) _{name}$", rom.with_suffix(".sym").read_text(), re.M)[1]
    return rom.read_bytes()[int(address, 16) :][:size]


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_same_inputs_give_the_same_rom_in_any_folder(tmp_path, backend):
    files = {
        "src/main.c": IDLE_MAIN + '#include "a.h"\nconst char here[] = __FILE__ __DATE__ __TIME__;',
        "my headers/a.h": "const char there[] = __FILE__;",
    }
    manifest = '[build]\ninclude = ["my headers"]'
    plain = build_game(tmp_path / "a", files, manifest, backend)
    game = write_game(tmp_path / 'mon jeu d\'été $(x) `y`; "z"', files, manifest)
    awkward = build(game, tmp_path / "out put", backend).rom
    for suffix in (".gb", ".sym", ".cdb"):
        assert plain.with_suffix(suffix).read_bytes() == awkward.with_suffix(suffix).read_bytes()


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_existing_projects_folders_macros_and_flags_are_used(tmp_path, backend):
    text = "a, b; $(c) `d` 'e'"
    files = {
        "game/code/main.c": IDLE_MAIN
        + "#include <shared.h>\nconst char words[] = WORDS;\nconst char sign = (char)200 > 0;\n"
        + "const char numbers[] = {LIVES, DEBUG, SHARED, FROM_FLAG};\n",
        "game/code/blob.s": '\t.area _CODE\n_blob::\n\t.incbin "res/blob.bin"\n',
        "game/res/blob.bin": b"\x01\x02\x03",
        "game/game.toml": 'name = "game"\n[build]\nsources = ["code", "../lib/one file.c"]\n'
        'include = ["../include"]\nflags = ["-Wf-DFROM_FLAG=9", "--opt-code-size"]\n'
        f"defines = {{ LIVES = 3, DEBUG = true, WORDS = '''\"{text}\"''' }}",
        "include/shared.h": "#define SHARED 7\n",
        "lib/one file.c": "const char library = 5;\n",
        "lib/unlisted.c": "#error not listed\n",
    }
    rom = build(write_game(tmp_path, files) / "game", backend=backend).rom
    (command,) = (
        c
        for c in json.loads(rom.with_name("compile_commands.json").read_text())
        if "main" in c["file"]
    )
    assert {f"-I{tmp_path}/include", "-DLIVES=3"} <= set(command["arguments"])
    assert constant(rom, "words", len(text)) == text.encode()
    assert constant(rom, "numbers", 4) == bytes([3, 1, 7, 9])
    assert constant(rom, "sign", 1) == b"\0", "char is signed, as it is under lcc"
    assert constant(rom, "library", 1) == b"\5"
    assert constant(rom, "blob", 3) == b"\1\2\3"
    (tmp_path / "game/res/blob.bin").write_bytes(b"\x09\x08\x07")
    assert constant(build(tmp_path / "game", backend=backend).rom, "blob", 3) == b"\x09\x08\x07"


def test_files_that_share_a_name_keep_their_own_statics(tmp_path):
    source = '#include "../both.h"\nstatic int count = {0};\n'
    source += "int get{0}(void) {{ return twice(count++); }}\n"
    files = {f"src/{n}/util.c": source.format(n) for n in (1, 2)}
    files["src/both.h"] = "static int twice(int n) { return 2 * n; }\n"
    with GameBoy(build_game(tmp_path, files | {"src/main.c": IDLE_MAIN})) as gb:
        gb.step(5)
        assert (gb.call("get1"), gb.call("get2")) == (2, 4)
    symbols = (tmp_path / "build/game.sym").read_text()
    assert re.fullmatch(r"([0-9A-F]{2}:[0-9A-F]{4} \S+\n)+", symbols)
    assert re.findall(r"\S+_count", symbols) == ["util._count", "util_2._count"]


def test_a_generator_is_run_again_when_anything_that_it_reads_changes(tmp_path):
    rom = build_game(tmp_path, GENERATED_GAME, WITH_GENERATOR)
    assert constant(rom, "squares", 3) == bytes([4, 9, 16])
    assert build(tmp_path).was_current
    (tmp_path / "numbers.txt").write_text("5 6 7")
    assert constant(build(tmp_path).rom, "squares", 3) == bytes([25, 36, 49])
    (tmp_path / "helper.py").write_text("def scaled(n):\n    return n + n\n")
    assert constant(build(tmp_path).rom, "squares", 3) == bytes([10, 12, 14])
    assert not (tmp_path / "__pycache__").exists()


def test_a_generators_exception_points_at_its_line(tmp_path):
    with pytest.raises(ForgeError, match="ValueError: invalid literal") as caught:
        build_game(tmp_path, GENERATED_GAME | {"numbers.txt": "two"}, WITH_GENERATOR)
    assert (caught.value.path, caught.value.line) == (tmp_path / "generate.py", 6)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("src/main.c", "oops"),
        ("src/main.c", IDLE_MAIN + "char too_much[9000];"),
        ("game.toml", "name = "),
    ],
)
def test_a_failed_build_leaves_no_rom(tmp_path, name, content):
    build_game(tmp_path, {"src/main.c": IDLE_MAIN})
    (tmp_path / name).write_text(content)
    with pytest.raises(ForgeError):
        build(tmp_path)
    assert [path.name for path in tmp_path.glob("build/game.*")] == ["game.build"]


def test_a_damaged_or_deleted_output_is_made_again(tmp_path):
    rom = build_game(tmp_path, {"src/main.c": IDLE_MAIN})
    good = rom.read_bytes()
    rom.write_bytes(bytes(len(good)))
    assert build(tmp_path).rom.read_bytes() == good
    rom.with_suffix(".sym").unlink()
    assert build(tmp_path).rom.with_suffix(".sym").exists()


@pytest.mark.parametrize("backend", BACKENDS)
def test_assets_find_banks_of_their_own(tmp_path, backend):
    numbers = range(6)
    pictures = {
        n: Image.effect_noise((128, 120), 90).point(lambda v: v // 64 * 85) for n in numbers
    }
    files = {f"{n}.png": picture for n, picture in pictures.items()}
    files["src/main.c"] = (
        "".join(f'#include "assets/art{n}.h"\n' for n in numbers)
        + "void show(uint8_t n) {\n"
        + "".join(
            f"if (n == {n}) {{ SWITCH_ROM(BANK(art{n})); "
            f"set_sprite_data(0, 240, art{n}_tiles); }}\n"
            for n in numbers
        )
        + "}\n"
        + IDLE_MAIN
    )
    manifest = "[build]\nbank_assets = true\n"
    manifest += "".join(f'[tiles.art{n}]\nfile = "{n}.png"\n' for n in numbers) + "bank = 3\n"
    rom = build_game(tmp_path, files, manifest, backend)
    homes = re.findall(r"^(\w+):\w+ _art\d_tiles$", rom.with_suffix(".sym").read_text(), re.M)
    assert homes == ["01"] * 4 + ["02", "03"]
    with GameBoy(rom) as gb:
        gb.step(5)
        for n, picture in pictures.items():
            gb.call("show", n)
            low, high = gb.memory[0x8000], gb.memory[0x8001]
            row = [(low >> 7 - x & 1) + 2 * (high >> 7 - x & 1) for x in range(8)]
            assert row == [3 - picture.getpixel((x, 0)) // 85 for x in range(8)]
