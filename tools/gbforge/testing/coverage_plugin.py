"""pytest's side of coverage: gathering from workers, the summary, lcov and the thresholds."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from gbforge.errors import ForgeError, display_path
from gbforge.files import write_whole
from gbforge.testing.coverage import Coverage, FileCoverage, lcov, source_lines

_WORKER_KEY = "gbforge_coverage"
_STATEMENT = re.compile(r"\s+[^\s/*].*;")


class _Threshold(NamedTuple):
    folder: Path | None
    percent: float


def _percent(files: Iterable[FileCoverage]) -> tuple[int, int, float]:
    """Lines, lines run, and their ratio rounded down, so that 94.96 is never shown as 95.0."""
    counts = [(len(file.lines), len(file.run)) for file in files]
    lines, run = sum(each[0] for each in counts), sum(each[1] for each in counts)
    return lines, run, 1000 * run // lines / 10 if lines else 0.0


class CoveragePlugin:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._coverage = Coverage()
        self._thresholds = [self._threshold(text) for text in config.option.gb_cov_min]
        self._watching = False
        self._files: dict[Path, FileCoverage] = {}
        self._unlinked: set[Path] = set()
        self._verdicts: list[tuple[str, bool]] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        if not self._watching:
            from gbforge.testing.gameboy import GameBoy

            self._watching = True
            GameBoy.on_open.append(self._coverage.watch)
            self._config.add_cleanup(lambda: GameBoy.on_open.remove(self._coverage.watch))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        for path, lines, run in getattr(node, "workeroutput", {}).get(_WORKER_KEY, ()):
            self._coverage.merge(Path(path), lines, run)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        config, files = self._config, self._coverage.files
        if hasattr(config, "workeroutput"):
            config.workeroutput[_WORKER_KEY] = [
                (str(path), list(file.lines), list(file.run)) for path, file in files.items()
            ]
            return
        if config.option.collectonly:
            return
        self._add_unlinked()
        self._files = {
            path: file
            for path, file in sorted(files.items())
            if file.lines and self._is_shown(path)
        }
        self._verdicts = [self._judge(threshold) for threshold in self._thresholds]
        if config.option.gb_cov_lcov:
            try:
                write_whole(
                    config.invocation_params.dir / config.option.gb_cov_lcov, lcov(self._files)
                )
            except ForgeError as error:
                self._verdicts.append((f"error: {error}", False))
        if not all(met for _, met in self._verdicts) and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._config.option.collectonly:
            return
        write = terminalreporter.write_line
        terminalreporter.section("C coverage", "-")
        rows = [
            (display_path(path), _percent([file]), self._missed(path, file))
            for path, file in self._files.items()
        ]
        shown = [row for row in rows if row[2] or self._config.option.verbose > 0]
        shown.append((f"all {len(rows)} files", _percent(self._files.values()), ""))
        width = max(len(row[0]) for row in shown)
        if rows:
            write(f"{'File':<{width}}  Lines    Run   Cover  Missed")
            for name, (lines, run, percent), missed in shown:
                write(f"{name:<{width}} {lines:>6} {run:>6} {percent:>6.1f}%  {missed}".rstrip())
        else:
            write("No test played a ROM whose .cdb and C source could be found.")
        for verdict, met in self._verdicts:
            write(verdict, green=met, red=not met)

    def _threshold(self, text: str) -> _Threshold:
        name, _, number = text.rpartition("=")
        folder = (self._config.invocation_params.dir / name).resolve() if name else None
        if not re.fullmatch(r"(100|[0-9]{1,2}(\.[0-9]+)?)%?", number):
            raise pytest.UsageError(f"--gb-cov-min {text}: give a percentage, as in src=90 or 90")
        if folder and not folder.exists():
            raise pytest.UsageError(f"--gb-cov-min {text}: there is no folder {folder}")
        return _Threshold(folder, float(number.removesuffix("%")))

    def _add_unlinked(self) -> None:
        """Library code that no ROM links has no line table, so its statements are counted."""
        for folder, _ in self._thresholds:
            for path in folder.rglob("*.c") if folder else ():
                skipped = {"build", "tests"} & set(path.relative_to(folder or "").parts)
                if path not in self._coverage.files and not skipped:
                    numbered = enumerate(source_lines(path), 1)
                    lines = [number for number, text in numbered if _STATEMENT.match(text)]
                    self._coverage.merge(path, lines, ())
                    self._unlinked.add(path)

    def _is_shown(self, path: Path) -> bool:
        folders = [folder for folder, _ in self._thresholds if folder]
        if folders and len(folders) == len(self._thresholds):
            return any(path.is_relative_to(folder) for folder in folders)
        own = path.is_relative_to(self._config.rootpath) and "site-packages" not in path.parts
        return own or any(path.is_relative_to(folder) for folder in folders)

    def _missed(self, path: Path, file: FileCoverage) -> str:
        if path in self._unlinked:
            return "in no ROM that was played"
        ranges = file.missed_ranges()
        return ", ".join(
            f"{first}-{last}" if last > first else f"{first}" for first, last in ranges
        )

    def _judge(self, threshold: _Threshold) -> tuple[str, bool]:
        folder, wanted = threshold
        lines, run, percent = _percent(
            file for path, file in self._files.items() if not folder or path.is_relative_to(folder)
        )
        met = lines > 0 and 100 * run >= wanted * lines
        name = display_path(folder) if folder else "all"
        outcome = "meets" if met else "FAILED: it is below"
        return f"{name}: {percent:.1f}% of {lines:,} lines, {outcome} {wanted:g}%", met
