"""Installs a compiler into the user's cache."""

import functools
import platform
from collections.abc import Callable, Iterator
from pathlib import Path

from gbforge.download import install_once, unpack_pinned
from gbforge.errors import ForgeError
from gbforge.progress import announce
from gbforge.resources import cache_folder
from gbforge.toolchain import debian
from gbforge.toolchain.backends import Backend, Gbdk, Sdcc, probe

GBDK_RELEASE = "https://github.com/gbdk-2020/gbdk-2020/releases/download/4.5.0"
GBDK_ARCHIVES = {
    ("Linux", "x86_64"): (
        "gbdk-linux64.tar.gz",
        "d7857a5f6d135ee4c249043ca26aad9f2ec8ab5d4106d97720d404114f42605c",
    ),
    ("Linux", "aarch64"): (
        "gbdk-linux-arm64.tar.gz",
        "31eb2235f0fdb60163d0b1e9574a022098d6069cd56606a1daca4478a46e0439",
    ),
    ("Darwin", "x86_64"): (
        "gbdk-macos.tar.gz",
        "1aa549d12032d8f6509d11923bb28b1a453098f42597feb378e9a42541f8fd89",
    ),
    ("Darwin", "arm64"): (
        "gbdk-macos-arm64.tar.gz",
        "289ee60e46c5a2785a21e35533f84a5131ed4a063b21b0dbdedc9a10af15bf78",
    ),
}
GET_GBDK = (
    "unpack GBDK-2020 4.4 or newer from https://github.com/gbdk-2020/gbdk-2020/releases "
    "and set GBDK_HOME to its gbdk folder"
)
GET_SDCC = "put SDCC 4.5 or newer on PATH (Debian 13: apt install sdcc; macOS: brew install sdcc)"


def _unpack_gbdk(name: str, sha256: str, scratch: Path) -> Path:
    unpack_pinned(f"{GBDK_RELEASE}/{name}", sha256, scratch)
    return scratch / "gbdk"


def _routes() -> Iterator[tuple[type[Backend], Callable[[Path], Path]]]:
    for mirror in debian.mirrors():
        yield Sdcc, functools.partial(debian.unpack_sdcc, mirror, final_home=cached_home(Sdcc))
    if archive := GBDK_ARCHIVES.get((platform.system(), platform.machine())):
        yield Gbdk, functools.partial(_unpack_gbdk, *archive)


def cached_home(kind: type[Backend]) -> Path:
    return cache_folder("compilers", kind.name)


def _install(kind: type[Backend], fill: Callable[[Path], Path]) -> Backend:
    home = cached_home(kind)

    def working() -> Backend | None:
        backend = probe(kind, home)
        return backend if backend and backend.is_recent else None

    def announced_fill(scratch: Path) -> Path:
        announce(f"Installing {kind.name.upper()} into {home} (once)")
        return fill(scratch)

    install_once(home, lambda: working() is not None, announced_fill)
    if backend := working():
        return backend
    raise ForgeError(f"the {kind.name.upper()} unpacked into {home} does not run on this machine")


def install_compiler(kinds: list[type[Backend]], passed_over: list[str]) -> Backend:
    """Install one of `kinds`. `passed_over` says why the compilers found are not used."""
    reasons = list(passed_over)
    for kind, fill in _routes():
        if kind in kinds:
            try:
                return _install(kind, fill)
            except ForgeError as error:
                reasons.append(error.message)
    advice = [GET_GBDK if kind is Gbdk else GET_SDCC for kind in kinds]
    raise ForgeError(
        "there is no usable Game Boy C compiler, and none could be installed",
        notes=reasons,
        fix="connect to the network and try again, or " + ", or ".join(advice),
    )


def can_install() -> bool:
    return any(_routes())
