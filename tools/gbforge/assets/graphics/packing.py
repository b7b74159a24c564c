"""Packs the colour sets of tiles into the fewest palettes.

This is set cover, which is NP-hard, but eight palettes of four keep it small. Every palette worth
having is listed, and a branch-and-bound search picks among them. A limit on its work bounds the
time for art that is built to defeat it.
"""

import functools
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from gbforge.hardware import PALETTES

MAX_SETS = PALETTES * 15
"""A palette of four has fifteen subsets that are not empty."""
MAX_WORK = 60_000_000
"""Comparisons of a set with a palette. A count, not a time, so that every machine packs alike."""
STEP_WORK = 10_000

Mask = int
"""A set of colours, one bit each."""
Fits = Callable[[Mask], bool]


def _full_palettes(sets: list[Mask], fits: Fits) -> list[Mask]:
    """Every union of `sets` that fits and to which no other can be added."""
    full, seen, waiting = [], set(sets), list(sets)
    while waiting:
        palette = waiting.pop()
        grown = set()
        if palette.bit_count() < 4:
            grown = set(filter(fits, {palette | one for one in sets} - {palette}))
        if not grown:
            full.append(palette)
        waiting += grown - seen
        seen |= grown
    return sorted(full)


class _Search:
    def __init__(self, sets: list[Mask], palettes: list[Mask]) -> None:
        colors = range(max(sets).bit_length())
        self.colors = np.array([[one >> at & 1 for at in colors] for one in sets], np.int32)
        lacks = np.array([[~one >> at & 1 for at in colors] for one in palettes], np.int32)
        self.holds = (self.colors @ lacks.T == 0).view(np.uint8)
        """For each set, 1 for each palette that has all its colours."""
        self.limit = PALETTES
        """The most palettes that a better packing than `best` may have."""
        self.work = MAX_WORK
        self.best: list[int] = []

    def _slots_needed(self, waiting: NDArray[np.intp]) -> int:
        """A colour meets three others in a palette, so one that meets more is in several."""
        colors = self.colors[waiting]
        met = np.count_nonzero(colors.T @ colors, axis=0)
        return int(np.maximum((met + 1) // 3, met > 0).sum())

    def extend(
        self, chosen: list[int], waiting: NDArray[np.intp], allowed: NDArray[np.intp]
    ) -> None:
        if not len(waiting):
            self.best, self.limit = chosen, len(chosen) - 1
            return
        holds = self.holds[waiting][:, allowed]
        self.work -= holds.size + STEP_WORK
        gains = holds.sum(axis=0, dtype=np.uint8)
        best_gains = (holds * gains).max(axis=1, initial=0)
        if not best_gains.all():
            return
        # A set that can share a palette with at most n - 1 others takes at least 1/n of one.
        at_least = len(chosen) + max((1 / best_gains).sum() - 1e-6, self._slots_needed(waiting) / 4)
        if at_least > self.limit:
            return
        hardest = holds.sum(axis=1).argmin()
        options = np.flatnonzero(holds[hardest])
        useful = gains > 0
        tried: list[NDArray[np.uint8]] = []
        for option in options[np.argsort(~gains[options], kind="stable")].tolist():
            if self.work <= 0 or at_least > self.limit:
                return
            useful[option] = False
            held = holds[:, option]
            if not tried or (held > np.array(tried)).any(axis=1).all():
                tried.append(held)
                self.extend([*chosen, allowed[option]], waiting[held == 0], allowed[useful])


def pack(sets: Iterable[Mask], fits: Fits) -> list[Mask]:
    """Palettes such that each set lies within one, or none if the hardware has too few.

    `fits` says whether a set of colours, which is never more than four, can be one palette.
    """
    distinct = sorted(set(sets) - {0}, key=lambda one: (-one.bit_count(), one))
    if not 0 < len(distinct) <= MAX_SETS:
        return []
    largest = [
        one for at, one in enumerate(distinct) if all(one & ~other for other in distinct[:at])
    ]
    palettes = _full_palettes(largest, functools.cache(fits))
    search = _Search(largest, palettes)
    search.extend([], np.arange(len(largest)), np.arange(len(palettes)))
    return [palettes[at] for at in search.best]
