"""A whole check of one ROM: the header, a watched run on each console, and the RAM experiments."""

import contextlib
import io
import multiprocessing
import shlex
import signal
import sys
import warnings
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

import msgspec

from gbforge.debuginfo.load import load_debug_info
from gbforge.errors import ForgeError, display_path
from gbforge.files import read_bytes
from gbforge.hardware import LARGEST_ROM_BYTES, OAM
from gbforge.progress import counting
from gbforge.testing.cartridge import models_of
from gbforge.testing.check.culprit import blame_last_writer
from gbforge.testing.check.evidence import folder_beside, illustrate
from gbforge.testing.check.findings import Finding
from gbforge.testing.check.hang import WORK_FRAMES
from gbforge.testing.check.header import HEADER_END, header_faults
from gbforge.testing.check.player import play_randomly
from gbforge.testing.check.replay import console_for, play_to
from gbforge.testing.check.uninitialised import Moment, observer, uninitialised_use
from gbforge.testing.check.watch import Figures, HardwareFaultError, Watch
from gbforge.testing.errors import BadValueError
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import DMA, Model
from gbforge.testing.recording import Recording

DEFAULT_FRAMES = 3600
DEFAULT_SEED = 1
MAX_COMPARED_FRAMES = 36_000
"""Use of uninitialised RAM shows early, and each frame that is compared costs memory."""
_PROGRESS_FRAMES = 60


class Report(msgspec.Struct, frozen=True):
    rom: str
    passed: bool
    symbols: bool
    """Whether a symbol file lay beside the ROM."""
    runs: list[Figures]
    """Empty when the header is too damaged for the ROM to start."""
    findings: list[Finding]


def check(
    rom: Path | str,
    *,
    frames: int | None = None,
    seed: int = DEFAULT_SEED,
    model: Model | None = None,
    recording: Recording | Path | str | None = None,
    folder: Path | str | None = None,
    parallel: bool = False,
) -> Report:
    """Play `rom` with `recording`, or with random input and RAM made from `seed`.

    It plays on each console that the header supports, unless `model` or the recording names one.
    Screenshots and recordings of findings go to `folder`, by default NAME.check beside the ROM.
    With `parallel`, a second console plays in a process of its own.
    """
    rom = Path(rom)
    image = read_bytes(rom, LARGEST_ROM_BYTES)
    if len(image) < HEADER_END:
        raise ForgeError(
            f"the file is {len(image):,} bytes, too short for a cartridge header ({HEADER_END})",
            path=rom,
            fix="give a Game Boy ROM or a game's folder",
        )
    symbols = bool(load_debug_info(rom).symbols)
    findings = header_faults(image)
    for finding in findings:
        finding.reproduce = shlex.join(["gbforge", "check", display_path(rom), "--frames", "1"])
    recording = None if recording is None else Recording.of(recording)
    if frames is None:
        frames = recording.frames if recording else DEFAULT_FRAMES
    if frames < 1:
        raise BadValueError(
            f"there are {frames} frames to check", fix="ask for at least one, as with --frames 600"
        )
    model = model or (recording.model if recording else None)
    folder = Path(folder) if folder else folder_beside(rom)
    models = (model,) if model else models_of(image)
    starts = [replace(recording or Recording(ram_seed=seed), model=each) for each in models]
    try:
        console_for(rom, starts[0]).close()
    except ForgeError:
        if not findings:
            raise
        starts = []
    runs = []
    for figures, found in _play_each(rom, starts, frames, folder, parallel):
        runs.append(figures)
        seen = {_identity(finding) for finding in findings}
        findings += [finding for finding in found if _identity(finding) not in seen]
    return Report(display_path(rom.absolute()), not findings, symbols, runs, findings)


def _play_each(
    rom: Path, starts: list[Recording], frames: int, folder: Path, parallel: bool
) -> list[tuple[Figures, list[Finding]]]:
    if not parallel or len(starts) < 2:
        return [_play(rom, start, frames, folder) for start in starts]
    # A forked process has the imports and the debug information already.
    # Python warns of forking beside a thread, but the watchdog's starts afresh in the child.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pool = multiprocessing.get_context("fork").Pool(1, _work_silently)
    with pool:
        second = pool.apply_async(_play, (rom, starts[1], frames, folder))
        return [_play(rom, starts[0], frames, folder), second.get()]


def _work_silently() -> None:
    """Progress and Ctrl-C are the parent's."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = io.StringIO()


def _identity(finding: Finding) -> Hashable:
    """The same for one fault on either console."""
    if finding.kind in ("hang", "frame-budget", "objects-per-line"):
        return finding.kind
    lines = (
        (each.file, each.line)
        for each in (finding.location, *finding.callers)
        if each and each.file
    )
    return finding.kind, next(lines, finding.location)


def _play(rom: Path, start: Recording, frames: int, folder: Path) -> tuple[Figures, list[Finding]]:
    moments: list[Moment] = []
    with console_for(rom, start, render=True) as gb, counting(f"{gb.model}: frame", frames) as show:
        moment = observer(gb)

        def note_frame() -> None:
            if gb.frame <= min(frames, MAX_COMPARED_FRAMES):
                moments.append(moment())
            if gb.frame % _PROGRESS_FRAMES == 0:
                show(min(gb.frame, frames))

        gb.on_frame(note_frame)
        watch = Watch(gb, thorough=True, folder=folder)
        with contextlib.suppress(HardwareFaultError), watch:
            if start.events:
                play_to(gb, start, frames)
            else:
                play_randomly(gb, frames, start.ram_seed or 0)
            _see_out_a_hang(gb, watch)
        recording, shadow_oam = gb.recording, gb.memory[DMA] << 8
    findings = watch.findings
    for finding in findings:
        if finding.kind == "objects-per-line" and (slot := watch.objects.first_lost_slot):
            blame_last_writer(finding, rom, recording, (shadow_oam or OAM.start) + 4 * slot)
    if unset := uninitialised_use(rom, recording, moments):
        with console_for(rom, recording, render=True) as gb:
            play_to(gb, recording, unset.frame or 0)
            illustrate(unset, gb, folder, len(findings) + 1)
        findings.append(unset)
    return watch.figures, findings


def _see_out_a_hang(gb: GameBoy, watch: Watch) -> None:
    """If the program is silent as the run ends, play on until it stirs or has surely hung."""
    for _ in range(WORK_FRAMES):
        if not watch.hang.quiet_frames:
            return
        gb.step()
