"""Runs the Python generator that a game names in game.toml."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError
from gbforge.project.c_language import C_NAME, C_NAME_ADVICE


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Lets the generator import its neighbours, afresh from source at every build."""
    known = set(sys.modules)
    saved = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.dont_write_bytecode = saved
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        for name in set(sys.modules) - known:
            top = folder / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or top)
            if file == top.with_suffix(".py") or (top.is_dir() and file.is_relative_to(top)):
                del sys.modules[name]


def _failure(error: Exception, path: Path) -> ForgeError:
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        frame
        for frame in frames
        if Path(frame.filename).is_relative_to(path.parent)
        and "site-packages" not in frame.filename
    ]
    file, line, text = (own[-1].filename, own[-1].lineno, own[-1].line) if own else (path, 0, None)
    if isinstance(error, SyntaxError) and error.filename:
        file, line, text = error.filename, error.lineno, (error.text or "").strip()
    return ForgeError(
        f"the generator failed: {type(error).__name__}: {error}",
        path=Path(file),
        line=line,
        excerpt=text,
        fix="correct the generator, or raise ForgeError from it to explain bad input",
    )


def run_generator(path: Path, context: Context) -> Iterator[Asset]:
    """Yields the generator's assets. The caller adds each to `context.assets` as it comes."""
    try:
        with _importing_from(path.parent):
            generate = runpy.run_path(str(path), run_name="gbforge_generator").get("generate")
            if not callable(generate):
                raise ForgeError(
                    "the generator has no function generate",
                    path=path,
                    fix="define generate(context), which yields assets",
                )
            for asset in generate(context) or ():
                _check(asset, path, context)
                yield asset
    except ForgeError:
        raise
    except Exception as error:
        raise _failure(error, path) from error


def _check(asset: object, path: Path, context: Context) -> None:
    if not isinstance(asset, Asset):
        message = f"generate() gave a {type(asset).__name__}"
        raise ForgeError(message, path=path, fix="wrap it: Asset(name, data)")
    if not C_NAME.match(asset.name):
        raise ForgeError(f"'{asset.name}' cannot be a name", path=path, fix=C_NAME_ADVICE)
    if asset.name.lower() in map(str.lower, context.assets):
        message = f"there already is an asset named '{asset.name}'"
        raise ForgeError(message, path=path, fix="rename one of them")
