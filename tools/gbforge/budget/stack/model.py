"""The call graph in terms that stay true when the linker moves things, so that it can be stored."""

from msgspec import Struct

from gbforge.budget.objects import Objects
from gbforge.hardware import VECTORS

VECTOR_NAMES = {address: f"{name.lower()}_interrupt" for address, name in VECTORS.items()}
"""What reports and game.toml call the routines at the vectors."""


class Node(Struct, frozen=True, array_like=True):
    """One routine. Others are named by their `place_of`."""

    name: str
    source: str
    compiled: bool
    peak: int
    callees: dict[str, int]
    """Its own bytes under each callee, those behind pointers included."""
    enables_interrupts: bool
    ends_interrupt: bool
    trouble: str
    popped: int | None
    forwards: int | None
    argument_reach: int
    addresses_taken: list[str]
    """The functions and watched objects that its code mentions other than by calling them."""
    runs_through: list[str]
    """The other C functions whose instructions count as its own, as after a jump to one."""


class CallGraph(Struct, frozen=True):
    nodes: dict[str, Node]
    start: str
    vectors: list[str]
    lost: set[str]
    """The functions whose address is taken, and was not seen to reach any call."""
    traced: set[str]
    """The routines on whose instructions the targets of pointers depend."""
    callers_traced: set[str]
    """The routines on whose callers they depend, whoever those are."""
    watched: set[str]
    """The objects on whose contents they depend."""
    widened: set[str]
    """The routines whose targets are assumed, and so depend on which functions lead to them."""


def place_of(objects: Objects, address: int) -> str:
    """Names an address by its symbol. All of a variable or table is one place."""
    symbol = objects.symbol_at(address)
    if symbol is None:
        return f"{address:X}"
    offset = address - symbol.address
    return f"{symbol.key}+{offset}" if offset and symbol.kind != "data" else symbol.key
