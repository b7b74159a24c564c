"""The report as text: a short table for every build, and bars for `gbforge budget`."""

from collections.abc import Iterable

from msgspec import Struct

from gbforge.budget.report import Report, Usage

BAR_WIDTH = 24
SUMMARY_BANKS = 4
LARGEST_SHOWN = 3
GREEN, YELLOW, RED, DIM, BOLD = "32", "33", "31", "2", "1"


class Style(Struct, frozen=True):
    """What the terminal can show. The default suits a pipe or a log."""

    color: bool = False
    blocks: bool = False

    def paint(self, text: str, code: str) -> str:
        return f"\033[{code}m{text}\033[0m" if self.color and text else text

    def bar(self, usage: Usage) -> str:
        filled = min(BAR_WIDTH, max(round(usage.share * BAR_WIDTH), bool(usage.used)))
        full, empty = "█░" if self.blocks else "#."
        code = RED if usage.over else YELLOW if usage.tight else GREEN
        return self.paint(full * filled, code) + self.paint(empty * (BAR_WIDTH - filled), DIM)


def percent(usage: Usage) -> str:
    """Rounded down, so that 100% means full."""
    return f"{100 * usage.used // usage.limit}%" if usage.limit else "-"


def _figures(usage: Usage, width: int) -> str:
    return f"{usage.used:>{width},} / {usage.limit:<{width},} {usage.unit:<8} {percent(usage):>4}"


def _widths(usages: Iterable[Usage]) -> tuple[int, int]:
    sizes = [(len(usage.label), len(f"{max(usage.used, usage.limit):,}")) for usage in usages]
    return max(label for label, _ in sizes), max(figure for _, figure in sizes)


def summary(report: Report) -> str:
    """Memory, with only the fullest banks of a large ROM, and the fullest scenes."""
    banks = [key for key in report.memory if key.startswith("rom_bank_") and key != "rom_bank_0"]
    hidden = set(sorted(banks, key=lambda key: -report.memory[key].share)[SUMMARY_BANKS - 1 :])
    rows = []
    for key, usage in report.memory.items():
        if key == "rom_banks":
            if hidden:
                rows.append((usage, f"{len(hidden)} emptier not shown"))
        elif key not in hidden and not key.startswith("save_ram_bank_"):
            spilt = usage.spills and usage.used == usage.capacity
            rows.append((usage, "continues in bank 1" if spilt else ""))
    for key in ("tiles", "tiles_bank_1", "oam"):
        uses = {name: it.usages[key] for name, it in report.scenes.items() if key in it.usages}
        if uses:
            name = max(uses, key=lambda name: uses[name].share)
            rows.append((uses[name], f"scene {name}"))
    label_width, width = _widths(usage for usage, _ in rows)
    return "\n".join(
        f"  {usage.label:<{label_width}}  {_figures(usage, width)}  {note}".rstrip()
        for usage, note in rows
    )


def bars(report: Report, style: Style) -> str:
    """Every resource with its largest parts, then the deepest chain of calls."""
    label_width, width = _widths(usage for _, usage in report.usages())

    def row(usage: Usage) -> str:
        line = f"  {usage.label:<{label_width}}  {style.bar(usage)}  {_figures(usage, width)}"
        return line + (style.paint(f"  {usage.over:,} over", RED) if usage.over else "")

    lines = [style.paint(f"{report.game} ({report.backend})", BOLD)]
    for usage in report.memory.values():
        lines.append(row(usage))
        if usage.start is not None and usage.parts:
            largest = ", ".join(f"{it.name} {it.size:,}" for it in usage.largest(LARGEST_SHOWN))
            lines.append(" " * (label_width + 4) + style.paint(largest, DIM))
    if stack := report.memory.get("stack"):
        lines += ["", style.paint("Deepest chain of calls, in bytes of stack", BOLD)]
        for frame in stack.parts:
            name = f"{frame.name:<32} " if frame.source else frame.name
            lines.append(f"  {frame.size:>5,}  {name}{style.paint(frame.source, DIM)}")
    for name, scene in report.scenes.items():
        lines += ["", style.paint(f"Scene {name}", BOLD), *map(row, scene.usages.values())]
    return "\n".join(lines)
