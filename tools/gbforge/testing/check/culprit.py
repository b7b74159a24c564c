"""Plays a recording again to find the code that used one address."""

import contextlib
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.testing.check.findings import Finding, Kind, Site
from gbforge.testing.check.instrument import Instrument
from gbforge.testing.check.locations import locate
from gbforge.testing.check.pointers import NEAR_THE_STACK
from gbforge.testing.check.replay import Stop, console_for, play_to
from gbforge.testing.recording import Recording


class _Deaf:
    def fault(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        pass

    def fatal(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        raise Stop


def blame_first_reader(finding: Finding, rom: Path, recording: Recording, address: int) -> None:
    _blame(finding, rom, recording, address, writer=False)


def blame_last_writer(finding: Finding, rom: Path, recording: Recording, address: int) -> None:
    _blame(finding, rom, recording, address, writer=True)


def _blame(finding: Finding, rom: Path, recording: Recording, address: int, writer: bool) -> None:
    with console_for(rom, recording) as gb:
        instrument = Instrument(gb, _Deaf(), thorough=True)

        def note(site: Site, _address: int) -> None:
            locate(finding, gb, site.place)
            if not writer:
                raise Stop

        table = instrument.accesses.writes if writer else instrument.accesses.reads
        table.claim(address, note)
        # The address may be a local variable's.
        table.wanted[sum(NEAR_THE_STACK) // 2] = True
        instrument.accesses.watch_the_stack()
        instrument.start()
        with contextlib.closing(instrument), contextlib.suppress(Stop, ForgeError):
            play_to(gb, recording, finding.frame or 0)
