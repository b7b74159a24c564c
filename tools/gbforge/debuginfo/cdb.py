"""SDCC's .cdb file, as records. Types stay text until asked for: most are never needed.

    M:module                                        starts a module's records
    F:G$name$0_0$0({2}DF,SV:S),C,0,0,0,0,0          a function
    S:Fmodule$name$0_0$0({4}DA4d,SC:U),E,0,0        a variable; then whether and where it is stacked
    T:Fmodule$tag[({0}S:S$member$0_0$0(...),Z,0,0)]  a struct
    L:G$name$0_0$0:C0A0                             an address, also of a line of C (C$)

A scope is G for global, Fmodule for a file's static and Lmodule.function for a local.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from gbforge.debuginfo import types
from gbforge.debuginfo.symbols import canonical
from gbforge.debuginfo.types import CType

_NUMBER = r"\d{1,9}"
_DECLARATION = re.compile(
    rf"[FS]:([GFL][^$]*)\$([^$]+)\$({_NUMBER}(?:_{_NUMBER})?)\$({_NUMBER})"
    rf"\((\{{{_NUMBER}\}}[^)]*)\),(\w),\d,(-?{_NUMBER})"
)
_STRUCT = re.compile(r"T:F[^$]*\$([^\[]+)\[(.*)\]")
_MEMBER = re.compile(rf"\(\{{({_NUMBER})\}}S:S\$([^$]*)\$[^(]*\((\{{{_NUMBER}\}}[^)]*)\)")
_ADDRESS = re.compile(r"L:(.*):([0-9A-Fa-f]{1,8})$")
_SOURCE_LINE = re.compile(rf"C\$(.*)\$({_NUMBER})\$[\d_]+\$\d+$")
_ARRAY = re.compile(rf"DA({_NUMBER})d?$")
_BITFIELD = re.compile(r"SB(\d)\$([1-9]\d?)$")
_INTEGER_SIZES = {"SC": 1, "SS": 2, "SI": 2, "SL": 4}
_MAX_NESTING = 64


class Declaration(NamedTuple):
    module: str
    scope: str
    name: str
    level: str
    block: int
    type: str
    space: str
    """R for registers and B for the stack; anything else has a fixed address."""
    stack_offset: int

    @property
    def label(self) -> str:
        return f"{self.scope}${self.name}${self.level}${self.block}"

    @property
    def is_function(self) -> bool:
        return self.type.partition("}")[2].startswith("DF")


@dataclass
class Cdb:
    functions: list[Declaration] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    addresses: dict[str, int] = field(default_factory=dict)
    lines: list[tuple[int, str, int]] = field(default_factory=list)
    """Address, file and line number."""
    struct_text: dict[tuple[str, str], str] = field(default_factory=dict)
    _structs: dict[tuple[str, str], types.Struct] = field(default_factory=dict)

    def type_of(self, declaration: Declaration) -> CType:
        return self._type(declaration.module, declaration.type, 0)

    def struct(self, module: str, tag: str, depth: int = 0) -> types.Struct:
        if known := self._structs.get((module, tag)):
            return known
        made = self._structs[module, tag] = types.Struct(tag)
        for offset, name, text in _MEMBER.findall(self.struct_text.get((module, tag), "")):
            member = self._type(module, text, depth + 1)
            made.members[name] = types.Member(int(offset), member)
            made.size = max(made.size, int(offset) + member.size)
        return made

    def _type(self, module: str, text: str, depth: int) -> CType:
        size_text, _, chain = text[1:].partition("}")
        chain, _, sign = chain.rpartition(":")
        *derived, base = chain.split(",")
        if depth + len(derived) > _MAX_NESTING:
            return types.Void()
        lengths = [_ARRAY.match(step) for step in derived]
        # SDCC writes `long long` as `int`, so the size has to tell them apart.
        size = int(size_text)
        for length in lengths:
            size = size // int(length[1]) if length and int(length[1]) else 0
        kind = self._base(module, base, size, sign == "S", depth)
        for step, length in reversed(list(zip(derived, lengths, strict=True))):
            if length:
                kind = types.Array(kind, int(length[1]))
            else:
                kind = types.Code(kind) if step == "DF" else types.Pointer(kind)
        return kind

    def _base(self, module: str, base: str, size: int, signed: bool, depth: int) -> CType:
        if base in _INTEGER_SIZES:
            return types.integer(8 if size == 8 else _INTEGER_SIZES[base], signed)
        if bitfield := _BITFIELD.match(base):
            shift, bits = int(bitfield[1]), int(bitfield[2])
            return types.Integer((shift + bits + 7) // 8, signed, bits, shift)
        if base.startswith("ST"):
            return self.struct(module, base[2:], depth)
        simple: dict[str, CType] = {"SF": types.Float(), "": types.Bool(), "SX": types.Bool()}
        return simple.get(base, types.Void())


def parse_cdb(text: str) -> Cdb:
    """Lines that are no known record are passed over, as SDCC adds kinds between releases."""
    cdb = Cdb()
    module = ""
    for line in text.splitlines():
        if line.startswith("M:"):
            module = line[2:].strip()
        elif found := _ADDRESS.match(line):
            label, address = found[1], canonical(int(found[2], 16))
            if source := _SOURCE_LINE.match(label):
                cdb.lines.append((address, source[1], int(source[2])))
            elif not label.startswith("A$"):
                cdb.addresses[label] = address
        elif found := _DECLARATION.match(line):
            scope, name, level, block, kind, space, offset = found.groups()
            (cdb.functions if line[0] == "F" else cdb.declarations).append(
                Declaration(module, scope, name, level, int(block), kind, space, int(offset))
            )
        elif found := _STRUCT.match(line):
            cdb.struct_text[module, found[1]] = found[2]
    return cdb
