"""k-monotonicity and k-alternation.

A model is k-monotone when it is monotone and v(A₁ ∪ ... ∪ Aₖ) ≥ Σ (-1)^(|I|+1) v(∩ of Aᵢ, i in I) for all families
of events. It is enough to try the families B - {i}, i in C, for C ⊆ B and |C| ≤ k (Chateauneuf and Jaffray, 1989).
The slack of that inequality is the difference of v along the labels of C. Taking complements gives k-alternation.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.core import subsets
from exactcp.core.certificate import Certificate
from exactcp.core.errors import ModelError
from exactcp.core.integers import IntArray, widened
from exactcp.core.labels import Event
from exactcp.core.model import by_definition
from exactcp.core.numbers import whole
from exactcp.core.progress import Progress
from exactcp.core.text import counted, show
from exactcp.core.verdict import Verdict, Witness


@dataclass(frozen=True, repr=False)
class BrokenInequality(Witness):
    """A family of `events` that breaks an inclusion-exclusion inequality. No smaller family breaks one.

    For monotonicity, `event` contains them all, `left` is its value and `right` is the alternating sum over their
    intersections, so left < right. For alternation, `event` lies in them all and the sum is over unions: left > right.
    """

    events: tuple[Event, ...]
    event: Event
    left: Fraction
    right: Fraction


def check_monotone(model: Capacity, k: float | None = None, method: str = "auto") -> Verdict:
    """Is the model monotone of every order up to k? None or inf means all. The witness is a `BrokenInequality`.

    >>> from exactcp import LowerProbability
    >>> low = LowerProbability("abc", [0, 0, 0, 1, 0, 1, 1, 2], denominator=2)
    >>> bool(check_monotone(low, 2)), check_monotone(low, 3).witness.right
    (True, Fraction(3, 2))
    """
    if isinstance(model, Contour):
        raise ModelError("a contour has two models; pass plausibility(contour).conjugate() for the lower one")
    return _check(model, "monotone", k, method)


def check_alternating(model: Capacity | Contour, k: float | None = None, method: str = "auto") -> Verdict:
    """Is the model alternating of every order up to k? None or inf means all. The witness is a `BrokenInequality`.

    The inequality is v(A) ≤ Σ (-1)^(|I|+1) v(∪ of Aᵢ, i in I) whenever A lies in every Aᵢ.
    """
    return _check(model, "alternating", k, method)


def monotonicity_order(model: Capacity | Contour) -> int | float:
    """The largest k for which the lower probability is k-monotone: 0 if it is not monotone, `math.inf` for all k.

    An upper probability gets the order of its conjugate, which is its own order of alternation.
    """
    return order_of(check_monotone(as_capacity(model).as_lower()))


def order_of(verdict: Verdict) -> int | float:
    """The exact order, from a check of every order."""
    return inf if verdict else len(verdict.witness.events) - 1


def negative_difference(table: IntArray, denominator: int, order: int, least: bool = True) -> tuple[int, int] | None:
    """Bit masks (C, A) with |C| ≤ order such that the difference along C, from A, is negative; or None.

    With `least`, C is as small as it can be. The search is depth first, so memory stays within twice the table.
    """
    size = subsets.dimension(table)
    order = min(order, size)
    found: tuple[int, int] | None = None

    def descend(values: IntArray, along: int, depth: int, below: int) -> None:
        nonlocal found, order
        # Labels are removed from the highest bit down, so the lower bits keep their places.
        for bit in range(below):
            if depth > order:
                return
            gains = subsets.difference(values, bit)
            if depth == 1:
                progress.advance()
            worst = int(gains.argmin())
            if gains[worst] < 0:
                others = subsets.members((len(table) - 1) ^ along ^ 1 << bit)
                found = along | 1 << bit, sum(1 << others[place] for place in subsets.members(worst))
                order = depth - 1 if least else 0
            elif depth < order:
                descend(gains, along | 1 << bit, depth + 1, bit)

    with Progress("Differences, by highest label", size) as progress:
        descend(widened(table, denominator << order), 0, 1, size)
    return found


def _check(given: Capacity | Contour, kind: str, most: float | None, method: str) -> Verdict:
    model, literally = as_capacity(given), by_definition(method)
    k = None if most is None or most == inf else whole(most, "k", least=1)
    size = len(model.space)
    order = size if k is None else min(k, size)
    name = f"{'∞' if k is None else show(k)}-{kind}"
    tested = model if kind == "monotone" else model.conjugate()
    found, route = None, "every generating family of events"
    if not literally and tested.contour is not None and tested.kind == "lower":
        route = "its nested focal sets, whose masses are positive"
    elif not literally and order > 2 and subsets.mobius(tested.numerators).min() >= 0:
        route = "its Möbius masses, none of which is negative"
    else:
        found = negative_difference(tested.numerators, tested.denominator, order)

    def witness() -> BrokenInequality | None:
        return None if found is None else _inequality(model, kind, *found)

    def message() -> str:
        if not (broken := witness()):
            return f"The {model.kind} probability is {name}."
        sign, joins = ("<", "intersections") if kind == "monotone" else (">", "unions")
        family = ", ".join(map(model.space.show, broken.events))
        other = f"the alternating sum over the {joins} of" if len(broken.events) > 1 else "the value of"
        return (
            f"The {model.kind} probability is not {name}: {model.space.show(broken.event)} has "
            f"{show(broken.left)} {sign} {show(broken.right)}, {other} {family}."
        )

    def scope() -> str:
        orders = "all orders" if k is None else f"orders up to {show(k)}"
        return f"{orders} on {counted(size, 'label')}" + (f", by {route}" if found is None else "")

    def certificate() -> Certificate:
        evidence = {}
        if broken := witness():
            evidence = {
                "event": sorted(model.space.positions(broken.event)),
                "family": [sorted(model.space.positions(event)) for event in broken.events],
            }
        claim = {"kind": kind, "k": None if k is None else Fraction(k), "holds": found is None}
        return Certificate.of(given, claim, evidence)

    return Verdict(found is None, message, scope, witness, certificate)


def _inequality(model: Capacity, kind: str, along: int, base: int) -> BrokenInequality:
    """Both sides of the inequality, from the model's own values."""
    flip = 0 if kind == "monotone" else (1 << len(model.space)) - 1
    top, steps = base | along, [1 << bit for bit in subsets.members(along)]
    removed = subsets.subset_sums(steps)[1:]
    values = widened(model.numerators[(top - removed) ^ flip], model.denominator << len(steps))
    right = int(np.where(np.bitwise_count(removed) % 2, values, -values).sum())
    family = tuple(model.space.event(top ^ step ^ flip) for step in steps)
    event = top ^ flip
    return BrokenInequality(family, model.space.event(event), model.at(event), Fraction(right, model.denominator))
