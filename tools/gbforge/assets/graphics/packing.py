"""Packs the colour sets of tiles into the fewest palettes.

This is bin packing with overlapping items, which is NP-hard. Eight palettes keep it small: a
depth-first search that always places the set with the fewest choices is exact on real art, and
a step limit bounds it on the rest.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, field

MAX_PALETTES = 8
MAX_SETS = MAX_PALETTES * 15
"""A palette of four has fifteen subsets that are not empty."""
SEARCH_STEPS = 400_000
"""Trials of a set against a palette. A count, not a time, so every machine packs alike."""

Mask = int
"""A set of colours, one bit each."""
Fits = Callable[[Mask], bool]


class _Search(Struct):
    fits: Fits
    limit: int
    steps: int = SEARCH_STEPS
    best: list[Mask] = field(default_factory=list)

    def extend(self, palettes: list[Mask], waiting: Sequence[Mask]) -> None:
        waiting = [one for one in waiting if all(one & ~palette for palette in palettes)]
        if not waiting:
            self.best, self.limit = palettes, len(palettes) - 1
            return
        self.steps -= len(waiting) * len(palettes)
        homes = [
            [at for at, palette in enumerate(palettes) if self.fits(palette | one)]
            for one in waiting
        ]
        hardest = min(range(len(waiting)), key=lambda at: len(homes[at]))
        homeless = [one for one, found in zip(waiting, homes, strict=True) if not found]
        at_least = len(palettes) + self._apart(homeless)
        one = waiting[hardest]
        by_growth = sorted(homes[hardest], key=lambda at: (one & ~palettes[at]).bit_count())
        choices = [[*palettes[:at], palettes[at] | one, *palettes[at + 1 :]] for at in by_growth]
        for choice in [*choices, [*palettes, one]]:
            if self.steps > 0 and max(at_least, len(choice)) <= self.limit:
                self.extend(choice, waiting)

    def _apart(self, sets: Iterable[Mask]) -> int:
        """A lower bound on palettes: some of `sets` of which no two fit together."""
        apart: list[Mask] = []
        for one in sets:
            if not any(self.fits(one | other) for other in apart):
                apart.append(one)
        return len(apart)


def pack(sets: Iterable[Mask], fits: Fits, limit: int = MAX_PALETTES) -> list[Mask]:
    """Palettes such that each set lies within one, or none if `limit` were not enough.

    `fits` says whether a set of colours can be one palette.
    """
    distinct = sorted(set(sets) - {0}, key=lambda one: (-one.bit_count(), one))
    if len(distinct) > MAX_SETS:
        return []
    largest = [
        one for at, one in enumerate(distinct) if all(one & ~other for other in distinct[:at])
    ]
    search = _Search(fits, limit)
    search.extend([], largest)
    return search.best
