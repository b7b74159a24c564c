"""Parsed TOML to typed values, with errors that name the key.

msgspec checks each value. This walk around it knows the whole path to that value, which
msgspec's own messages abbreviate, and forgives letter case where no meaning hangs on it.
"""

import functools
import os
import re
import types
import typing
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from gbforge.errors import display_path, suggest
from gbforge.project.toml_lines import plain_key

Keys = tuple[str, ...]
TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}


class BadValueError(Exception):
    def __init__(self, keys: Keys, message: str, fix: str) -> None:
        super().__init__(message)
        self.keys = keys
        self.message = message
        self.fix = fix


def _alternatives(kind: Any) -> list[Any]:
    """The types that `kind` allows, without annotations."""
    origin = typing.get_origin(kind)
    if origin is Annotated:
        return _alternatives(typing.get_args(kind)[0])
    if origin in (typing.Union, types.UnionType):
        return [one for member in typing.get_args(kind) for one in _alternatives(member)]
    return [kind]


def _description(kind: Any) -> str:
    notes = (getattr(note, "description", None) for note in getattr(kind, "__metadata__", ()))
    return next(filter(None, notes), "")


def _existing_path(text: str, keys: Keys, folder: Path) -> Path:
    path = Path(os.path.normpath(folder / text.replace("\\", "/")))
    if text and os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        return path
    beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    raise BadValueError(
        keys,
        f"{'.'.join(keys)}: there is no file {display_path(path)}",
        f"paths start at the folder of game.toml; {suggest(path.name, beside)}"
        if beside
        else "paths start at the folder of game.toml",
    )


@functools.cache
def _fields(kind: type) -> dict[str, msgspec.structs.FieldInfo]:
    """By key. Resolving their annotations takes longer than checking a table against them."""
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _table(table: dict[str, Any], kind: type[msgspec.Struct], keys: Keys, folder: Path) -> Any:
    fields = _fields(kind)
    where = f"[{'.'.join(keys)}]" if keys else "game.toml's top level"
    values = {}
    for key, value in table.items():
        field = fields.get(plain_key(key))
        if field is None:
            raise BadValueError(
                (*keys, key), f"unknown key '{key}' in {where}", suggest(key, fields)
            )
        if field.name in values:
            raise BadValueError((*keys, key), f"'{key}' is in {where} twice", "remove one")
        values[field.name] = convert(value, field.type, (*keys, key), folder)
    for name, field in fields.items():
        if field.required and field.name not in values:
            fix = f"add a line `{name} = ...`. {_description(field.type)}".strip()
            raise BadValueError(keys, f"{where} needs the key '{name}'", fix)
    try:
        return kind(**values)
    except ValueError as error:
        raise BadValueError(keys, f"{where}: {error}", "correct this table") from None


def _expectation(error: Exception) -> str:
    """msgspec's complaint in the words of TOML."""
    if "matching regex" in str(error):
        return "it has a character that is not allowed there"
    text = re.sub(r", got `.*| - at `.*", "", str(error)).replace(" | null", "")
    text = re.sub(r"`([\w |]+)`", lambda match: match[1].replace(" | ", " or "), text)
    text = re.sub(r"\b[a-z]+\b", lambda match: TYPE_WORDS.get(match[0], match[0]), text)
    return text[0].lower() + text[1:]


def _refusal(value: object, kind: Any, keys: Keys, error: Exception, listed: bool) -> BadValueError:
    shown = msgspec.json.encode(value, enc_hook=str).decode()[:80]
    literals = [one for one in _alternatives(kind) if typing.get_origin(one) is Literal]
    if choices := [str(choice) for one in literals for choice in typing.get_args(one)]:
        quoted_number = isinstance(value, str) and value in choices
        fix = "remove the quotes" if quoted_number else f"choose from {', '.join(choices)}"
        return BadValueError(keys, f"{'.'.join(keys)} cannot be {shown}", fix)
    verb = "has the item" if listed else "is"
    return BadValueError(
        keys,
        f"{'.'.join(keys)} {verb} {shown}: {_expectation(error)}",
        f"change the value. {_description(kind)}".strip(),
    )


def convert(value: Any, kind: Any, keys: Keys, folder: Path, listed: bool = False) -> Any:
    """`value` as a `kind`. Paths are taken from `folder`. A `listed` value is an item of a list."""
    for option in _alternatives(kind):
        origin, arguments = typing.get_origin(option), typing.get_args(option)
        if isinstance(value, dict) and isinstance(option, msgspec.StructMeta):
            return _table(value, typing.cast("type[msgspec.Struct]", option), keys, folder)
        if isinstance(value, dict) and origin is dict:
            value = {k: convert(v, arguments[1], (*keys, k), folder) for k, v in value.items()}
        elif isinstance(value, list) and origin is list:
            value = [convert(item, arguments[0], keys, folder, listed=True) for item in value]
        elif isinstance(value, str) and option is Path:
            return _existing_path(value, keys, folder)
        elif isinstance(value, str) and origin is Literal and value.lower() in arguments:
            value = value.lower()

    def path_hook(_: type, item: object) -> Path:
        if not isinstance(item, str | Path):
            raise TypeError("Expected a file's path in quotes")
        return item if isinstance(item, Path) else _existing_path(item, keys, folder)

    try:
        return msgspec.convert(value, kind, dec_hook=path_hook, str_keys=True)
    except msgspec.ValidationError as error:
        raise _refusal(value, kind, keys, error, listed) from None
