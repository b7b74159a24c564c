"""Reading users' files within a limit, and writing files whole or not at all."""

import os
import threading
from pathlib import Path

from gbforge.errors import ForgeError

MAX_TEXT_BYTES = 4 * 2**20


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a user's file, refused when it is longer than `limit` bytes."""
    try:
        if path.exists() and not path.is_file():
            raise ForgeError("this is not a file", path=path, fix="give the path of a file")
        size = path.stat().st_size
        if size > limit:
            raise ForgeError(
                f"the file is {size:,} bytes and the limit is {limit:,}",
                path=path,
                fix="check that this is the right file, or split it",
            )
        return path.read_bytes()
    except OSError as error:
        raise ForgeError(
            f"cannot read the file: {error.strerror}",
            path=path,
            fix="check its path and permissions",
        ) from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The text of a user's UTF-8 file, without any BOM and with every line ending in \\n."""
    data = read_bytes(path, limit)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ForgeError(
            f"byte 0x{error.object[error.start]:02X} is not UTF-8 text",
            path=path,
            line=error.object.count(b"\n", 0, error.start) + 1,
            fix="save the file with the UTF-8 encoding",
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, so that no reader or interruption meets half a file."""
    data = content.encode() if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ForgeError(
            f"cannot write the file: {error.strerror}",
            path=path,
            fix="choose a folder that you can write to and that has free space",
        ) from None


def write_if_changed(path: Path, content: bytes | str) -> None:
    """Like `write_whole`, but a file that already has this content keeps its date."""
    data = content.encode() if isinstance(content, str) else content
    if not (path.is_file() and path.read_bytes() == data):
        write_whole(path, data)
