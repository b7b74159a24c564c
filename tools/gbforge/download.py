"""Fetching pinned archives and putting them in the cache whole, once."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.progress import CLEAR_LINE, announce


def install_once(target: Path, is_ready: Callable[[], bool], fill: Callable[[Path], Path]) -> None:
    """Unless `is_ready()`, move the folder that `fill(scratch)` returns to `target`.

    A second process waits for the first, and an interrupted install leaves no `target`.
    """
    import filelock

    if is_ready():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(target.with_name(f"{target.name}.lock")):
        if is_ready():
            return
        scratch = target.with_name(f"{target.name}.partial")
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            filled = fill(scratch)
            if target.exists():
                target.rename(scratch / "broken")
            filled.rename(target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


class _DownloadProgress:
    """The part of tqdm's interface that pooch uses."""

    total = 0
    _received = 0

    def update(self, count: int) -> None:
        self._received += count
        if sys.stderr.isatty():
            done = f"{self._received / 2**20:.1f} of {self.total / 2**20:.1f} MiB"
            print(CLEAR_LINE + done, end="", file=sys.stderr)

    def reset(self) -> None:
        self._received = 0

    def close(self) -> None:
        if sys.stderr.isatty():
            print(CLEAR_LINE, end="", file=sys.stderr)


def unpack_pinned(url: str, sha256: str, folder: Path) -> None:
    """Download a .tar.gz and unpack it into `folder`, only if it has this SHA-256."""
    import pooch

    announce(f"Downloading {url}")
    pooch.get_logger().setLevel("ERROR")
    try:
        pooch.retrieve(
            url,
            known_hash=f"sha256:{sha256}",
            fname="download.tar.gz",
            path=folder,
            downloader=pooch.HTTPDownloader(progressbar=_DownloadProgress(), chunk_size=2**17),
            processor=pooch.Untar(extract_dir="."),
        )
    except ValueError:
        raise ForgeError(f"{url} does not have the expected SHA-256, {sha256}") from None
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else error.strerror or type(error).__name__
        raise ForgeError(f"cannot download {url} ({cause})") from None
