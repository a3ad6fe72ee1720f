"""Models typed by hand: a table of events, masses, a contour or an assessment, as CSV or JSON."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

from exactcp.capacities.capacity import LowerProbability, UpperProbability
from exactcp.capacities.contour import Contour
from exactcp.core.errors import InputError, LabelError, ModelError
from exactcp.core.labels import Event, Label, LabelSpace
from exactcp.core.limits import require_table
from exactcp.core.model import Model
from exactcp.core.numbers import probability
from exactcp.core.text import quoted
from exactcp.credal import Assessment, Bound
from exactcp.files.documents import expect, parse_document
from exactcp.files.events import TypedEvent, sure_names
from exactcp.files.lines import FilePath, located, option, read_lines, refusal
from exactcp.files.names import likeness, require_unlike, seen_note, spellings, tidied
from exactcp.files.saved import saved_model
from exactcp.files.statements import Statement, Statements, from_document, from_sheet


def read_model(
    path: FilePath, *, labels: Iterable[Label] | None = None, decimal: str | None = None, encoding: str | None = None
) -> Any:
    """Read a model from CSV or TSV, or from JSON if the name ends in .json, typed by hand or written by `save`.

    A column of events beside "lower", "upper" or "mass" gives a `LowerProbability` or an `UpperProbability`, and
    beside "contour" a `Contour`. Both "lower" and "upper", a "given" column or gambles give an `Assessment`.
    Without `labels`, the labels are those that the file names. docs/files.md describes the forms.
    """
    return read_model_and_notes(path, labels, decimal, encoding)[0]


def read_model_and_notes(
    path: FilePath, labels: Iterable[Label] | None, decimal: str | None, encoding: str | None
) -> tuple[Model, list[str]]:
    """The model, and a sentence for each thing that the reader chose or left out."""
    known = None if labels is None else spellings(labels)
    lines = read_lines(path, encoding)
    with located(path):
        if Path(path).suffix.lower() != ".json":
            return _model(path, from_sheet(path, lines, set(known or ()), decimal), known)
        document = parse_document(path, "".join(lines))
        document = {"bounds": document} if isinstance(document, list) else expect(dict, document, "a model")
        if known is not None and "labels" in document:
            raise InputError(f"the file lists its own labels; leave out {option('labels')}")
        if "format" in document:
            return saved_model(document), []
        if "labels" in document:
            known = spellings(
                tidied(expect(str, name, "each label")) for name in expect(list, document["labels"], '"labels"')
            )
        return _model(path, from_document(path, document, set(known or ())), known)


def _model(path: FilePath, statements: Statements, known: dict[str, Label] | None) -> tuple[Model, list[str]]:
    notes, complete = statements.notes, known is not None
    names = sure_names(event for row in statements.rows for event in _events(row)) if known is None else set(known)
    if known is None:
        known = _labels_seen(path, statements.rows, names)
        notes = [*notes, seen_note(known)]
    space, spelled = LabelSpace(known.values()), LabelSpace(known)

    def event(typed: TypedEvent) -> Event:
        if typed.barred and statements.kind == "assessment":
            raise LabelError("a bar may mean 'or' or 'given'; write {A, B}, or put the condition under 'given'")
        if (meant := typed.resolved(names, complete)) is None:
            return frozenset(space.labels)
        if len(set(meant)) < len(meant):
            raise LabelError(f"the event {quoted(', '.join(meant))} repeats a label; give each label once")
        return space.event_at(map(spelled.position, meant))

    if statements.kind == "assessment":
        bounds = []
        for row in statements.rows:
            with located(path, row.place):
                if isinstance(row.target, list) and not complete:
                    raise LabelError('a gamble is a list in label order, so the file needs "labels"')
                target = event(row.target) if isinstance(row.target, TypedEvent) else list(spelled.gamble(row.target))
                bounds.append(_bound(row, target, None if row.given is None else event(row.given)))
        return Assessment(space.labels, bounds), notes

    values: dict[Event, Fraction] = {}
    for row in statements.rows:
        with located(path, row.place):
            assert isinstance(row.target, TypedEvent)
            if (key := event(row.target)) in values:
                raise ModelError(f"{space.show(key)} is given twice; give each event once")
            value = row.values[statements.kind]
            values[key] = value if statements.kind == "mass" else probability(value, "the value")
    return _table(statements.kind, space, values), notes


def _events(row: Statement) -> list[TypedEvent]:
    target = TypedEvent(tuple(row.target)) if isinstance(row.target, dict) else row.target
    return [event for event in (target, row.given) if isinstance(event, TypedEvent)]


def _labels_seen(path: FilePath, rows: list[Statement], names: set[str]) -> dict[str, Label]:
    places: dict[str, str] = {}
    for row in rows:
        with located(path, row.place):
            for event in _events(row):
                for name in event.resolved(names, complete=False) or ():
                    if name not in places and not likeness(name):
                        raise LabelError("a label is empty; give it a name")
                    places.setdefault(name, row.place)
    if not places:
        raise refusal(path, "", f"no label is named; add some events, or give the labels with {option('labels')}")
    require_unlike(path, places)
    return {name: name for name in places}


def _bound(row: Statement, target: Event | list[Fraction], given: Event | None) -> Bound:
    if not row.values:
        raise ModelError("there is neither a lower nor an upper bound; give one, or delete the row")
    if isinstance(target, frozenset):
        for side, value in row.values.items():
            probability(value, f"the {side} probability")
    return Bound(target, row.values.get("lower"), row.values.get("upper"), given)


def _table(kind: str, space: LabelSpace, values: dict[Event, Fraction]) -> Model:
    if kind == "contour":
        by_label = {label: value for [label], value in values.items()}
        return Contour(dict(zip(space.labels, space.vector(by_label, "the contour"), strict=True)))
    if kind == "mass":
        return LowerProbability.from_mass(space, values)
    require_table(len(space))
    try:
        return (LowerProbability if kind == "lower" else UpperProbability)(space, values)
    except ModelError as error:
        raise ModelError(f"{error} (a file with both a lower and an upper column, even an empty one)") from None
