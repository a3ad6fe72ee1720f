"""Precision: whether a model is an ordinary probability."""

from dataclasses import dataclass
from fractions import Fraction

from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.core.certificate import Certificate
from exactcp.core.labels import Event
from exactcp.core.model import by_definition
from exactcp.core.subsets import subset_sums
from exactcp.core.text import counted, show
from exactcp.core.verdict import Verdict, Witness


@dataclass(frozen=True, repr=False)
class BrokenSum(Witness):
    """An `event` whose value (`left`) is not the sum of the values of its labels (`right`)."""

    event: Event
    left: Fraction
    right: Fraction


def check_precise(model: Capacity | Contour, method: str = "auto") -> Verdict:
    """Is the value of each event the sum of the values of its labels? The witness is a `BrokenSum`.

    >>> check_precise(Contour({"a": "1/2", "b": 1})).message
    'The upper probability is not precise: {a, b} has 1, but its labels have 3/2 in all.'
    """
    capacity, witness = as_capacity(model), None
    space, contour = capacity.space, capacity.contour
    if not by_definition(method) and contour is not None:
        if contour.confidence < 1:  # a second label is possible
            total = sum(contour.ordered_values, Fraction(0)) if capacity.kind == "upper" else contour.confidence
            witness = BrokenSum(frozenset(contour), Fraction(1), total)
    else:
        sums = subset_sums([int(capacity.numerators[1 << bit]) for bit in range(len(space))])
        wrong = sums != capacity.numerators
        if wrong[mask := int(wrong.argmax())]:
            witness = BrokenSum(space.event(mask), capacity.at(mask), Fraction(int(sums[mask]), capacity.denominator))

    def message() -> str:
        if witness is None:
            return f"The {capacity.kind} probability is precise."
        return (
            f"The {capacity.kind} probability is not precise: {space.show(witness.event)} has {show(witness.left)}, "
            f"but its labels have {show(witness.right)} in all."
        )

    def certificate() -> Certificate:
        evidence = {} if witness is None else {"event": sorted(space.positions(witness.event))}
        return Certificate.of(model, {"kind": "precise", "holds": witness is None}, evidence)

    return Verdict(witness is None, message, f"all events on {counted(len(space), 'label')}", witness, certificate)
