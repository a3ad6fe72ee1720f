"""JSON, read without floats and without losing a repeated key."""

import json
from typing import Any, NoReturn, TypeVar

from exactcp.core.errors import InputError
from exactcp.core.text import quoted
from exactcp.files.lines import FilePath, located, refusal

T = TypeVar("T")
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a string or a number", bool: "true or false"}


class Numeral(str):
    """A JSON number, kept as its text."""

    __slots__ = ()


def parse_document(path: FilePath, text: str) -> Any:
    """The JSON value in a file's text. Each number is a `Numeral`."""
    try:
        with located(path):
            return json.loads(
                text, parse_int=Numeral, parse_float=Numeral, parse_constant=_no_constant, object_pairs_hook=_object
            )
    except json.JSONDecodeError as error:
        raise refusal(
            path, f"line {error.lineno}", f"this is not valid JSON ({error.msg}, column {error.colno})"
        ) from None
    except RecursionError:
        raise refusal(path, "", "the JSON is nested too deeply to be a model") from None


def expect(kind: type[T], value: object, what: str) -> T:
    """A part of a document that must be of a certain JSON type."""
    if not isinstance(value, kind):
        found = (
            "but it is missing"
            if value is None
            else f"not {_KINDS.get(type(value)) if isinstance(value, dict | list) else quoted(value)}"
        )
        raise InputError(f"{what} must be {_KINDS[kind]}, {found}")
    return value


def require_keys(value: dict[str, Any], allowed: tuple[str, ...]) -> None:
    """Refuse a key that would be ignored, such as a misspelt one."""
    for key in value:
        if key not in allowed:
            raise InputError(f"the key {quoted(key)} is not known here; the keys are {', '.join(allowed)}")


def _no_constant(name: str) -> NoReturn:
    raise InputError(f"{name} is not a finite number; write an exact one")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value:
            raise InputError(f"the key {quoted(key)} is given twice; give it once")
        value[key] = item
    return value
