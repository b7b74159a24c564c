"""The emulator inside the web page: Boytacean, pinned, fetched through npm and cached."""

import hashlib
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from gbforge.download import install_once
from gbforge.errors import ForgeError
from gbforge.progress import announce
from gbforge.resources import cache_folder

PACKAGE = "boytacean"
VERSION = "0.13.2"
SHA256 = "8d5826e22ac4496ef8dc95503ec82d2054d5452e620a70eb932dbc107c4a8bd3"
FILES = ("boytacean.js", "boytacean_bg.wasm", "LICENSE")
# The package also carries Nintendo's boot ROMs, which nobody may publish. The page boots with its
# free ones, so these parts of the pinned .wasm file are blanked.
NINTENDO_BOOT_ROMS = ((377195, 377689), (377698, 377702), (378212, 378468), (378477, 380269))
GET_NPM = "install Node.js, which brings npm (Debian: apt install npm; macOS: brew install node)"


@dataclass(frozen=True)
class Emulator:
    script: bytes
    wasm: bytes
    licence: str


def cached_folder() -> Path:
    return cache_folder("web", f"{PACKAGE}-{VERSION}")


def is_cached() -> bool:
    return all((cached_folder() / name).is_file() for name in FILES)


def _fetch(scratch: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise ForgeError("the web page's emulator comes through npm, which is missing", fix=GET_NPM)
    announce(f"Fetching {PACKAGE} {VERSION} through npm (once)")
    result = subprocess.run(
        [npm, "pack", "--ignore-scripts", "--fetch-retries=1", f"{PACKAGE}@{VERSION}"],
        cwd=scratch,
        capture_output=True,
        text=True,
        check=False,
    )
    archive = scratch / f"{PACKAGE}-{VERSION}.tgz"
    if result.returncode or not archive.is_file():
        raise ForgeError(
            f"npm could not fetch {PACKAGE} {VERSION}",
            notes=result.stderr.splitlines()[:3],
            fix="connect to the network and try again; it is needed only once",
        )
    if hashlib.sha256(archive.read_bytes()).hexdigest() != SHA256:
        raise ForgeError(
            f"{PACKAGE} {VERSION} does not have the expected SHA-256, {SHA256}",
            fix="check which registry npm is set to use: npm config get registry",
        )
    with tarfile.open(archive) as package:
        (scratch / "files").mkdir()
        for name in FILES:
            member = package.extractfile(f"package/{name}")
            assert member is not None
            (scratch / "files" / name).write_bytes(member.read())
    return scratch / "files"


def load_emulator() -> Emulator:
    install_once(cached_folder(), is_cached, _fetch)
    script, wasm, licence = ((cached_folder() / name).read_bytes() for name in FILES)
    blanked = bytearray(wasm)
    for start, end in NINTENDO_BOOT_ROMS:
        blanked[start:end] = bytes(end - start)
    return Emulator(script, bytes(blanked), licence.decode())
