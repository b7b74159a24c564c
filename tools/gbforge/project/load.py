"""Reads and validates game.toml."""

import re
import tomllib
from pathlib import Path

from msgspec import Struct

from gbforge.errors import ForgeError
from gbforge.files import read_text
from gbforge.project.c_language import C_KEYWORDS, C_NAME, C_NAME_ADVICE
from gbforge.project.convert import BadValueError, convert
from gbforge.project.folder import MANIFEST_NAME
from gbforge.project.manifest import BuildSpec, Cartridge, Manifest
from gbforge.project.toml_lines import line_of

MAX_MANIFEST_BYTES = 2**20


class Game(Struct, frozen=True):
    folder: Path
    manifest: Manifest
    text: str

    def error(self, keys: tuple[str, ...], message: str, fix: str) -> ForgeError:
        """An error that points at `keys` in game.toml."""
        return _error_at(self.folder / MANIFEST_NAME, self.text, BadValueError(keys, message, fix))


def _error_at(path: Path, text: str, bad: BadValueError) -> ForgeError:
    line = line_of(text, bad.keys)
    excerpt = text.split("\n")[line - 1][:200] if line else None
    return ForgeError(bad.message, path=path, line=line, excerpt=excerpt, fix=bad.fix)


def _parse(path: Path, text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ForgeError("values are nested too deeply", path=path, fix="flatten them") from None
    except ValueError as error:
        cause = str(error).removesuffix(" (at end of document)")
        lines = text.split("\n")
        line, column = len(lines), 1
        if placed := re.fullmatch(r"(?s)(.*) \(at line (\d+), column (\d+)\)", cause):
            cause, line, column = placed[1], int(placed[2]), int(placed[3])
        raise ForgeError(
            f"this is not valid TOML: {cause[0].lower()}{cause[1:]}",
            path=path,
            line=line,
            column=column,
            excerpt=lines[line - 1][:200],
            fix='write key = "value" with straight quotes, each key once, and / in paths',
        ) from None


def _check_names(manifest: Manifest) -> None:
    # Generated files are named after assets, and some file systems ignore letter case.
    owners: dict[str, str] = {}
    for kind, name, _ in manifest.asset_sections():
        if other := owners.get(name.lower()):
            message = f"[{kind}.{name}] has the same name as {other}"
            raise BadValueError((kind, name), message, "rename one of them")
        owners[name.lower()] = f"[{kind}.{name}]"
    names: list[tuple[str, ...]] = [(kind, name) for kind, name, _ in manifest.asset_sections()]
    names += [("scenes", name) for name in manifest.scenes]
    names += [("build", "defines", name) for name in manifest.build.defines]
    for keys in names:
        if not C_NAME.match(keys[-1]):
            raise BadValueError(keys, f"'{keys[-1]}' cannot be a name", C_NAME_ADVICE)
    # Other assets' names reach C only as prefixes.
    arrays = [("mazes", name) for name in manifest.mazes]
    arrays += [("tables", name) for name, table in manifest.tables.items() if table.columns]
    for kind, name in arrays:
        if name in C_KEYWORDS:
            raise BadValueError((kind, name), f"'{name}' is a C keyword", "choose another name")


def _check_build(build: BuildSpec) -> None:
    for name, value in build.defines.items():
        if isinstance(value, str) and re.search(r"[\0\r\n]|\\\s*\Z", value):
            message = f"the macro {name} must fit on one line"
            raise BadValueError(("build", "defines", name), message, "move it to a header")
    for flag in build.flags:
        if flag.startswith(("-I", "-Wl", "-Wm", "-Wb")):
            raise BadValueError(
                ("build", "flags"),
                f"{flag} is not an option of the compiler proper",
                "list header folders in build.include and set the header in [cartridge]",
            )


def _check_cartridge(cartridge: Cartridge) -> None:
    most_ram = {"none": 0, "mbc1": 32}.get(cartridge.mapper, cartridge.save_ram)
    if cartridge.save_ram > most_ram:
        raise BadValueError(
            ("cartridge", "save_ram"),
            f"save_ram is {cartridge.save_ram} KiB, and mapper {cartridge.mapper} "
            f"allows {most_ram} KiB",
            'set mapper = "mbc5"',
        )


def load_game(folder: Path) -> Game:
    path = folder / MANIFEST_NAME
    text = read_text(path, MAX_MANIFEST_BYTES)
    try:
        manifest = convert(_parse(path, text), Manifest, (), folder)
        _check_names(manifest)
        _check_build(manifest.build)
        _check_cartridge(manifest.cartridge)
    except BadValueError as bad:
        raise _error_at(path, text, bad) from None
    return Game(folder, manifest, text)
