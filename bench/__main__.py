"""Runs the named benchmarks, or all of them, and prints Markdown tables."""

import compileall
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import bench
import gbforge
from bench.measure import Row
from gbforge.errors import suggest

VERDICTS = {True: "met", False: "**missed**", None: ""}


def line(row: Row) -> str:
    target = f"{row.target}: {VERDICTS[row.met]}" if row.met is not None else row.target
    return f"| {row.work} | {row.ours} | {row.baseline} | {row.result} | {target} |"


def main(wanted: list[str]) -> int:
    modules = {
        found.name: importlib.import_module(f"bench.{found.name}")
        for found in pkgutil.iter_modules(bench.__path__)
        if found.name != "__main__"
    }
    topics = {name: module.run for name, module in modules.items() if hasattr(module, "run")}
    for name in set(wanted) - topics.keys():
        sys.exit(f"error: there is no benchmark '{name}'\n  fix: {suggest(name, topics)}")
    # An installed package has bytecode, so the checkout is timed with it too.
    compileall.compile_dir(Path(gbforge.__file__).parent, quiet=1)
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}")
    for name in wanted or topics:
        print(
            f"\n## {name}\n\n| Work | gbforge | Baseline | Result | Target |\n|---|---|---|---|---|"
        )
        with tempfile.TemporaryDirectory(prefix="gbforge-bench-") as scratch:
            for row in topics[name](Path(scratch)):
                print(line(row), flush=True)
    return 0


sys.exit(main(sys.argv[1:]))
