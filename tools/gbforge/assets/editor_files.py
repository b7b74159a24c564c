"""What the readers of Aseprite's and Tiled's files share."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from gbforge.errors import ForgeError, suggest

MAX_FILE_BYTES = 32 * 2**20


def parse_json(text: str, path: Path, editor: str) -> Any:
    fix = f"save or export it again from {editor}"

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise ForgeError(f"the key {key[:80]!r} is given twice", path=path, fix=fix)
            table[key] = value
        return table

    try:
        document = json.loads(text, object_pairs_hook=without_repeats)
        # JSON can spell half of a surrogate pair, which is not text and could not be written out.
        json.dumps(document, ensure_ascii=False).encode()
        return document
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg}"
        raise ForgeError(
            message, path=path, line=error.lineno, column=error.colno, fix=fix
        ) from None
    except RecursionError, ValueError:
        message = "the JSON is nested too deeply, or has an overlong number or a broken \\u escape"
        raise ForgeError(message, path=path, fix=fix) from None


def checked[Shape](document: Any, shape: type[Shape], path: Path, what: str, fix: str) -> Shape:
    """`document` as `shape`. Numbers may be given as text, as XML has them."""
    try:
        return msgspec.convert(document, shape, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        cause = str(error).replace("`$.", "`").replace("`", "'")
        raise ForgeError(f"this is not {what}: {cause}", path=path, fix=fix) from None


def linked_file(name: str, referrer: Path) -> Path:
    """The file that `referrer` names, perhaps with Windows's separators."""
    path = referrer.parent / name.replace("\\", "/")
    # Unlike Path.is_file, this is False for a name that the system cannot even look up.
    if not os.path.isfile(path):  # noqa: PTH113
        fix = "put that file back, or correct the path in the editor"
        # Windows and macOS forgive a name's letter case, so a file from there may have it wrong.
        with suppress(OSError, ValueError):
            fix += f"; {suggest(path.name, (file.name for file in path.parent.iterdir()))}"
        message = f"it refers to {name[:200]!r}, and there is no such file"
        raise ForgeError(message, path=referrer, fix=fix)
    return path
