"""Chooses the modules of a program: all of the game's, and whatever they need of the rest."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from gbforge.errors import ForgeError, display_path, suggest
from gbforge.resources import rom_source
from gbforge.toolchain.backends import LINKER_SYMBOLS, Backend, Gbdk
from gbforge.toolchain.diagnostics import needs_gbdk
from gbforge.toolchain.objects import Archive, parse_object
from gbforge.toolchain.units import Compiled, symbol_form, unique_name

_AREA_SYMBOL = re.compile(r"[sl]__\w+")


def _c_name(symbol: str) -> str:
    return symbol.removeprefix("_")


def _first_use(module: Compiled, name: str) -> tuple[int | None, str | None]:
    lines = module.unit.source.read_text(errors="replace").split("\n") if module.unit else []
    uses = [
        (n, line) for n, line in enumerate(lines, 1) if re.search(rf"\b_?{re.escape(name)}\b", line)
    ]
    # An indented line is a use inside a function rather than a declaration.
    return next((use for use in uses if use[1][:1].isspace()), uses[0] if uses else (None, None))


def _undefined(missing: dict[str, Compiled], known: list[str], backend: Backend) -> ForgeError:
    symbol, user = next(iter(missing.items()))
    if "_main" in missing:
        return ForgeError(
            "the game has no function main", fix="define `void main(void)` in a .c file"
        )
    name = _c_name(symbol)
    fix = "define it in one of the game's .c files"
    if symbol.startswith("b_") and symbol[1:] not in missing:
        name = symbol[2:]
        fix = "it is declared BANKED, so its definition must be BANKED too"
    elif symbol.startswith("___bank_"):
        name = symbol.removeprefix("___bank_")
        fix = f"BANK({name}) needs BANKREF({name}) in the file that defines it"
    elif "did you" in (near := suggest(name, [_c_name(other) for other in known])):
        fix = f"{fix}, or {near}"
    path = user.unit.source if user.unit else None
    line, excerpt = _first_use(user, name)
    others = [_c_name(other) for other in missing if other != symbol]
    return needs_gbdk([_c_name(each) for each in missing], backend, path, line) or ForgeError(
        f"'{name}' is used but never defined",
        path=path,
        line=line,
        excerpt=excerpt,
        notes=[f"also undefined: {', '.join(others[:20])}"] if others else (),
        fix=fix,
    )


def _doubled(symbol: str, first: Compiled, second: Compiled) -> ForgeError:
    own, other = sorted((first, second), key=lambda module: module.origin != "game")
    where = display_path(other.unit.source) if other.unit else "the compiler's library"
    return ForgeError(
        f"'{_c_name(symbol)}' is defined both here and in {where}",
        path=own.unit.source if own.unit else None,
        fix="rename one, make one static, or keep only an `extern` declaration in the header",
    )


def _check_replacements(
    chosen: Sequence[Compiled], definers: Mapping[str, Compiled], offered: Mapping[str, Compiled]
) -> None:
    """A game that shares a name with the engine by chance must not have the engine use it."""
    engine_folder = f"{rom_source('engine')}/"
    used = {name for module in chosen if module.origin == "engine" for name in module.object.needed}
    for symbol in sorted(used & offered.keys()):
        own = definers[symbol]
        replaces = (own.origin, offered[symbol].origin) == ("game", "engine")
        if replaces and own.unit and own.unit.is_c:
            headers = (Path(path) for path in own.headers if path.startswith(engine_folder))
            name = _c_name(symbol)
            if not any(re.search(rf"\b{name}\b", header.read_text()) for header in headers):
                raise ForgeError(
                    f"the engine has its own '{name}', and would use this one in its place",
                    path=own.unit.source,
                    fix="rename it or make it static; to replace the engine's, include its header",
                )


def resolve(
    required: Sequence[Compiled], optional: Sequence[Compiled], backend: Backend
) -> list[Compiled]:
    """The modules to link, start-up code first. Earlier `optional` modules win over later ones."""
    names = {module.name.lower() for module in (*required, *optional)}
    chosen = list(required)
    if isinstance(backend, Gbdk):
        startup = parse_object(backend.startup.read_text("latin-1"))
        chosen.insert(0, Compiled(unique_name("library_crt0", names), "library", startup))
    offered = {symbol: module for module in reversed(optional) for symbol in module.object.defined}
    archives = [Archive(path) for path in backend.libraries()]
    definers: dict[str, Compiled] = {}
    missing: dict[str, Compiled] = {}

    def define(module: Compiled) -> None:
        for symbol, (section, value) in module.object.defined.items():
            other = definers.setdefault(symbol, module)
            # Many modules may agree on a plain number, such as a register's address.
            if other is not module and (
                section is not None or other.object.defined[symbol] != (None, value)
            ):
                raise _doubled(symbol, other, module)

    def supplier(symbol: str) -> Compiled | None:
        if symbol in offered:
            return offered[symbol]
        for archive in archives:
            if member := archive.member_defining(symbol):
                name = unique_name(f"library_{symbol_form(symbol).strip('_')}", names)
                return Compiled(name, "library", member)
        return None

    for module in chosen:
        define(module)
    for module in chosen:  # Grows as suppliers are found.
        for symbol in sorted(module.object.needed):
            if symbol in definers or symbol in LINKER_SYMBOLS or _AREA_SYMBOL.fullmatch(symbol):
                continue
            if found := supplier(symbol):
                chosen.append(found)
                define(found)
            else:
                missing.setdefault(symbol, module)
    if missing:
        raise _undefined(missing, [*definers, *offered], backend)
    _check_replacements(chosen, definers, offered)
    return chosen
