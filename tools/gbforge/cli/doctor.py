"""gbforge doctor"""

import argparse
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import version


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Installs nothing. Exits with 1 only if a build cannot work as things are."


def _compiler_lines() -> Iterator[tuple[str, str]]:
    from gbforge.toolchain.discover import KINDS, candidates
    from gbforge.toolchain.install import GET_GBDK, GET_SDCC, can_install

    settled = has_gbdk = False
    for candidate in candidates(KINDS):
        if candidate.problem and candidate.found_by == "GBDK_HOME":
            yield "broken", f"{candidate.problem}\nUnset GBDK_HOME, or {GET_GBDK}."
            settled = True
        elif candidate.problem:
            yield "skipped", candidate.problem
        elif candidate.backend:
            where = f"{candidate.backend.describe()} in {candidate.home} ({candidate.found_by})"
            yield ("also" if settled else "used"), where
            settled = True
            has_gbdk |= candidate.backend.name == "gbdk"
    if not settled and can_install():
        yield "missing", "The first build installs one into gbforge's cache, without root."
    elif not settled:
        yield "broken", f"None can be installed on this system.\nEither {GET_SDCC}, or {GET_GBDK}."
    elif not has_gbdk:
        yield "optional", f"For all of GBDK's library, {GET_GBDK}."


def _emulator_lines() -> Iterator[tuple[str, str]]:
    from gbforge.player.window import display_problem
    from gbforge.web import emulator

    yield "used", f"PyBoy {version('pyboy')} for tests, check, profile and run"
    if problem := display_problem():
        yield "missing", f"A window for `gbforge run`: {problem}"
    web = f"{emulator.PACKAGE} {emulator.VERSION} for `gbforge web`"
    if emulator.is_cached():
        yield "used", web
    elif shutil.which("npm"):
        yield "missing", f"{web}. Its first run fetches it through npm."
    else:
        yield "missing", f"{web}. To fetch it, {emulator.GET_NPM}."


def run(args: argparse.Namespace) -> int:
    from gbforge.resources import cache_folder, rom_source

    print(f"gbforge {version('gbforge')} on Python {sys.version.split()[0]}")
    print(f"Cache: {cache_folder()} (GBFORGE_CACHE moves it)")
    print(f"Engine headers: {rom_source('engine', 'include', 'engine')}")
    broken = False
    for heading, lines in (("Compiler", _compiler_lines()), ("Emulators", _emulator_lines())):
        print(heading)
        for status, text in lines:
            print(f"  {status:<9}" + text.replace("\n", "\n" + " " * 11))
            broken |= status == "broken"
    return int(broken)
