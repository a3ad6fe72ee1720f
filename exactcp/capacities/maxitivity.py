"""Maxitivity, or tropical additivity: v(A ∪ B) = max(v(A), v(B))."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.core import subsets
from exactcp.core.certificate import Certificate
from exactcp.core.integers import IntArray
from exactcp.core.labels import Event
from exactcp.core.limits import require_within
from exactcp.core.model import by_definition
from exactcp.core.progress import tracked
from exactcp.core.text import counted, show
from exactcp.core.verdict import Verdict, Witness

_PAIRWISE_LABELS = 16


@dataclass(frozen=True, repr=False)
class BrokenMaximum(Witness):
    """Two `events`, with the value of their union (`left`) and the larger of their own values (`right`)."""

    events: tuple[Event, Event]
    left: Fraction
    right: Fraction


def check_maxitive(model: Capacity | Contour, method: str = "auto") -> Verdict:
    """Is the value of every union the larger value of its two parts? The witness is a `BrokenMaximum`.

    `method="definition"` tries every pair of events, for up to 16 labels.

    >>> from exactcp import UpperProbability
    >>> check_maxitive(UpperProbability("ab", [0, "1/2", "1/2", 1])).message
    'The upper probability is not maxitive: the union of {a} and {b} has 1, but the larger of their values is 1/2.'
    """
    return _check(model, as_capacity(model), "maxitive", method)


def check_consonant(model: Capacity | Contour, method: str = "auto") -> Verdict:
    """Is the upper one of the model and its conjugate maxitive? See `check_maxitive`.

    A contour fails when its largest value is below 1, and that value is the witness.
    """
    if isinstance(model, Contour) and not model.is_consonant:
        message = f"The contour is not consonant: its largest value is {show(model.credibility)}, not 1."
        certificate = Certificate.of(model, {"kind": "consonant", "holds": False}, {})
        return Verdict(False, message, counted(len(model), "label"), model.credibility, certificate)
    capacity = as_capacity(model)
    return _check(model, capacity if capacity.kind == "upper" else capacity.conjugate(), "consonant", method)


def _check(model: Capacity | Contour, capacity: Capacity, kind: str, method: str) -> Verdict:
    space, pair = capacity.space, None
    if by_definition(method):
        require_within(len(space), _PAIRWISE_LABELS, "labels for all pairs of events", "use the default method")
        pair, route = _first_pair(capacity.numerators), "each pair tried"
    elif capacity.contour is not None and capacity.kind == "upper":
        route = "as it is the maximum of a contour"
    else:
        pair, route = _first_split(capacity.numerators), "by comparing each event with its labels"

    def witness() -> BrokenMaximum | None:
        if pair is None:
            return None
        events = space.event(pair[0]), space.event(pair[1])
        return BrokenMaximum(events, capacity.at(pair[0] | pair[1]), max(map(capacity.at, pair)))

    def message() -> str:
        if not (broken := witness()):
            return f"The {capacity.kind} probability is maxitive (tropically additive)."
        return (
            f"The {capacity.kind} probability is not maxitive: the union of "
            f"{' and '.join(map(space.show, broken.events))} has {show(broken.left)}, "
            f"but the larger of their values is {show(broken.right)}."
        )

    def certificate() -> Certificate:
        evidence = {} if pair is None else {"family": list(map(subsets.members, pair))}
        return Certificate.of(model, {"kind": kind, "holds": pair is None}, evidence)

    def scope() -> str:
        return f"all pairs of events on {counted(len(space), 'label')}" + (f", {route}" if pair is None else "")

    return Verdict(pair is None, message, scope, witness, certificate)


def underlying_contour(model: Capacity) -> Contour | None:
    """The contour whose plausibility function is this model or its conjugate, if there is one."""
    if model.contour is not None:
        return model.contour
    table, denominator = model.numerators, model.denominator
    steps = [1 << bit for bit in range(len(model.space))]
    if model.kind == "lower":
        if table[::-1][steps].min() > 0:  # no label is fully plausible, so there is no need to conjugate
            return None
        table = denominator - table[::-1]
    if _first_split(table) is not None:
        return None
    return Contour.unchecked(model.space, [Fraction(top, denominator) for top in table[steps].tolist()])


def _first_split(table: IntArray) -> tuple[int, int] | None:
    """By induction it is enough to split each event into its last label and the rest."""
    for bit in range(subsets.dimension(table)):
        label = 1 << bit
        wrong = np.maximum(table[:label], table[label : label + 1]) != table[label : 2 * label]
        if wrong[rest := int(wrong.argmax())]:
            return rest, label
    return None


def _first_pair(table: IntArray) -> tuple[int, int] | None:
    masks = np.arange(len(table))
    if table.dtype == object:  # only the order of the values matters, and ranks are machine integers
        table = np.unique(table, return_inverse=True)[1]
    for second in tracked(range(1, len(table)), "Pairs of events", len(table)):
        wrong = np.maximum(table[:second], table[second : second + 1]) != table[masks[:second] | second]
        if wrong[first := int(wrong.argmax())]:
            return first, second
    return None
