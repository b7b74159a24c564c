"""SDCC's calling conventions: Python arguments to registers and stack, and the result back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gbforge.debuginfo import types
from gbforge.debuginfo.info import Function
from gbforge.debuginfo.types import CType, Signature
from gbforge.hardware import BANK_BYTES, ROM_END
from gbforge.testing.errors import BadValueError
from gbforge.testing.recording import Call
from gbforge.testing.subroutine import RETURN_ADDRESS, Returned
from gbforge.testing.values import Place, PointerValue, Scope, View, decode, encode

MAX_PUSHED_BYTES = 4096
# The trampoline of a banked call leaves the old bank and a second return address on the stack.
_TRAMPOLINE_BYTES = 4
# The registers of an argument, low byte first: by its size, and for the second by both sizes.
_FIRST = {1: "a", 2: "ed", 4: "cbed"}
_SECOND = {(1, 1): "e", (1, 2): "ed", (2, 1): "a", (2, 2): "cb"}


@dataclass
class Invocation:
    """One call. Buffers for pointer arguments lie on the stack, above the arguments."""

    function: Function
    signature: Signature
    scope: Scope
    stack_pointer: int
    data_end: int
    """Where the game's variables end, below the stack."""
    _buffers: bytes = b""
    _outputs: list[tuple[Any, CType, int]] = field(default_factory=list)
    _result_address: int | None = None
    _data_bank: int = 0

    def prepare(
        self, arguments: Sequence[Any], interrupts: bool, bank: int | None, max_frames: int
    ) -> Call:
        signature = self.signature
        parameters = self._parameters(arguments)
        encoded = [
            self._argument(kind, value, f"argument '{name}' of {self.function.name}")
            for (name, kind), value in zip(parameters, arguments, strict=True)
        ]
        registers = dict.fromkeys("abcde", 0)
        for names in self._register_names([kind for _, kind in parameters]):
            registers.update(zip(names, encoded.pop(0), strict=True))
        if isinstance(signature.returns, types.Struct) or signature.returns.size > 4:
            self._result_address = self._push(bytes(signature.returns.size))
            encoded.insert(0, self._result_address.to_bytes(2, "little"))
        stack = RETURN_ADDRESS.to_bytes(2, "little") + bytes(_TRAMPOLINE_BYTES * signature.banked)
        stack += b"".join(encoded) + self._buffers
        room = self.stack_pointer - self.data_end
        limit = min(room, MAX_PUSHED_BYTES) if room >= 0 else MAX_PUSHED_BYTES
        if len(stack) > limit:
            raise BadValueError(
                f"the arguments take {len(stack):,} bytes and the limit is {limit:,}",
                fix="put the data in one of the game's arrays and pass that",
            )
        mapped = self.function.start >> 16 or bank or self._data_bank
        address = mapped << 16 | self.function.start & 0xFFFF
        return Call(address, interrupts, bytes(registers.values()), stack, max_frames)

    def result(self, returned: Returned) -> Any:
        def pushed(address: int, size: int) -> bytes:
            return returned.stack[address - self.stack_pointer :][:size]

        for target, kind, address in self._outputs:
            data = pushed(address, kind.size)
            if isinstance(target, dict):
                target.update(decode(kind, data))
            else:
                target[:] = data if isinstance(target, bytearray) else decode(kind, data)
        kind = self.signature.returns
        if self._result_address is not None:
            return decode(kind, pushed(self._result_address, kind.size))
        if self.signature.old_convention:
            value = returned.hl << 16 | returned.de
        else:
            value = returned.a if kind.size == 1 else returned.de << 16 | returned.bc
        result = decode(kind, value.to_bytes(4, "little")[: kind.size])
        if isinstance(kind, types.Pointer):
            name = f"the result of {self.function.name}"
            return PointerValue(result, Place(self.scope, name, kind, 0, self.function.start >> 16))
        return result

    def _parameters(self, arguments: Sequence[Any]) -> list[tuple[str, CType]]:
        parameters = list(self.signature.parameters)
        extra = len(arguments) - len(parameters)
        if extra < 0 or (extra and not self.signature.variadic):
            declared = ", ".join(f"{kind} {name}" for name, kind in parameters) or "void"
            raise BadValueError(
                f"{self.function.name}({declared}) takes {len(parameters)} arguments, "
                f"not {len(arguments)}",
                fix='if its declaration was not found, give it: signature="int f(char, int)"',
            )
        for value in arguments[len(parameters) :]:
            number = types.integer(2, isinstance(value, int) and value < 0)
            parameters.append(("...", number if isinstance(value, int) else types.Pointer(number)))
        return parameters

    def _register_names(self, kinds: list[CType]) -> list[str]:
        signature = self.signature
        if signature.banked or signature.variadic or signature.old_convention:
            return []
        sizes = [0 if isinstance(kind, types.Struct) else kind.size for kind in kinds[:2]]
        first, second = [*sizes, 0, 0][:2]
        return [names for names in (_FIRST.get(first), _SECOND.get((first, second))) if names]

    def _argument(self, kind: CType, value: Any, name: str) -> bytes:
        if isinstance(value, View) and BANK_BYTES <= value._place.address < ROM_END:
            self._data_bank = value._place.bank or 0
        if isinstance(kind, types.Pointer) and not isinstance(kind.target, types.Code):
            if isinstance(value, str):
                value = value.encode() + b"\0"
            if isinstance(value, bytes | bytearray | list | tuple | dict):
                value = self._buffer(kind.target, value, name)
        return encode(kind, value, name, self.scope)

    def _buffer(self, target: CType, value: Any, name: str) -> int:
        if isinstance(value, bytes | bytearray) or not target.size:
            target = types.integer(1)
        kind = target if isinstance(value, dict) else types.Array(target, len(value))
        address = self._push(encode(kind, value, name, self.scope))
        if isinstance(value, bytearray | list | dict) and kind.size:
            self._outputs.append((value, kind, address))
        return address

    def _push(self, data: bytes) -> int:
        self._buffers = data + self._buffers
        return self.stack_pointer - len(self._buffers) & 0xFFFF
