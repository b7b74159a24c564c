"""Follows docs/tutorial.md with gbforge installed from a wheel, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support import ROOT

STEP = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|(?P<verb>Write|Add to) `(?P<file>[^`]+)`:\n\n```\w+\n(?P<text>.*?)```"
    r"|In `(?P<edited>[^`]+)`, replace `(?P<old>[^`]+)` with `(?P<new>[^`]+)`",
    re.DOTALL,
)


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install_wheel(folder):
    """Returns the new environment's bin folder."""
    source, environment = folder / "source", folder / "gb"
    for name in ("tools", "rom_src", "assets"):
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("build", "__pycache__")
        )
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = (sys.executable, "-m", "pip")
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, source)
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    install = (*pip, "--python", environment / "bin/python", "install", *folder.glob("*.whl"))
    if os.environ.get("CI"):
        run(*install, "--no-compile")
    else:
        # Borrowing the dependencies saves a download. CI proves that the wheel names them all.
        run(*install, "--no-deps")
        site = next(environment.glob("lib/*/site-packages"))
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        (environment / "bin/pytest").write_text('#!/bin/sh\nexec python -m pytest "$@"\n')
        (environment / "bin/pytest").chmod(0o755)
    return environment / "bin"


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_the_tutorial_works_from_a_wheel_in_a_folder_with_spaces_and_accents(tmp_path):
    here = tmp_path / "mes jeux d'été"
    here.mkdir()
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    environment["PATH"] = f"{install_wheel(here)}{os.pathsep}{os.environ['PATH']}"
    where = "from gbforge.resources import *; print(rom_source(), game_assets(), files('gbforge'))"
    assert run("sh", "-c", f'python -c "{where}"', cwd=here, env=environment).count(str(here)) == 3

    output = ""
    for step in STEP.finditer((ROOT / "docs/tutorial.md").read_text()):
        if step["file"]:
            with (here / step["file"]).open("w" if step["verb"] == "Write" else "a") as file:
                file.write(step["text"])
        elif step["edited"]:
            text = (here / step["edited"]).read_text()
            assert text.count(step["old"]) == 1
            (here / step["edited"]).write_text(text.replace(step["old"], step["new"]))
        for command in (step["commands"] or "").splitlines():
            if command.startswith("cd "):
                here /= command.removeprefix("cd ")
            else:
                output += run("sh", "-c", command, cwd=here, env=environment)
    assert re.search(r"test_snail.py \.", output)
    assert (here / "build/garden.html").is_file()
    run(
        "sh", "-c", "gbforge doctor && gbforge new ../copy --from deeper", cwd=here, env=environment
    )
    assert list(here.glob("../copy/assets/**/*.png"))
