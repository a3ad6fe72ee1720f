"""The rows of a typed model file, from CSV or JSON, before they are read as one model."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactcp.core.errors import InputError
from exactcp.core.numbers import parse
from exactcp.core.text import quoted
from exactcp.files.documents import expect, require_keys
from exactcp.files.events import TypedEvent
from exactcp.files.lines import FilePath, located
from exactcp.files.names import tidied
from exactcp.files.numerals import Numerals
from exactcp.files.sheet import Sheet, column_key

_HEADINGS = {
    "event": ("event", "events", "set", "subset", "focal set", "label"),
    "given": ("given", "condition"),
    "lower": ("lower", "lower probability", "lower bound", "belief"),
    "upper": ("upper", "upper probability", "upper bound", "plausibility"),
    "mass": ("mass", "masses"),
    "contour": ("contour", "π", "p-value", "p value"),
}
_REMARKS = {"id", "name", "source", "description", "note", "notes", "remark", "remarks", "comment", "comments"}
QUANTITIES = ("lower", "upper", "mass", "contour")


@dataclass(frozen=True)
class Statement:
    """Numbers about an event or a gamble, keyed by quantity, and the `place` in the file that gives them."""

    place: str
    target: TypedEvent | list[Fraction] | dict[str, Fraction]
    values: dict[str, Fraction]
    given: TypedEvent | None = None


@dataclass(frozen=True)
class Statements:
    """The rows of a file. `kind` is "assessment", or the one quantity that a table gives."""

    kind: str
    rows: list[Statement]
    notes: list[str]


def from_sheet(path: FilePath, lines: Iterator[str], known: set[str], decimal: str | None) -> Statements:
    """Read a CSV or TSV file. Without a column of events, each row is a gamble with a column for each label."""
    headings = {heading for quantity in QUANTITIES for heading in _HEADINGS[quantity]}
    sheet = Sheet(path, lines, lambda names: len(names - {""}) > 1 and not headings.isdisjoint(names))
    columns, gambles = _columns(sheet, known)
    quantities = [quantity for quantity in QUANTITIES if quantity in columns]
    with located(path, f"line {sheet.header_line}"):
        kind = _kind(quantities, partial=bool(gambles) or "given" in columns)
    rows = list(sheet.rows(braces=True))
    numeric = [*gambles.values(), *(columns[quantity] for quantity in quantities)]
    numerals = Numerals((row[at] for _, row in rows for at in numeric), decimal)

    def number(row: list[str], at: int) -> Fraction:
        return numerals.read(row[at], f"the value in column {quoted(sheet.names[at])}", sheet.usual_decimal_mark)

    statements = []
    for line, row in rows:
        with located(path, place := f"line {line}"):
            values = {
                name: number(row, columns[name]) for name in quantities if kind == name or row[columns[name]].strip()
            }
            condition = row[columns["given"]].strip() if "given" in columns else ""
            given = TypedEvent.parse(condition, known) if condition else None
            if gambles:
                statements.append(
                    Statement(place, {name: number(row, at) for name, at in gambles.items()}, values, given)
                )
            else:
                statements.append(Statement(place, _event(row[columns["event"]], known, kind, values), values, given))
    used = {*columns.values(), *gambles.values()}
    ignored = [f"Ignored the column {quoted(name)}." for at, name in enumerate(sheet.names) if name and at not in used]
    return Statements(kind, statements, sheet.notes() + ignored)


def from_document(path: FilePath, document: dict[str, Any], known: set[str]) -> Statements:
    """Read JSON that has a list of "bounds", or an object by event under a quantity's name."""
    require_keys(document, ("labels", "bounds", *QUANTITIES))
    quantities = [quantity for quantity in QUANTITIES if quantity in document]
    kind, statements = _kind(quantities, partial="bounds" in document), []
    for quantity in quantities:
        for key, value in expect(dict, document[quantity], f'"{quantity}"').items():
            with located(path, place := f'"{quantity}" of {quoted(key)}'):
                values = {quantity: _number(value)}
                statements.append(Statement(place, _event(key, known, kind, values), values))
    for count, bound in enumerate(expect(list, document.get("bounds", []), '"bounds"'), 1):
        with located(path, place := f"bound {count}"):
            statements.append(_bound(place, expect(dict, bound, "a bound"), known))
    return Statements(kind, statements, [])


def _columns(sheet: Sheet, known: set[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The position of each role's column, and of each label's if the rows are gambles.

    An unknown column beside events is refused: if it were a misspelt bound, ignoring it would change the model.
    """
    columns = {role: at for role, names in _HEADINGS.items() if (at := sheet.find(*names)) is not None}
    ignored = _REMARKS if "event" in columns else _REMARKS - set(map(column_key, known))
    others = [
        name
        for at, name in enumerate(sheet.names)
        if name and at not in columns.values() and column_key(name) not in ignored
    ]
    if not sheet.recognised or not ("event" in columns or others):
        wanted = "head one 'event', and one 'lower', 'upper', 'mass' or 'contour', or end a JSON file's name in .json"
        raise sheet.header_refusal(f"the columns are {sheet.listed_names()}; {wanted}")
    if "event" in columns and others:
        wanted = "head it 'lower', 'upper' or 'given', or 'note' to have it ignored"
        raise sheet.header_refusal(f"the column {quoted(others[0])} is not known; {wanted}")
    return columns, {name: sheet.column(name) for name in others}


def _kind(quantities: list[str], partial: bool) -> str:
    if len(quantities) == 1 and not partial:
        return quantities[0]
    if not quantities and not partial:
        raise InputError('there are no values; give "lower", "upper", "mass", "contour" or "bounds"')
    if not set(quantities) <= {"lower", "upper"}:
        raise InputError("masses or a contour stand alone beside their events; remove the other values and conditions")
    return "assessment"


def _event(text: str, known: set[str], kind: str, values: dict[str, Fraction]) -> TypedEvent:
    """A blank is the empty event only where that is harmless, which is when its numbers are 0."""
    if not text.strip() and (kind == "contour" or any(values.values())):
        raise InputError("the event is blank; fill it in, or write {} for the empty event")
    return TypedEvent((tidied(text),)) if kind == "contour" else TypedEvent.parse(text, known)


def _bound(place: str, bound: dict[str, Any], known: set[str]) -> Statement:
    def event(value: object, what: str) -> TypedEvent:
        if isinstance(value, str) and value.strip():
            return TypedEvent.parse(value, known)
        return TypedEvent(tuple(tidied(expect(str, name, "each label")) for name in expect(list, value, what)))

    require_keys(bound, ("gamble" if "gamble" in bound else "event", "lower", "upper", "given"))
    values = {side: _number(bound[side]) for side in ("lower", "upper") if bound.get(side) is not None}
    given = None if bound.get("given") is None else event(bound["given"], '"given"')
    if "gamble" not in bound:
        return Statement(place, event(bound.get("event"), '"event"'), values, given)
    if isinstance(gamble := bound["gamble"], dict):
        return Statement(place, {tidied(name): _number(value) for name, value in gamble.items()}, values, given)
    return Statement(place, list(map(_number, expect(list, gamble, '"gamble"'))), values, given)


def _number(value: object) -> Fraction:
    return parse(expect(str, value, "a value"), "a value")
