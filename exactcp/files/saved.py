"""exactcp's own model files: versioned JSON that loads back equal, at any number length."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from exactcp.capacities.capacity import Capacity, LowerProbability, UpperProbability, plausibility
from exactcp.capacities.contour import Contour
from exactcp.core.certificate import FORMAT as CERTIFICATE_FORMAT
from exactcp.core.certificate import fraction_text
from exactcp.core.errors import InputError, LabelError, ModelError
from exactcp.core.integers import over_common_denominator
from exactcp.core.labels import Event, Label, LabelSpace, plain_label
from exactcp.core.model import Model
from exactcp.core.numbers import parse
from exactcp.core.text import quoted, show
from exactcp.credal import Assessment, Bound, CredalSet, convex_hull, credal_set
from exactcp.files.documents import Numeral, expect, parse_document, require_keys
from exactcp.files.lines import FilePath, located, read_lines

FORMAT = "exactcp-model"
VERSION = 1

_CONTENT = {
    **dict.fromkeys(["contour", "plausibility", "necessity", "lower", "upper"], "values"),
    "assessment": "bounds",
    "hull": "points",
}
_NESTING = 50
_SAFE_INTEGER = 2**53  # other JSON readers round a larger one
# Labels that JSON has no form for are written as {tag: text}.
_TAGGED: dict[str, tuple[type, Callable[[Any], str], Callable[[str], Label]]] = {
    "int": (int, show, lambda text: _integer(text)),
    "fraction": (Fraction, show, lambda text: _number(text)),
    "float": (float, repr, float),
    "decimal": (Decimal, str, Decimal),
    "bytes": (bytes, bytes.hex, bytes.fromhex),
    "date": (date, date.isoformat, date.fromisoformat),
    "datetime": (datetime, datetime.isoformat, datetime.fromisoformat),
}


def to_json(model: Model) -> str:
    """The text of a model's file. `load` gives back an equal model, whose labels have the same types."""
    if not isinstance(model, Model):
        raise ModelError(
            f"only a contour, a lower or upper probability, an assessment or a credal set can be saved, "
            f"not {quoted(model)}"
        )
    document = {"format": FORMAT, "version": VERSION, "labels": list(map(_label_json, model.labels))}
    document |= {"credal_set": isinstance(model, CredalSet), **_record(model)}
    members = (f' "{key}": {json.dumps(value, default=fraction_text)}' for key, value in document.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def load(path: FilePath) -> Any:
    """Read a model that `save` wrote. `read_model` also reads files that were written by hand."""
    document = parse_document(path, "".join(read_lines(path)))
    with located(path):
        return saved_model(expect(dict, document, "a saved model"))


def saved_model(document: dict[str, Any]) -> Model:
    """The model in a parsed file."""
    if document.get("format") == CERTIFICATE_FORMAT:
        raise InputError("this is a certificate, not a model; check it with 'exactcp verify'")
    if document.get("format") != FORMAT:
        raise InputError(f'"format" is not "{FORMAT}", so save() did not write this; read_model() reads typed files')
    if document.get("version") != str(VERSION):
        raise InputError(f"the format version is {quoted(document.get('version'))}, not {VERSION}; upgrade exactcp")
    kind = expect(str, document.get("kind"), '"kind"')
    if (content := _CONTENT.get(kind)) is None:
        raise InputError(f"the kind {quoted(kind)} is not known; upgrade exactcp")
    require_keys(document, ("format", "version", "labels", "credal_set", "kind", content))
    space = LabelSpace(map(_label, expect(list, document.get("labels"), '"labels"')))
    model = _model(kind, space, expect(list, document.get(content), f'"{content}"'))
    is_set = expect(bool, document.get("credal_set"), '"credal_set"')
    return credal_set(model) if is_set else model


def _record(model: Model) -> dict[str, Any]:
    """`model.record()`, with each distinct value of a table reduced and written once."""
    table = model.model if isinstance(model, CredalSet) else model
    if not isinstance(table, Capacity) or table.contour is not None:
        return model.record()
    text = cache(lambda top: show(Fraction(top, table.denominator)))
    return {"kind": table.kind, "values": list(map(text, table.numerators.tolist()))}


def _model(kind: str, space: LabelSpace, content: list[Any]) -> Contour | Capacity | Assessment | CredalSet:
    if kind == "assessment":
        return Assessment(space.labels, [_bound(space, expect(dict, bound, "each bound")) for bound in content])
    if kind == "hull":
        return convex_hull(space.labels, [_numbers(point) for point in content])
    if kind in ("lower", "upper"):
        return (LowerProbability if kind == "lower" else UpperProbability)(space, *_table(content))
    contour = Contour(dict(zip(space.labels, space.vector(_numbers(content), "a contour"), strict=True)))
    if kind == "contour":
        return contour
    return plausibility(contour) if kind == "plausibility" else plausibility(contour).conjugate()


def _bound(space: LabelSpace, bound: dict[str, Any]) -> Bound:
    require_keys(bound, ("gamble" if "gamble" in bound else "event", "lower", "upper", "given"))
    target = _numbers(bound["gamble"]) if "gamble" in bound else _event(space, bound.get("event"))
    lower, upper = (None if bound.get(side) is None else _number(bound[side]) for side in ("lower", "upper"))
    return Bound(target, lower, upper, None if bound.get("given") is None else _event(space, bound["given"]))


def _event(space: LabelSpace, positions: object) -> Event:
    places = list(map(_integer, expect(list, positions, "an event")))
    if not all(0 <= place < len(space) for place in places):
        raise LabelError(f"an event lists positions from 0 to {len(space) - 1}, not {quoted(places)}")
    return space.event_at(places)


def _table(texts: list[Any]) -> tuple[list[int], int]:
    """Numerators and their denominator. A table repeats its values, so each is read once."""
    if not set(map(type, texts)) <= {str, Numeral}:
        raise InputError("each value must be a string or a number")
    distinct = list(dict.fromkeys(texts))
    numerators, denominator = over_common_denominator(_numbers(distinct))
    return list(map(dict(zip(distinct, numerators, strict=True)).__getitem__, texts)), denominator


def _numbers(texts: object) -> list[Fraction]:
    return list(map(_number, expect(list, texts, "a row of values")))


def _number(value: object) -> Fraction:
    text = expect(str, value, "each value")
    return parse(text, "each value", digits=len(text))


def _integer(value: object) -> int:
    if (number := _number(value)).denominator != 1:
        raise LabelError(f"a whole number is needed, not {quoted(value)}")
    return number.numerator


def _label_json(label: Label, depth: int = 0) -> Any:
    kind = type(label)
    if kind in (str, bool) or label is None or (kind is int and abs(label) < _SAFE_INTEGER):
        return label
    if kind in (tuple, frozenset) and depth < _NESTING:
        parts = [_label_json(plain_label(part), depth + 1) for part in label]
        return {kind.__name__: parts if kind is tuple else sorted(parts, key=json.dumps)}
    for tag, (tagged, write, _) in _TAGGED.items():
        if kind is tagged:
            return {tag: write(label)}
    raise LabelError(f"the label {quoted(label)} cannot be saved as JSON; use text, numbers, dates or tuples of them")


def _label(value: object, depth: int = 0) -> Label:
    if isinstance(value, Numeral):
        return _integer(value)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, dict) and len(value) == 1:
        [(tag, content)] = value.items()
        if tag in ("tuple", "frozenset") and isinstance(content, list) and depth < _NESTING:
            return (tuple if tag == "tuple" else frozenset)(plain_label(_label(part, depth + 1)) for part in content)
        if tag in _TAGGED and isinstance(content, str):
            with suppress(ValueError, ArithmeticError):
                return _TAGGED[tag][2](content)
    raise LabelError('a label is not in a form that save() writes, such as "A", 3 or {"tuple": [1, 2]}')
