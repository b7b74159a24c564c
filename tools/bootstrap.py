"""Creates .venv and installs gbforge into it, once. Usage: bootstrap.py [EXTRA ...]

This runs before any dependency exists, so it uses the standard library alone.
"""

import compileall
import fcntl
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (ROOT / ".python-version").read_text().strip()


def run(command: list[str], advice: str) -> None:
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(f"error: setting up {VENV} failed\n  fix: {advice}")


def install(extras: list[str]) -> None:
    # A stamp is written only after its step has finished, so an interrupted step runs again.
    # A virtual environment holds absolute paths, so one that was moved or copied is rebuilt. So is
    # one that another version of Python made.
    home = VENV / "gbforge-home"
    python = VENV / "bin" / "python"
    origin = bytes(ROOT) + b"\n%d.%d" % sys.version_info[:2]
    if not (python.exists() and home.exists() and home.read_bytes() == origin):
        print(f"Creating {VENV}", flush=True)
        shutil.rmtree(VENV, ignore_errors=True)
        run(
            [sys.executable, "-m", "venv", str(VENV)],
            "install Python's venv module (Debian and Ubuntu: apt install python3-venv)",
        )
        home.write_bytes(origin)

    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "setup.py"))
    digest = hashlib.sha256(recipe).hexdigest()[:16]
    stamps = [VENV / f"gbforge-{part}-{digest}" for part in ["package", *extras]]
    if all(stamp.exists() for stamp in stamps):
        return
    print("Installing gbforge and its Python packages", flush=True)
    target = f".[{','.join(extras)}]" if extras else "."
    run(
        [str(python), "-m", "pip", "install", "--disable-pip-version-check", "--editable", target],
        "pip needs the network this once; connect and run make again",
    )
    # pip does this for an ordinary install, but not for an editable one.
    compileall.compile_dir(ROOT / "tools" / "gbforge", quiet=1)
    for stamp in stamps:
        stamp.touch()


def main() -> None:
    if sys.version_info < tuple(map(int, OLDEST_PYTHON.split("."))):
        sys.exit(
            f"error: gbforge needs Python {OLDEST_PYTHON}, and this is {sys.version.split()[0]}\n"
            f"  fix: install it as python{OLDEST_PYTHON}, or run `make PYTHON=path/to/python ...`"
        )
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        install(sys.argv[1:])


if __name__ == "__main__":
    main()
