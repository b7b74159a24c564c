"""A profile as files: JSON, speedscope's format, and a page."""

import json
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from gbforge.testing.profile.results import IDLE, Cost, Profile, Routine, Span
from gbforge.testing.profile.terminal import chart_bars, describe_peak, headline

_CHART_BARS = 480
_PALETTE_SIZE = 6


def as_json(profile: Profile) -> str:
    worst = [
        {name: getattr(peak, name) for name in ("first", "last", "busy", "dropped")}
        | {"functions": [_own_and_inclusive(cost) for cost in peak.costs]}
        for peak in profile.worst
    ]
    return json.dumps(
        {
            "frame_cycles": profile.frame_cycles,
            "functions": [cost._asdict() for cost in profile.costs],
            "worst_frames": worst,
            "frames": [frame._asdict() for frame in profile.frames],
        }
    )


def _own_and_inclusive(cost: Cost) -> dict[str, object]:
    return {name: value for name, value in cost._asdict().items() if name != "calls"}


def as_speedscope(profile: Profile, name: str) -> str:
    """The whole run without its idle time, then each of the worst frames in time order."""
    indices: dict[Routine, int] = {}

    def sampled(title: str, spans: list[Span]) -> dict[str, object]:
        return {
            "type": "sampled",
            "name": title,
            "unit": "none",
            "startValue": 0,
            "endValue": sum(cycles for _, cycles in spans),
            "samples": [
                [indices.setdefault(routine, len(indices)) for routine in node.path]
                for node, _ in spans
            ],
            "weights": [cycles for _, cycles in spans],
        }

    busy = sorted((span for span in profile.cycles.items() if span[0] is not IDLE), key=_path)
    profiles = [sampled(f"{name}: M-cycles of all {len(profile.frames):,} frames", busy)]
    profiles += [sampled(describe_peak(peak, profile), peak.spans) for peak in profile.worst]
    return json.dumps(
        {
            "$schema": "https://www.speedscope.app/file-format-schema.json",
            "name": name,
            "exporter": "gbforge",
            "shared": {"frames": [_speedscope_frame(routine) for routine in indices]},
            "profiles": profiles,
        }
    )


def _path(span: Span) -> tuple[Routine, ...]:
    return span[0].path


def _speedscope_frame(routine: Routine) -> dict[str, object]:
    file, _, line = routine.place.rpartition(":")
    if line.isdecimal():
        return {"name": routine.name, "file": file, "line": int(line)}
    return {"name": routine.name} | ({"file": routine.place} if routine.place else {})


class _Box(NamedTuple):
    """One call in a frame's flame chart."""

    name: str
    depth: int
    start: int
    cycles: int
    style: str


def _boxes(spans: list[Span], depth: int = 0, start: int = 0) -> Iterator[_Box]:
    for path, grouped in groupby(spans, key=lambda span: span[0].path[depth : depth + 1]):
        group = list(grouped)
        node, cycles = group[0][0], sum(cycles for _, cycles in group)
        if path and node is not IDLE:
            shade = sum(path[0].name.encode()) % _PALETTE_SIZE
            style = "interrupt" if node.in_interrupt else f"shade{shade}"
            yield _Box(path[0].name, depth, start, cycles, style)
            yield from _boxes(group, depth + 1, start)
        start += cycles


def as_html(profile: Profile, name: str) -> str:
    """One file that needs no network and no script."""
    import jinja2

    template = files(__package__).joinpath("page.html.j2").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["number"] = lambda value, places=0: f"{value:,.{places}f}"
    worst = [
        (peak, describe_peak(peak, profile), list(_boxes(peak.spans))) for peak in profile.worst
    ]
    return environment.from_string(template).render(
        name=name,
        headline=headline(profile),
        profile=profile,
        costs=profile.costs,
        bars=chart_bars(profile.frames, _CHART_BARS),
        worst=worst,
    )
