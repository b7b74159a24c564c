"""The pytest plugin. Every pytest run imports this, so all else is imported when first needed."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from gbforge.testing.gameboy import GameBoy
    from gbforge.testing.session import Session

_SESSION: pytest.StashKey[Session] = pytest.StashKey()


def seed(text: str) -> int | None:
    """argparse shows this function's name when it refuses a value."""
    return None if text.lower() == "none" else int(text)


def pytest_addoption(parser: pytest.Parser) -> None:
    option = parser.getgroup("gbforge", "Game Boy tests").addoption
    option("--gb-rom", metavar="PATH", help="a ROM or game folder (default: nearest game.toml)")
    option("--gb-model", choices=["dmg", "cgb"], help="the console (default: dmg)")
    option("--gb-ram-seed", type=seed, default=1, metavar="N", help="RAM noise; none for zeros")
    option("--gb-update", action="store_true", help="write golden screenshots that differ")
    option("--gb-failures", metavar="DIR", help="for pictures and recordings of failed tests")
    option("--gb-cov", action="store_true", help="show which lines of C the tests ran")
    option("--gb-cov-lcov", metavar="FILE", help="also write the coverage in lcov's format")
    option(
        "--gb-cov-min",
        action="append",
        default=[],
        metavar="[DIR=]PERCENT",
        help="fail below this coverage, of DIR or of everything; may be repeated",
    )
    parser.addini("gb_rom", "the ROM or game folder that the gb fixture plays")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "gb(rom, out=, backend=, model=, ram_seed=, battery=): what the gb fixture plays",
    )
    chosen = config.option
    if chosen.gb_cov or chosen.gb_cov_lcov or chosen.gb_cov_min:
        from gbforge.testing.coverage_plugin import CoveragePlugin

        config.pluginmanager.register(CoveragePlugin(config))


def _session(config: pytest.Config) -> Session:
    if _SESSION not in config.stash:
        from gbforge.testing.session import Session

        config.stash[_SESSION] = Session(config)
    return config.stash[_SESSION]


def _active_session(config: pytest.Config) -> Session | None:
    """The session, once anything has imported GameBoy."""
    return _session(config) if "gbforge.testing.gameboy" in sys.modules else None


@pytest.fixture
def gb(request: pytest.FixtureRequest) -> Iterator[GameBoy]:
    """A freshly switched-on console with the game in it. See the `gb` marker."""
    with _session(request.config).open(request, getattr(request, "param", {})) as console:
        yield console


@pytest.fixture(scope="module")
def gb_module(request: pytest.FixtureRequest) -> Iterator[GameBoy]:
    """One console for a whole test file: for Hypothesis, and for making snapshots."""
    with _session(request.config).open(request, getattr(request, "param", {})) as console:
        yield console


@pytest.fixture
def gb_open(request: pytest.FixtureRequest) -> Iterator[Callable[..., GameBoy]]:
    """Opens more consoles: `gb_open(model="cgb")` takes what the `gb` marker takes."""
    opened = []

    def open_console(rom: Path | str | None = None, **choices: Any) -> GameBoy:
        choices |= {} if rom is None else {"rom": rom}
        opened.append(_session(request.config).open(request, choices))
        return opened[-1]

    yield open_console
    for console in opened:
        console.close()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if session := _active_session(item.config):
        session.begin(item)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    if session := _active_session(item.config):
        session.begin(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (session := _active_session(item.config)):
        report.sections += session.explain(item)
    return report
