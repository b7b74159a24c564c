"""The [tables] tables of game.toml."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from gbforge.project.c_language import C_KEYWORDS, check_c_names
from gbforge.project.section import AssetSection, Section

ValueType = Literal[
    "uint8_t", "int8_t", "uint16_t", "int16_t", "uint32_t", "int32_t", "bool", "string"
]


class ValueSpec(Section, frozen=True, kw_only=True):
    """What a column or a constant may hold."""

    type: Annotated[ValueType, Meta(description="The C type; string is const char *.")] = "uint8_t"
    min: Annotated[
        int | float | None,
        Meta(description="The least value as written, or a string's least length."),
    ] = None
    max: Annotated[
        int | float | None, Meta(description="The greatest value, or a string's greatest length.")
    ] = None
    scale: Annotated[
        Annotated[float, Meta(gt=0, le=2**32)] | None,
        Meta(description="Values may have a fraction; each is multiplied by this and rounded."),
    ] = None
    choices: Annotated[
        list[str], Meta(description="The words allowed; each is stored as its place in this list.")
    ] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_c_names(self.choices, "choice")
        if self.type in ("bool", "string") and (self.scale or self.choices):
            raise ValueError(f"scale and choices need an integer type, not {self.type}")


class TableSpec(AssetSection, frozen=True, kw_only=True):
    """A CSV file that becomes an array of structs (columns) or a list of macros (constants)."""

    file: Annotated[Path, Meta(description="The CSV file.")]
    columns: Annotated[
        dict[str, ValueType | ValueSpec],
        Meta(description="The struct's members in order, each with its type or its rules."),
    ] = field(default_factory=dict)
    constants: Annotated[
        dict[str, ValueType | ValueSpec],
        Meta(description="The rows of a name,value table, each with its type or its rules."),
    ] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if bool(self.columns) == bool(self.constants):
            raise ValueError(
                'a table needs either columns or constants, such as columns = { speed = "uint8_t" }'
            )
        check_c_names([*self.columns, *self.constants], "name")
        if keyword := min(C_KEYWORDS & self.columns.keys(), default=None):
            raise ValueError(f"the column '{keyword}' is a C keyword: choose another name")

    @property
    def rules(self) -> dict[str, ValueSpec]:
        return {
            name: ValueSpec(type=rule) if isinstance(rule, str) else rule
            for name, rule in (self.columns or self.constants).items()
        }
