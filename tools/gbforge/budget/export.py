"""The report as JSON, for CI."""

import msgspec

from gbforge.budget.enforce import problems
from gbforge.budget.report import Report, Usage

FORMAT = 1


def _usages(usages: dict[str, Usage]) -> dict[str, object]:
    fields = ("label", "unit", "used", "limit", "over", "capacity", "parts")
    return {key: {name: getattr(usage, name) for name in fields} for key, usage in usages.items()}


def as_json(report: Report) -> str:
    document = {
        "format": FORMAT,
        "game": report.game,
        "backend": report.backend,
        "fits": report.fits,
        "problems": problems(report),
        "memory": _usages(report.memory),
        "scenes": {name: _usages(scene.usages) for name, scene in report.scenes.items()},
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode()
