"""A profile as text."""

from collections.abc import Iterator, Sequence

from gbforge.testing.profile.results import Cost, FrameCost, Peak, Profile

_CHART_COLUMNS = 72
_CHART_ROWS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"
_PLAIN_BLOCKS = "    ....#"
_WORST_ROUTINES = 4


def render(profile: Profile, top: int, unicode: bool) -> str:
    costs = profile.costs
    lines = [headline(profile), "", *_chart(profile, _BLOCKS if unicode else _PLAIN_BLOCKS)]
    for title, in_interrupt in (("Main program", False), ("Interrupts", True)):
        if chosen := [cost for cost in costs if cost.in_interrupt == in_interrupt]:
            lines += ["", *_table(title, chosen, top, profile)]
    lines += ["", "Worst frames, by own cycles"]
    for peak in profile.worst:
        lines.append(f"  {describe_peak(peak, profile)}")
        lines += [f"    {cost.own:>9,}  {cost.name}" for cost in peak.costs[:_WORST_ROUTINES]]
    return "\n".join(lines)


def headline(profile: Profile) -> str:
    frames, whole = profile.frames, profile.frame_cycles
    mean = sum(frame.busy for frame in frames) / len(frames)
    worst = max(frame.busy for frame in frames)
    return (
        f"{len(frames):,} frames of {whole:,} M-cycles: mean {mean:,.0f} ({mean / whole:.0%}), "
        f"worst {worst:,} ({worst / whole:.0%}), {sum(frame.dropped for frame in frames):,} dropped"
    )


def describe_peak(peak: Peak, profile: Profile) -> str:
    frames = (
        f"frames {peak.first}-{peak.last}" if peak.last != peak.first else f"frame {peak.first}"
    )
    dropped = f", {peak.dropped} dropped" if peak.dropped else ""
    return f"{frames}: {peak.busy:,} ({peak.busy / profile.frame_cycles:.0%}{dropped})"


def chart_bars(frames: Sequence[FrameCost], count: int) -> list[FrameCost]:
    """The worst frame of each of up to `count` equal groups, so that no spike is averaged away."""
    count = min(count, len(frames))
    groups = (
        frames[at * len(frames) // count : (at + 1) * len(frames) // count] for at in range(count)
    )
    return [max(group, key=lambda frame: (frame.dropped, frame.busy)) for group in groups]


def _chart(profile: Profile, blocks: str) -> Iterator[str]:
    columns = chart_bars(profile.frames, _CHART_COLUMNS)
    heights = [-(-frame.busy * _CHART_ROWS * 8 // profile.frame_cycles) for frame in columns]
    for row in reversed(range(_CHART_ROWS)):
        label = f"{(row + 1) * 100 // _CHART_ROWS}%" if row % 2 else ""
        cells = "".join(blocks[min(max(height - row * 8, 0), 8)] for height in heights)
        yield f"{label:>5} |{cells}".rstrip()
    yield f"{'':>5} +" + "".join("x" if frame.dropped else "-" for frame in columns)
    first, last = f"frame {profile.frames[0].number}", f" {profile.frames[-1].number}"
    note = "  (x: dropped)" if any(frame.dropped for frame in columns) else ""
    yield f"{'':>7}{first}{last:>{max(len(columns) - len(first), 1)}}{note}"


def _table(title: str, costs: list[Cost], top: int, profile: Profile) -> Iterator[str]:
    count, heading = len(profile.frames), f"{title}, a frame"
    width = max([len(heading), *(len(cost.name) + 2 for cost in costs[:top])])
    yield f"{heading:<{width}}      Own   Share  Inclusive     Calls  Source"
    for cost in costs[:top]:
        share = cost.own / count / profile.frame_cycles
        yield (
            f"{'  ' + cost.name:<{width}} {cost.own / count:>8,.1f} {share:>7.1%}"
            f" {cost.inclusive / count:>10,.1f} {cost.calls / count:>9,.2f}  {cost.place}"
        ).rstrip()
    if rest := costs[top:]:
        own = sum(cost.own for cost in rest) / count
        yield f"{f'  {len(rest)} more':<{width}} {own:>8,.1f} {own / profile.frame_cycles:>7.1%}"
