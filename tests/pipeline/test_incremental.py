"""An incremental build equals a clean one, whatever happened to the sources or to a build."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.support import run_gbforge, write_game

MAIN = """\
#include <gb/gb.h>
#include "assets/art.h"
#include "config.h"
uint8_t value = VALUE + EXTRA;
void main(void) { set_bkg_data(0, art_TILE_COUNT, art_tiles); for (;;) vsync(); }
"""


def manifest(extra, flags=""):
    return (
        f'[build]\ninclude = ["include"]\ndefines = {{ EXTRA = {extra} }}\nflags = [{flags}]\n'
        '[tiles.art]\nfile = "art.png"\n'
    )


def picture(rng):
    size = (8 * rng.randint(1, 3), 8)
    return Image.frombytes("L", size, bytes(rng.choices((0, 85, 170, 255), k=size[0] * 8)))


def module(rng):
    body = f"return a * VALUE + {rng.randrange(99)};"
    return f'#include "config.h"\nint f{rng.getrandbits(30)}(int a) {{ {body} }}\n'


def small_game(folder, rng):
    files = {
        "src/main.c": MAIN,
        "include/config.h": '#include "value.h"\n',
        "include/value.h": "#define VALUE 1\n",
        "art.png": picture(rng),
    }
    return write_game(folder, files | {f"src/{n}.c": module(rng) for n in "ab"}, manifest(0))


def edit(game, rng):
    modules = sorted(set(game.glob("src/**/*.c")) - {game / "src/main.c"})
    somewhere = game / rng.choice(["src", "src/more"]) / f"{rng.choice('abc')}.c"
    somewhere.parent.mkdir(exist_ok=True)
    header = f"#define VALUE {rng.randrange(2, 9)}\n"

    def swap_in_an_older_file():
        (game / "older").write_text(header)
        os.utime(game / "older", (0, 0))
        (game / "older").replace(game / "include/value.h")

    rng.choice(
        [
            lambda: somewhere.write_text(module(rng)),
            lambda: modules and rng.choice(modules).unlink(),
            lambda: modules and rng.choice(modules).replace(somewhere),
            lambda: modules and rng.choice(modules).write_text("not C"),
            lambda: (game / "src/config.h").write_text(header),
            lambda: (game / "src/config.h").unlink(missing_ok=True),
            swap_in_an_older_file,
            lambda: picture(rng).save(game / "art.png"),
            lambda: write_game(
                game, {}, manifest(rng.randrange(9), rng.choice(["", '"--no-peep"']))
            ),
        ]
    )()


def outcome(game, out):
    try:
        rom = build(game, out).rom
    except ForgeError:
        return (out / "game.gb").exists()
    return [rom.with_suffix(suffix).read_bytes() for suffix in (".gb", ".sym", ".cdb")]


def sources(game):
    return {path: path.read_bytes() for path in game.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_renames_and_deletions(tmp_path, seed):
    rng = random.Random(seed)
    game = small_game(tmp_path / "game", rng)
    for step in range(10):
        assert outcome(game, tmp_path / "kept") == outcome(game, tmp_path / f"clean{step}")
        for broken in (path for path in game.rglob("*.c") if path.read_text() == "not C"):
            broken.write_text(module(rng))
        edit(game, rng)


def start_build(game, out):
    command = [sys.executable, "-m", "gbforge", "build", game, "--out", out]
    environment = os.environ | {"TMPDIR": str(game.parent)}
    return subprocess.Popen(
        command, stdout=subprocess.DEVNULL, start_new_session=True, env=environment
    )


def test_after_builds_that_were_killed(tmp_path):
    rng = random.Random(1)
    game, out = small_game(tmp_path / "game", rng), tmp_path / "out"
    began = time.monotonic()
    assert start_build(game, out).wait() == 0
    duration = time.monotonic() - began
    for step in range(4):
        before = (out / "game.gb").read_bytes()
        picture(rng).save(game / "art.png")
        (game / "include/value.h").write_text(f"#define VALUE {step + 2}\n")
        untouched, clean = sources(game), outcome(game, tmp_path / f"clean{step}")
        process = start_build(game, out)
        time.sleep(duration * rng.uniform(0.3, 1))
        os.killpg(process.pid, rng.choice([signal.SIGKILL, signal.SIGINT]))
        process.wait()
        assert [rom.read_bytes() for rom in out.glob("*.gb")] in ([], [before], [clean[0]])
        assert outcome(game, out) == clean
        assert sources(game) == untouched


def test_after_builds_that_ran_at_once(tmp_path):
    game = small_game(tmp_path / "game", random.Random(2))
    processes = [start_build(game, tmp_path / "out") for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert build(game, tmp_path / "out").was_current
    assert outcome(game, tmp_path / "out") == outcome(game, tmp_path / "clean")


def test_after_the_builds_own_files_were_damaged(tmp_path):
    game, out = small_game(tmp_path / "game", random.Random(3)), tmp_path / "out"
    good = outcome(game, out)
    for path in out.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert outcome(game, out) == good


def in_mount_namespace(options, folder, script):
    """Runs `script` where `folder` is a small file system of its own."""
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f'mount -t tmpfs -o {options} none "$0"'
    if (
        not shutil.which("unshare")
        or subprocess.run([*command, mount, folder], check=False).returncode
    ):
        pytest.skip("needs mount namespaces")
    return subprocess.run(
        [*command, f"{mount} && {script}", folder, sys.executable],
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [("ro", "Read-only"), ("size=8k", "No space left"), ("size=100k", "No space left")],
)
def test_after_the_output_folder_was_full_or_read_only(tmp_path, options, cause):
    game, out = small_game(tmp_path / "game", random.Random(4)), tmp_path / "out"
    out.mkdir()
    untouched = sources(game)
    run = '"$1" -m gbforge build "$0/../game" --out "$0" >/dev/null'
    result = in_mount_namespace(
        options,
        out,
        f'{run}; echo $? "$0"/*.gb; '
        f'mount -o remount,rw,size=9m "$0" && {run} && cp "$0/game.gb" "$0/.."',
    )
    assert result.stdout.split() == ["1", f"{out}/*.gb"]
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert (tmp_path / "game.gb").read_bytes() == outcome(game, tmp_path / "clean")[0]
    assert sources(game) == untouched


def test_an_output_folder_that_cannot_exist_is_a_plain_error(tmp_path):
    game = small_game(tmp_path, random.Random(5))
    result = run_gbforge("build", game, "--out", game / "art.png/out")
    assert result.returncode == 1
    assert "cannot write the file: Not a directory" in result.stderr
