"""What only the C source can tell: constants, argument order and the types of constant data.

The .cdb has no enum names, lists a function's parameters out of order and among its locals,
and omits constant data that is defined above a function.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from gbforge.debuginfo import types
from gbforge.debuginfo.cdb import Declaration
from gbforge.debuginfo.constants import Constants
from gbforge.debuginfo.declarations import (
    Declared,
    Prototype,
    bare_code,
    find_prototype,
    read_declaration,
    split_commas,
    top_level,
)
from gbforge.debuginfo.info import DebugInfo, Function, Variable
from gbforge.debuginfo.symbols import in_rom
from gbforge.debuginfo.types import CType, Signature
from gbforge.errors import ForgeError
from gbforge.files import MAX_TEXT_BYTES, read_bytes

_BANKED_ARGUMENTS_OFFSET = 6
_MAX_TYPEDEF_DEPTH = 8
_SIGNATURE_EXAMPLE = 'signature="uint16_t f(uint8_t, const char *)"'


class Sources:
    """Files that are missing are passed over: a ROM is often copied without them."""

    def __init__(self, debug: DebugInfo) -> None:
        self.debug = debug
        self._texts: dict[Path, str] = {}
        self._signatures: dict[tuple[Function, str | None], Signature] = {}

    @cached_property
    def constants(self) -> Constants:
        defines = self.debug.record.defines if self.debug.record else {}
        return Constants(((path, self._code(path)) for path in self._files), defines)

    def constant(self, name: str) -> int:
        return self.constants.value(name)

    def signature(self, function: Function, given: str | None = None) -> Signature:
        """`given` is a C prototype to use in place of whatever is known."""
        if (function, given) not in self._signatures:
            found = self._given(function, given) if given else self._known(function)
            self._signatures[function, given] = found
        return self._signatures[function, given]

    def type_of(self, variable: Variable) -> CType | None:
        kind = variable.type
        if kind is None:
            pattern = re.compile(
                rf"(?<!\w){re.escape(variable.name)}\s*(?:\[[^\]]*\]\s*)*(?=[=;,])"
            )
            kind = next(self._declared_types(variable, pattern), None)
        if kind is None and in_rom(variable.address):
            kind = types.Array(types.integer(1), 0)
        if isinstance(kind, types.Array) and not kind.length and kind.element.size:
            return types.Array(
                kind.element, self.debug.room_at(variable.address) // kind.element.size
            )
        return kind

    def parse_type(self, text: str) -> CType:
        """Such as `uint16_t`, `Ghost[4]` or `char *`."""
        kind = self._read(text, "", None).type
        if kind is None or not kind.size:
            raise ForgeError(f"cannot read the type '{text}'", fix="write such as 'uint16_t[3]'")
        return kind

    @cached_property
    def _files(self) -> list[Path]:
        record = self.debug.record
        if record is None:
            return list(self.debug.nearby_sources.values())
        names = [module.source for module in record.modules if module.source]
        names += [header for module in record.modules for header in module.headers]
        return [Path(name) for name in dict.fromkeys(names) if name.endswith((".c", ".h"))]

    def _code(self, path: Path) -> str:
        if path not in self._texts:
            data = read_bytes(path, 4 * MAX_TEXT_BYTES) if path.is_file() else b""
            # The compiler takes any bytes in comments and strings, and only the rest matters here.
            text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
            self._texts[path] = bare_code(text)
        return self._texts[path]

    def _files_for(self, module: str, static: bool) -> Iterator[Path]:
        """The module's own source first, and the library's headers last."""
        record = self.debug.record
        if record:
            known = [each for each in record.modules if each.name == module and each.source]
            yield from (
                Path(name) for each in known for name in (each.source, *each.headers) if name
            )
        else:
            yield from (path for path in self._files if path.stem == module)
        if not static:
            yield from self._files
            for folder in record.include_folders if record else ():
                yield from sorted(Path(folder).rglob("*.h"))

    def _declared_types(self, variable: Variable, pattern: re.Pattern[str]) -> Iterator[CType]:
        for path in self._files_for(variable.module, variable.static):
            if not pattern.search(self._code(path)):
                continue
            code = self._code(path) if variable.function else top_level(self._code(path))
            for found in pattern.finditer(code):
                start = max(code.rfind(mark, 0, found.start()) for mark in ";{})") + 1
                if "(" in code[start : found.end()]:
                    continue
                first, *others = split_commas(code[start : found.end()])
                if others:
                    # `const int a = 1, b` gives b the words before a.
                    words = re.findall(r"\w+", re.split(r"[=\[]", first)[0])
                    first = " ".join([*words[:-1], others[-1]])
                declared = self._read(first, variable.module, path)
                if declared.type and declared.name == variable.name:
                    yield declared.type

    def _read(self, text: str, module: str, home: Path | None, depth: int = 0) -> Declared:
        def length_of(expression: str) -> int:
            try:
                return max(self.constants.evaluate(expression, home), 0)
            except ValueError:
                return 0

        return read_declaration(text, lambda name: self._named(name, module, depth), length_of)

    def _named(self, name: str, module: str, depth: int) -> CType | None:
        """The type behind a typedef or a struct's tag."""
        structs = self.debug.cdb.struct_text
        tagged = sorted(
            (key for key in structs if key[1] == name), key=lambda key: key[0] != module
        )
        if tagged:
            return self.debug.cdb.struct(*tagged[0])
        ending = re.compile(rf"(?<!\w){name}\s*(?:\[[^\]]*\]\s*|\)\s*\([^;]*)*;")
        for path in self._files_for(module, False) if depth < _MAX_TYPEDEF_DEPTH else ():
            code = self._code(path)
            for found in ending.finditer(code):
                start = code.rfind("typedef", 0, found.start())
                text = code[start + len("typedef") : found.end() - 1]
                head, brace, rest = text.partition("{")
                body, _, tail = rest.rpartition("}")
                if start < 0 or ";" in head:
                    continue
                if not brace:
                    return self._read(text, module, path, depth + 1).type
                if tail.strip() == name:
                    return self._enum(body, path) if "enum" in head else self._struct(body, module)
        return None

    def _struct(self, body: str, module: str) -> CType | None:
        """An untagged struct has a made-up tag in the .cdb, so it is known by its members."""
        body = re.sub(r"\[[^\]]*\]|:\s*\d+|\)\s*\([^()]*\)", "", top_level(body).replace("{};", ""))
        names = re.findall(r"(\w+)\s*[,;]", body)
        cdb = self.debug.cdb
        for key in sorted(cdb.struct_text, key=lambda key: key[0] != module):
            if names and f"${names[0]}$" in cdb.struct_text[key]:
                struct = cdb.struct(*key)
                if list(struct.members) == names:
                    return struct
        return None

    def _enum(self, body: str, home: Path) -> CType | None:
        """SDCC gives an enum the smallest type that holds its members."""
        try:
            names = re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body)
            values = [self.constants.evaluate(name, home) for name in names]
        except ValueError:
            return None
        kinds = (
            types.integer(size, signed) for size in (1, 2, 4) for signed in (size > 1, size == 1)
        )
        return next((kind for kind in kinds if all(each in kind.limits for each in values)), None)

    def _given(self, function: Function, text: str) -> Signature:
        found = re.fullmatch(r"([\w\s*]+?)\s*\((.*)", text.strip(), re.DOTALL)
        returns = self._read(found[1], function.module, None) if found else None
        prototype = find_prototype(f"int f({found[2]}", "f") if found else None
        if not (returns and returns.type and prototype):
            raise ForgeError(
                f"cannot read the signature '{text}'", fix=f"write {_SIGNATURE_EXAMPLE}"
            )
        return self._from_prototype(function, prototype, returns.type, {})

    def _known(self, function: Function) -> Signature:
        cdb = self.debug.cdb
        declaration = function.declaration or next(
            (each for each in cdb.declarations if each.name == function.name and each.is_function),
            None,
        )
        code = cdb.type_of(declaration) if declaration else None
        returns = code.returns if isinstance(code, types.Code) else None
        scope = f"L{function.module}.{function.name}"
        outermost = [
            each for each in cdb.declarations if each.scope == scope and each.level == "1_0"
        ]
        for path in self._files_for(function.module, function.static):
            if function.name in self._code(path) and (
                prototype := find_prototype(top_level(self._code(path)), function.name)
            ):
                # The .cdb writes `long long` as `int`, so for that the source is believed.
                written = self._read(prototype.returns, function.module, path).type
                if returns is None or (written and written.size == 8):
                    returns = written
                if returns is not None:
                    return self._from_prototype(
                        function, prototype, returns, {each.name: each for each in outermost}
                    )
        if function.declaration and returns:
            return self._from_cdb(function, returns, outermost)
        raise ForgeError(
            f"the type of {function.name} is not known",
            fix=f"build with debug information, or pass {_SIGNATURE_EXAMPLE}",
        )

    def _from_prototype(
        self,
        function: Function,
        prototype: Prototype,
        returns: CType,
        compiled: dict[str, Declaration],
    ) -> Signature:
        parameters = []
        for number, text in enumerate(prototype.parameters, 1):
            if text == "...":
                continue
            name = next((word for word in re.findall(r"\w+", text)[::-1] if word in compiled), "")
            kind: CType | None
            if name:
                kind = self.debug.cdb.type_of(compiled[name])
            else:
                name, kind = self._read(text, function.module, None)
            if isinstance(kind, types.Array):
                kind = types.Pointer(kind.element)
            if kind is None:
                raise ForgeError(
                    f"the type of '{text}' in {function.name} is not known",
                    fix=f"pass it in plain types, as in {_SIGNATURE_EXAMPLE}",
                )
            parameters.append((name or f"#{number}", kind))
        return Signature(
            returns,
            tuple(parameters),
            variadic="..." in prototype.parameters,
            banked=bool(prototype.attributes & {"BANKED", "__banked"})
            or self._is_banked(function, list(compiled.values())),
            old_convention=bool(prototype.attributes & {"OLDCALL", "__sdcccall(0)"}),
        )

    def _from_cdb(
        self, function: Function, returns: CType, outermost: list[Declaration]
    ) -> Signature:
        stacked = sorted(
            (each for each in outermost if each.stack_offset > 0),
            key=lambda each: each.stack_offset,
        )
        # A parameter that came in a register is put in block 0, or stays in that of the others.
        blocks = {0, *(each.block for each in stacked)}
        passed = [each for each in outermost if each.block in blocks and each not in stacked]
        parameters = tuple(
            (each.name, self.debug.cdb.type_of(each)) for each in [*reversed(passed), *stacked]
        )
        banked = self._is_banked(function, outermost)
        first = parameters[0][1] if parameters else types.Void()
        all_stacked = not passed and not banked and not isinstance(first, types.Struct)
        if all_stacked and first.size in (1, 2, 4):
            raise ForgeError(
                f"without its source, it is not known how {function.name} is called",
                fix=f"pass its declaration, with any OLDCALL or '...', as in {_SIGNATURE_EXAMPLE}",
            )
        return Signature(returns, parameters, banked=banked)

    def _is_banked(self, function: Function, outermost: list[Declaration]) -> bool:
        offsets = [each.stack_offset for each in outermost if each.stack_offset > 0]
        if offsets:
            return min(offsets) == _BANKED_ARGUMENTS_OFFSET
        return f"b_{function.name}" in self.debug.symbols


@lru_cache(maxsize=16)
def sources_of(debug: DebugInfo) -> Sources:
    """Shared, so that a test's fresh console does not read the source again."""
    return Sources(debug)
