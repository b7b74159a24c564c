"""The budget report. Its JSON form is what `gbforge budget --json` prints."""

from collections.abc import Iterator

from msgspec import Struct, field

NEARLY_FULL = 0.9


class Part(Struct, frozen=True, omit_defaults=True):
    """One symbol, asset or stack frame."""

    name: str
    size: int
    start: int | None = None
    """A CPU address, a tile number, or a palette or OAM slot."""
    source: str = ""
    """The file or library module that it comes from."""
    kind: str = ""


class Usage(Struct, frozen=True, kw_only=True):
    """How much of one resource is taken."""

    label: str
    unit: str
    used: int
    capacity: int
    """What the hardware has room for."""
    budget: int | None = None
    """The limit in game.toml."""
    start: int | None = None
    """Where the resource begins, when its parts have places in it."""
    parts: list[Part] = field(default_factory=list)
    spills: bool = False
    """What does not fit goes on in the next bank, so being full is no danger."""
    fix: str = ""
    """How to use less. Empty when a breach is always another resource's breach too."""

    @property
    def limit(self) -> int:
        return self.capacity if self.budget is None else min(self.capacity, self.budget)

    @property
    def over(self) -> int:
        return max(0, self.used - self.limit)

    @property
    def share(self) -> float:
        return self.used / self.limit if self.limit else 2.0 * bool(self.used)

    @property
    def tight(self) -> bool:
        return self.share >= NEARLY_FULL and not (self.spills and self.budget is None)

    def largest(self, count: int) -> list[Part]:
        return sorted(self.parts, key=lambda part: -part.size)[:count]


class Scene(Struct, frozen=True, kw_only=True):
    usages: dict[str, Usage]
    assets: dict[str, int]
    """The number of each asset's first tile."""


class Art(Struct, frozen=True):
    """What is needed to draw an asset's tiles."""

    layer: str
    banks: tuple[bytes, bytes]
    """2bpp tiles for each VRAM bank."""
    palettes: tuple[tuple[int, int, int, int], ...]


class Fault(Struct, frozen=True):
    """A reason to fail the build other than an amount, such as two things at one address."""

    message: str
    fix: str


class Report(Struct, frozen=True, kw_only=True):
    game: str
    backend: str
    memory: dict[str, Usage]
    """`stack` is missing when it has no bound. Its parts are the deepest chain, in call order."""
    scenes: dict[str, Scene]
    faults: list[Fault]
    art: dict[str, Art]

    def usages(self) -> Iterator[tuple[str, Usage]]:
        """Every resource, with a title that tells it from those of other scenes."""
        for usage in self.memory.values():
            yield usage.label, usage
        for name, scene in self.scenes.items():
            for usage in scene.usages.values():
                yield f"{usage.label} in scene '{name}'", usage

    @property
    def fits(self) -> bool:
        return not self.faults and not any(usage.over for _, usage in self.usages())
