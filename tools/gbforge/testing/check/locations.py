"""Names a place in the program, and the calls that led there."""

from collections.abc import Hashable, Iterator
from itertools import chain, islice

from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.symbols import format_address
from gbforge.errors import display_path
from gbforge.testing.check.findings import Finding, Location
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.whereabouts import MAX_CALLERS, running_code, stacked_calls

_AREA_BYTES = 32


def locate(finding: Finding, gb: GameBoy, place: int) -> None:
    """Say in `finding` that it happened at `place`, under the calls that are on the stack now."""
    finding.location = _location(gb.debug, place)
    finding.callers = [_location(gb.debug, call) for call in _calls(gb, place)]


def cause_of(gb: GameBoy, place: int) -> Hashable:
    """What a programmer would mend: the nearest line of C, else the routine, else the area."""
    for each in chain([place], _calls(gb, place)):
        if line := gb.debug.line_at(each):
            return line.file, line.line
    routine = gb.debug.function_at(place)
    return (routine.start, next(_calls(gb, place), None)) if routine else place // _AREA_BYTES


def _calls(gb: GameBoy, place: int) -> Iterator[int]:
    calls = stacked_calls(gb.emulator, gb.debug, place, running_code(gb.emulator)[1])
    return islice((call for call, _ in calls if call != place), MAX_CALLERS)


def _location(info: DebugInfo, place: int) -> Location:
    function, line = info.function_at(place), info.line_at(place)
    if function is None or line is None:
        return Location(format_address(place), function.name if function else None)
    path = info.source_path(line.file)
    file = display_path(path) if path else line.file
    return Location(format_address(place), function.name, file, line.line)
