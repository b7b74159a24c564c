"""Which of the functions whose address is taken can reach each call through a pointer.

Without this, a scene handler that calls printf, which has a pointer of its own, would look
recursive. It is Andersen's inclusion-based points-to analysis with one object for each symbol,
made lazy: a routine is traced only when a wanted value may come from it, or when the address of
a watched object may pass through it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial

from gbforge.budget.stack.code import Code
from gbforge.budget.stack.dataflow import (
    REGISTERS,
    STACK_ARGUMENT,
    WRITTEN_BY_OTHERS,
    Flows,
    H,
    L,
    Source,
    stack_argument_bytes,
    trace,
)
from gbforge.budget.stack.routines import Routines
from gbforge.budget.stack.walk import Call

Site = tuple[int, int]
"""A routine's entry and the place of a call in it."""
Node = tuple[Hashable, ...]
"""A set of objects: (entry, *Source), (entry, "return", register) or ("in", object)."""
_UNKNOWN = 1 << 40
"""The object that stands for an address which has come by a way that is not followed."""
_COPIES = ("memcpy", "__memcpy", "memmove")
_B, _C, _D, _E = (REGISTERS.index(name) for name in "bcde")


def _frame(entry: int) -> tuple[int, int]:
    """Objects for what is written into a frame by pointer, and for what its routine puts there."""
    return -2 * entry - 2, -2 * entry - 1


class Pointers:
    def __init__(self, code: Code, routines: Routines, initial_data: tuple[range, int]) -> None:
        """`initial_data` is where the variables' first values are, and how far away they go."""
        self._code, self._routines = code, routines
        self.targets: dict[Site, set[int]] = {}
        self.incomplete: set[Site] = set()
        """The calls that may have more targets than those."""
        self.traced: dict[int, Flows] = {}
        self.callers_needed: set[int] = set()
        self.watched: set[int] = set()
        self._work: list[Callable[[], None]] = []

        # The constraints. `_needs` is `_into` backwards, and also leads from a load to its pointer.
        self._holds: dict[Node, set[int]] = defaultdict(set)
        self._holders: dict[int, list[Node]] = defaultdict(list)
        self._into: dict[Node, set[Node]] = defaultdict(set)
        self._needs: dict[Node, list[Node]] = defaultdict(list)
        self._on_object: dict[Node, list[Callable[[int], None]]] = defaultdict(list)
        self._stored_through: dict[Node, list[Node]] = defaultdict(list)
        self._wanted: set[Node] = set()

        # What the walk has told of every routine that can run, traced or not.
        self._known: set[int] = set()
        self._callers: dict[int, set[int]] = defaultdict(set)
        self._mentions: dict[int, set[int]] = defaultdict(set)
        self._operands: set[int] = set()

        # The addresses that tables and variables hold from the start.
        self._contents: dict[int, set[int]] = defaultdict(set)
        self._containers: dict[int, set[int]] = defaultdict(set)
        for place, target in code.pointees.items():
            place += initial_data[1] if place in initial_data[0] else 0
            symbol = code.objects.symbol_at(place)
            if symbol is None or symbol.kind == "function":
                continue
            may_be_code = symbol.kind == "label" or "_ISR_" in symbol.name
            if not (may_be_code and code.in_rom(place) and code.is_jumped_to(place)):
                self._contents[symbol.address].add(self._object(target))
                self._containers[self._object(target)].add(symbol.address)

    def _object(self, address: int) -> int:
        """An address in code stands for itself, since any label there may be a routine."""
        symbol = self._code.objects.symbol_at(address)
        if symbol is None or (symbol.kind != "data" and self._code.in_rom(address)):
            return address
        return symbol.address

    def solve(self, entries: Iterable[int]) -> None:
        """Fill in `targets` for all that `entries` may come to run."""
        for entry in entries:
            self._reach(entry)
        while self._work:
            self._work.pop()()

    def lost_functions(self) -> list[int]:
        """C functions whose address is taken, and that were not seen to reach any call."""
        reached = {target for targets in self.targets.values() for target in targets}
        return sorted(self.address_taken() - reached)

    def address_taken(self) -> set[int]:
        return set(filter(self._code.is_compiled, self._containers.keys() | self._operands))

    def _reach(self, entry: int) -> None:
        if entry not in self._known:
            self._known.add(entry)
            self._work.append(partial(self._index, entry))

    def _index(self, entry: int) -> None:
        routine = self._routines[entry]
        self._operands |= routine.addresses_taken()
        for mentioned in map(self._object, routine.mentions):
            self._mentions[mentioned].add(entry)
            if mentioned in self.watched:
                self._trace(entry)
        for call in routine.calls:
            if call.target is None:
                self._trace(entry)
            else:
                self._note_call(entry, call.target)

    def _note_call(self, caller: int, callee: int) -> None:
        self._reach(callee)
        self._callers[callee].add(caller)
        if callee in self.callers_needed:
            self._trace(caller)

    def _trace_callers(self, entry: int) -> None:
        if entry not in self.callers_needed:
            self.callers_needed.add(entry)
            for caller in list(self._callers[entry]):
                self._trace(caller)

    def _trace(self, entry: int) -> None:
        if entry not in self.traced:
            self.traced[entry] = trace(self._code, self._routines[entry])
            self._work.append(partial(self._constrain, entry))

    def _node(self, entry: int, mask: int) -> Node:
        """A node for the union of some sources."""
        sources = self.traced[entry].members(mask)
        if len(sources) == 1:
            return entry, *sources[0]
        union = entry, "union", mask
        if union not in self._needs:
            for source in sources:
                self._flow((entry, *source), union)
        return union

    def _constrain(self, entry: int) -> None:
        flows, routine = self.traced[entry], self._routines[entry]
        node = partial(self._node, entry)
        for source in flows.sources:
            self._seed(entry, source)
        self._flow(node(flows.locals), ("in", _frame(entry)[1]))
        self._flow(("in", _frame(entry)[0]), (entry, "load", WRITTEN_BY_OTHERS, 0))
        for place, pointer in flows.loads.items():
            if pointer:
                self._load(node(pointer), (entry, "load", place, 0))
        for pointer, value in flows.stores.values():
            if pointer and value:
                self._store(node(pointer), node(value))
        results = flows.results if self._code.may_return_address(entry) else []
        for register, value in enumerate(results):
            for source in flows.members(value):
                # A caller gets back its own argument, not every caller's: see _connect.
                if source[0] not in ("argument", "locals"):
                    self._flow((entry, *source), (entry, "return", register))
        for call in routine.calls:
            if call.place not in flows.arguments:
                continue
            if call.target is not None:
                self._connect(entry, call, call.target)
            else:
                self.targets.setdefault((entry, call.place), set())
                callee = node(flows.callees[call.place])
                self._each_object(callee, partial(self._found_callee, entry, call))
                self._want(callee)

    def _seed(self, entry: int, source: Source) -> None:
        if source[0] == "address":
            self._add((entry, *source), {self._object(source[1])})
        elif source[0] == "locals":
            self._add((entry, *source), set(_frame(entry)))
        elif source[0] == "unknown":
            self._add((entry, *source), {_UNKNOWN})

    def _is_routine(self, address: int) -> bool:
        """A table's other fields reach a call too, and assembly does not say what is code."""
        symbol = self._code.objects.symbol_at(address)
        if symbol is None or symbol.kind != "label" or not self._code.in_rom(address):
            return self._code.is_compiled(address)
        return all(map(self._code.is_sensible, self._routines[address].branches))

    def _found_callee(self, entry: int, call: Call, target: int) -> None:
        if target == _UNKNOWN:
            self.incomplete.add((entry, call.place))
        elif self._is_routine(target):
            self.targets[entry, call.place].add(target)
            self._note_call(entry, target)
            self._connect(entry, call, target)

    def _connect(self, entry: int, call: Call, callee: int) -> None:
        place = call.place
        passed = self.traced[entry].arguments[place]
        node = partial(self._node, entry)
        symbol = self._code.objects.symbol_at(callee)
        if symbol and symbol.name in _COPIES:
            # Kept apart for each call, or every struct that is ever copied would share its fields.
            copied, destination = (entry, "copied", place), node(passed[_D] | passed[_E])
            self._load(node(passed[_B] | passed[_C]), copied)
            self._store(destination, copied)
            for register in (_B, _C):
                self._flow(destination, (entry, "result", place, register))
            return
        # A trampoline's own bytes lie between the arguments and the return address.
        calls = self._routines[entry].calls
        shift = call.depth - min(it.depth for it in calls if it.place == place)
        shifted = {at + shift * (at >= len(REGISTERS)): value for at, value in passed.items()}
        registers = range(len(REGISTERS))
        if self._code.is_compiled(callee) or self._code.is_compiled(entry):
            # What is left over in HL and in the caller's locals would drag in most of the program.
            registers = range(_E + 1)
            shifted = {at: value for at, value in shifted.items() if at not in (H, L)}
        if self._code.is_compiled(callee):
            end = STACK_ARGUMENT + stack_argument_bytes(self._routines[callee])
            shifted = {at: value for at, value in shifted.items() if at < end}
        for position, value in shifted.items():
            if value:
                self._flow(node(value), (callee, "argument", position, 0))

        def returned(register: int) -> None:
            self._trace(callee)
            result, flows = (entry, "result", place, register), self.traced[callee]
            for kind, position, _ in flows.members(flows.results[register]):
                if kind == "argument" and shifted.get(position):
                    self._flow(node(shifted[position]), result)

        for register in registers:
            self._flow((callee, "return", register), (entry, "result", place, register))
            self._when_traced(callee, partial(returned, register))

    def _when_traced(self, entry: int, action: Callable[[], None]) -> None:
        """A traced routine's `locals` node gains its frame's objects, which is the signal."""
        own = _frame(entry)[0]
        self._each_object((entry, "locals", 0, 0), lambda it: action() if it == own else None)

    def _each_object(self, node: Node, action: Callable[[int], None]) -> None:
        self._on_object[node].append(action)
        for held in self._holds.get(node, ()):
            self._work.append(partial(action, held))

    def _load(self, pointer: Node, loaded: Node) -> None:
        def from_object(held: int) -> None:
            if held == _UNKNOWN:
                return
            symbol = self._code.objects.symbol_at(held)
            if symbol and symbol.kind != "data" and self._code.in_rom(held):
                # A table in assembly may share its symbol with code.
                self._add(loaded, set(map(self._object, self._code.address_list(held))))
            else:
                self._add(loaded, self._contents.get(held, set()))
            if self._code.in_rom(held):
                return
            if symbol and symbol.size == 1:
                # Far more often the index into a table of addresses than half of one.
                self._add(loaded, {_UNKNOWN})
            else:
                self._flow(("in", held), loaded)

        self._each_object(pointer, from_object)
        self._needs[loaded].append(pointer)
        if loaded in self._wanted:
            self._want(pointer)

    def _store(self, pointer: Node, value: Node) -> None:
        def into_object(held: int) -> None:
            is_own_slots = held < 0 and held % 2  # The second of `_frame`.
            if held != _UNKNOWN and not self._code.in_rom(held) and not is_own_slots:
                self._flow(value, ("in", held))

        self._each_object(pointer, into_object)
        self._stored_through[value].append(pointer)
        if not self.watched.isdisjoint(self._holds.get(value, ())):
            self._want(pointer)

    def _flow(self, source: Node, destination: Node) -> None:
        if destination not in self._into[source]:
            self._into[source].add(destination)
            self._needs[destination].append(source)
            if source in self._holds:
                self._add(destination, self._holds[source])
            if destination in self._wanted:
                self._want(source)

    def _add(self, node: Node, objects: set[int]) -> None:
        if objects and (new := objects - self._holds[node]):
            self._holds[node] |= new
            for destination in self._into.get(node, ()):
                self._work.append(partial(self._add, destination, new))
            for action in self._on_object.get(node, ()):
                self._work += [partial(action, held) for held in new]
            for held in new:
                self._holders[held].append(node)
            if not self.watched.isdisjoint(new):
                self._work.append(partial(self._follow, node))

    def _want(self, node: Node) -> None:
        """Find everything that `node` may hold."""
        if node in self._wanted:
            return
        self._wanted.add(node)
        self._work += [partial(self._want, needed) for needed in self._needs.get(node, ())]
        match node:
            case ("in", int(held)):
                self._watch(held)
            case (int(entry), "argument", *_):
                self._trace_callers(entry)
            case (int(entry), "return", _):
                self._trace(entry)

    def _watch(self, held: int) -> None:
        """Find everywhere that an object's address goes, and so every store into it."""
        if held not in self.watched:
            self.watched.add(held)
            for entry in list(self._mentions.get(held, ())):
                self._trace(entry)
            self._work += [partial(self._watch, it) for it in self._containers.get(held, ())]
            self._work += [partial(self._follow, node) for node in self._holders.get(held, ())]

    def _follow(self, node: Node) -> None:
        for pointer in self._stored_through.get(node, ()):
            self._want(pointer)
        match node:
            case ("in", int(held)):
                self._watch(held)
            case (int(entry), "argument", *_):
                self._trace(entry)
            case (int(entry), "return", _):
                self._trace_callers(entry)
