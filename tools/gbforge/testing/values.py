"""C objects in a console's memory as Python values.

Numbers and pointers are read at once. Arrays and structs are live views, so that
`gb.vars.ghosts[0].x = 40` writes; `plain` copies one into lists and dicts.
"""

import operator
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gbforge.debuginfo import types
from gbforge.debuginfo.info import UnknownNameError
from gbforge.debuginfo.types import CType
from gbforge.errors import suggest
from gbforge.hardware import ROM_END
from gbforge.testing.errors import BadValueError
from gbforge.testing.memory import Memory

MAX_STRING_BYTES = 4096


class Scope(NamedTuple):
    """Where values live, and what a name that is given as a value stands for."""

    memory: Memory
    constant: Callable[[str], int]
    address: Callable[[str], int]


class Place(NamedTuple):
    scope: Scope
    name: str
    type: CType
    address: int
    bank: int | None
    """None for whichever is mapped."""

    def data(self) -> bytes:
        return self.scope.memory.read(self.address, self.type.size, self.bank)

    def get(self) -> Any:
        if isinstance(self.type, types.Array):
            return ArrayView(self)
        if isinstance(self.type, types.Struct):
            return StructView(self)
        value = decode(self.type, self.data())
        return PointerValue(value, self) if isinstance(self.type, types.Pointer) else value

    def set(self, value: object) -> None:
        if self.address < ROM_END:
            raise BadValueError(f"{self.name} is in ROM and cannot be changed")
        data = encode(self.type, value, self.name, self.scope, self.data())
        self.scope.memory.write(self.address, data, self.bank)

    def inner(self, suffix: str, kind: CType, offset: int) -> Place:
        return Place(self.scope, self.name + suffix, kind, self.address + offset, self.bank)


def decode(kind: CType, data: bytes) -> Any:
    if isinstance(kind, types.Integer):
        value = int.from_bytes(data, "little") >> kind.shift & (1 << kind.bits) - 1
        return value - (1 << kind.bits) if kind.signed and value >> kind.bits - 1 else value
    if isinstance(kind, types.Array):
        size = kind.element.size
        return [
            decode(kind.element, data[at * size : (at + 1) * size]) for at in range(kind.length)
        ]
    if isinstance(kind, types.Struct):
        return {
            name: decode(member.type, data[member.offset : member.offset + member.type.size])
            for name, member in kind.members.items()
        }
    if isinstance(kind, types.Float):
        return struct.unpack("<f", data)[0]
    if isinstance(kind, types.Bool):
        return bool(data[0])
    return int.from_bytes(data, "little") if kind.size else None


def encode(kind: CType, value: Any, name: str, scope: Scope, old: bytes = b"") -> bytes:
    """`old` gives the bits that `value` leaves alone: other bitfields, and members not named."""
    old = old or bytes(kind.size)
    if isinstance(kind, types.Array):
        return _encode_array(kind, value, name, scope, old)
    if isinstance(kind, types.Struct):
        return _encode_struct(kind, value, name, scope, old)
    if isinstance(kind, types.Float):
        try:
            return struct.pack("<f", value)
        except struct.error, OverflowError:
            raise BadValueError(f"{value!r} does not fit {name}, which is a float") from None
    if isinstance(kind, types.Pointer):
        if isinstance(value, View):
            value = value._place.address
        elif isinstance(value, str):
            value = scope.address(value) & 0xFFFF
        value, layout = 0 if value is None else value, types.integer(2)
    elif isinstance(kind, types.Integer | types.Bool):
        layout = kind if isinstance(kind, types.Integer) else types.Integer(1, False, 1)
        value = scope.constant(value) if isinstance(value, str) else value
        old = old if kind is layout else b"\0"
    else:
        raise BadValueError(f"{name} has no type that can be written", fix="use gb.memory")
    limits = layout.limits
    if not hasattr(value, "__index__") or operator.index(value) not in limits:
        raise BadValueError(
            f"{value!r} does not fit {name}, which is {kind}",
            fix=f"give a whole number from {limits[0]} to {limits[-1]}",
        )
    mask = (1 << layout.bits) - 1 << layout.shift
    merged = int.from_bytes(old, "little") & ~mask | operator.index(value) << layout.shift & mask
    return merged.to_bytes(layout.size, "little")


def _encode_array(kind: types.Array, value: Any, name: str, scope: Scope, old: bytes) -> bytes:
    size = kind.element.size
    if isinstance(value, str) and size == 1:
        value = value.encode().ljust(kind.length, b"\0")
    if not hasattr(value, "__len__") or isinstance(value, Mapping) or len(value) != kind.length:
        found = f"{len(value)} values do" if isinstance(value, Sequence) else f"{value!r} does"
        raise BadValueError(
            f"{found} not fit {name}, which is {kind}",
            fix=f"give {kind.length} values, or assign to an element or a slice",
        )
    if isinstance(value, bytes | bytearray) and size == 1:
        return bytes(value)
    return b"".join(
        encode(kind.element, item, f"{name}[{at}]", scope, old[at * size : (at + 1) * size])
        for at, item in enumerate(value)
    )


def _encode_struct(kind: types.Struct, value: Any, name: str, scope: Scope, old: bytes) -> bytes:
    if isinstance(value, StructView) and value._place.type.size == kind.size:
        return bytes(value)
    if isinstance(value, tuple | list) and len(value) == len(kind.members):
        value = dict(zip(kind.members, value, strict=True))
    if not isinstance(value, Mapping):
        raise BadValueError(
            f"{value!r} does not fit {name}, which is a struct",
            fix=f"give a dict with any of {', '.join(kind.members)}",
        )
    data = bytearray(old)
    for key, item in value.items():
        member = _member(kind, key, name)
        span = slice(member.offset, member.offset + member.type.size)
        data[span] = encode(member.type, item, f"{name}.{key}", scope, bytes(data[span]))
    return bytes(data)


def _member(kind: types.Struct, key: str, owner: str) -> types.Member:
    if key not in kind.members:
        raise UnknownNameError(f"{owner} has no member '{key}'", fix=suggest(key, kind.members))
    return kind.members[key]


def plain(value: Any) -> Any:
    """A copy of a C value as numbers, lists and dicts, which later frames do not change."""
    if isinstance(value, View):
        return decode(value._place.type, bytes(value))
    return int(value) if isinstance(value, PointerValue) else value


class View:
    __slots__ = ("_place",)
    _place: Place

    def __init__(self, place: Place) -> None:
        object.__setattr__(self, "_place", place)

    def __bytes__(self) -> bytes:
        return self._place.data()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bytes | bytearray):
            return bytes(self) == other
        if isinstance(other, str) and isinstance(self, ArrayView):
            return self.string() == other
        return bool(plain(self) == (list(other) if isinstance(other, tuple) else plain(other)))

    def __repr__(self) -> str:
        return repr(plain(self))

    def __copy__(self) -> Any:
        return plain(self)

    def __deepcopy__(self, _memo: object) -> Any:
        return plain(self)


class ArrayView(View, Sequence[Any]):
    __slots__ = ()

    @property
    def _type(self) -> types.Array:
        assert isinstance(self._place.type, types.Array)
        return self._place.type

    def __len__(self) -> int:
        return self._type.length

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self._type.element, types.Integer):
            return iter(list(plain(self)))
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self._element(index).get()

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if not isinstance(index, slice):
            self._element(index).set(value)
            return
        indices = range(len(self))[index]
        if len(value) != len(indices):
            raise BadValueError(f"{len(value)} values were given for {len(indices)} elements")
        for each, item in zip(indices, value, strict=True):
            self._element(each).set(item)

    def string(self) -> str:
        """The characters before the first zero."""
        return _text(bytes(self))

    def _element(self, index: int) -> Place:
        element, length = self._type.element, self._type.length
        # An array that is declared without a length has no known end.
        if not (-length <= index < length or (length == 0 <= index)):
            raise IndexError(f"{self._place.name} has {length} elements, so no [{index}]")
        index += length if index < 0 else 0
        return self._place.inner(f"[{index}]", element, index * element.size)


class StructView(View):
    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        return self._member(name).get()

    def __setitem__(self, name: str, value: object) -> None:
        self._member(name).set(value)

    __getattr__ = __getitem__
    __setattr__ = __setitem__
    # Without this, Python would iterate by asking for members called 0, 1 and so on.
    __iter__ = None

    def __dir__(self) -> list[str]:
        return list(plain(self))

    def _member(self, name: str) -> Place:
        place = self._place
        assert isinstance(place.type, types.Struct)
        member = _member(place.type, name, place.name)
        return place.inner(f".{name}", member.type, member.offset)


class PointerValue(int):
    """An address. `pointer[0]` is what it points to, and `pointer.x` is C's `pointer->x`."""

    _place: Place

    def __new__(cls, address: int, place: Place) -> PointerValue:
        made = super().__new__(cls, address)
        made.__dict__["_place"] = place
        return made

    def __getitem__(self, index: int) -> Any:
        return self._target(index).get()

    def __setitem__(self, index: int, value: object) -> None:
        self._target(index).set(value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self[0], name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self[0], name, value)

    # Without this, Python would iterate by indexing, through all of memory.
    __iter__ = None

    def __repr__(self) -> str:
        return f"{self:#06x}"

    def string(self) -> str:
        """The characters before the first zero."""
        size = min(MAX_STRING_BYTES, 0x10000 - self)
        return _text(self._place.scope.memory.read(int(self), size, self._bank()))

    def _bank(self) -> int | None:
        """A pointer that is stored in a ROM bank is taken to point into that bank."""
        place = self._place
        return place.bank or None if place.address < ROM_END and self < ROM_END else None

    def _target(self, index: int) -> Place:
        place = self._place
        assert isinstance(place.type, types.Pointer)
        target = place.type.target
        if not self or not target.size:
            problem = f"a pointer to {target}" if self else "NULL"
            raise BadValueError(f"cannot follow {place.name}, which is {problem}")
        address = self + index * target.size
        return Place(place.scope, f"{place.name}[{index}]", target, address, self._bank())


def _text(data: bytes) -> str:
    return data.partition(b"\0")[0].decode(errors="replace")
