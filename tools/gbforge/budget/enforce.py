"""Turns a report's breaches into the error that fails a build."""

from gbforge.budget.report import Fault, Part, Report, Usage
from gbforge.errors import ForgeError

CONTRIBUTORS = 5
LONGEST_CHAIN = 12
MOST_PROBLEMS = 8


def _named(part: Part) -> str:
    return f"{part.name} {part.size:,}" + (f" ({part.source})" if part.source else "")


def _chain(frames: list[Part]) -> str:
    """A long chain keeps its largest frames."""
    kept = sorted(range(len(frames)), key=lambda index: -frames[index].size)[:LONGEST_CHAIN]
    steps = []
    for index, frame in enumerate(frames):
        if index in kept:
            steps.append(f"{frame.name} {frame.size:,}")
        elif steps[-1:] != ["..."]:
            steps.append("...")
    return " > ".join(steps)


def _breach(title: str, usage: Usage, is_stack: bool) -> Fault:
    tightened = usage.limit < usage.capacity
    limit = "game.toml's budget" if tightened else "the limit"
    unit = usage.unit.removesuffix("s") if usage.used == 1 else usage.unit
    message = f"{title}: {usage.used:,} {unit}, {usage.over:,} over {limit} of {usage.limit:,}"
    if is_stack:
        message += f"\n  deepest chain: {_chain(usage.parts)}"
    elif usage.parts:
        message += f"\n  largest: {', '.join(map(_named, usage.largest(CONTRIBUTORS)))}"
    if usage.used > usage.capacity and usage.fix:
        return Fault(message, usage.fix)
    return Fault(message, "use less, or raise the limit under [budget] in game.toml")


def problems(report: Report) -> list[Fault]:
    """Everything that keeps the game from being built."""
    breaches = [
        _breach(title, usage, usage is report.memory.get("stack"))
        for title, usage in report.usages()
        if usage.over and (usage.fix or usage.limit < usage.capacity)
    ]
    return breaches + report.faults


def enforce(report: Report) -> None:
    """Raise a ForgeError that lists the problems, if there are any."""
    found = problems(report)
    if not found:
        return
    *earlier, last = found[:MOST_PROBLEMS]
    lines = [f"{fault.message}\n  fix: {fault.fix}" for fault in earlier]
    if len(found) > MOST_PROBLEMS:
        lines.insert(0, f"the first {MOST_PROBLEMS} of {len(found)} problems:")
    raise ForgeError("\n".join([*lines, last.message]), fix=last.fix)
