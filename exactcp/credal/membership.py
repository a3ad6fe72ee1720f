"""Membership and inclusion, with a separating gamble when they fail."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any

from exactcp.core.certificate import Certificate
from exactcp.core.labels import Point
from exactcp.core.model import by_definition
from exactcp.core.text import counted, show
from exactcp.core.verdict import Verdict, Witness
from exactcp.credal.evidence import empty_evidence, floor_evidence, place_evidence
from exactcp.credal.relations import aligned, escaping_point
from exactcp.credal.sets import CredalSet, credal_set
from exactcp.credal.statements import AssessmentStatement, HullStatement, Statement
from exactcp.polyhedra.polytope import Polytope


@dataclass(frozen=True, repr=False)
class Separation(Witness):
    """A `gamble` whose `expectation` at `point` is below its `lower` expectation on a set (None on the empty set)."""

    point: Point
    gamble: list[Fraction]
    expectation: Fraction
    lower: Fraction | None

    def __str__(self) -> str:
        if self.lower is None:
            return "that set is empty"
        return (
            f"the gamble {show(self.gamble)} has expectation {show(self.expectation)} there, "
            f"but at least {show(self.lower)} on the set"
        )


def check_member(point: Any, model: CredalSet, method: str = "auto") -> Verdict:
    """Is a mass function in a credal set? The witness is a `Separation`.

    >>> from exactcp import convex_hull
    >>> check_member([1, 0], convex_hull("ab", [["1/2", "1/2"], [0, 1]])).witness.gamble
    [Fraction(0, 1), Fraction(1, 1)]
    """
    credal = credal_set(model)
    values = credal.space.point(point)
    witness = _separation(values, credal.polytope(method))

    def certificate() -> Certificate:
        claim = {"kind": "member", "point": values, "holds": witness is None}
        return Certificate.of(credal.model, claim, place_evidence(credal.statement, values))

    def message() -> str:
        return f"{show(values)} is " + (f"not in the credal set: {witness}." if witness else "in the credal set.")

    return Verdict(witness is None, message, f"one point on {counted(len(values), 'label')}", witness, certificate)


def check_subset(inner: CredalSet, outer: CredalSet, method: str = "auto") -> Verdict:
    """Is every point of one credal set in another? The witness is a `Separation`, in the first set's label order."""
    small = credal_set(inner).statement
    large = aligned(credal_set(outer).statement, small.space)
    if by_definition(method):
        point = None if small.literal.farkas is not None else small.literal.escape(large.literal)
    else:
        point = escaping_point(small, large)
    witness = None if point is None else _separation(point, large.literal if by_definition(method) else large.fastest)

    def certificate() -> Certificate:
        claim = {"kind": "subset", "of": large.model.record(), "holds": point is None}
        if point is None:
            return Certificate.of(small.model, claim, _inclusion_evidence(small, large))
        places = {"inner": place_evidence(small, point), "outer": place_evidence(large, point)}
        return Certificate.of(small.model, claim, {"point": point, **places})

    def message() -> str:
        if witness is None:
            return "The first credal set lies in the second."
        return f"The first credal set holds {show(point)}, which is not in the second: {witness}."

    scope = f"every point of the first set, on {counted(len(small.space), 'label')}"
    return Verdict(point is None, message, scope, witness, certificate)


def _separation(point: Point, polytope: Polytope) -> Separation | None:
    if (form := polytope.separator(point)) is None:
        return None
    least, spread = min(form), max(form) - min(form) or 1
    gamble = tuple((value - least) / spread for value in form)
    best = polytope.minimum(gamble)
    return Separation(point, list(gamble), sum(map(mul, gamble, point)), best.value if best else None)


def _inclusion_evidence(small: Statement, large: Statement) -> dict[str, Any]:
    """Either every generator of the small set is placed in the large one, or each bound of the large one is proved."""
    if isinstance(small, HullStatement):
        return {"places": [place_evidence(large, point) for point in small.hull.points]}
    if small.fastest.farkas is not None:
        return empty_evidence(small)
    if isinstance(large, HullStatement):
        points = list(small.fastest.iter_vertices())
        return {"points": points, "places": [place_evidence(large, point) for point in points]}
    system = large.stated.system
    if isinstance(large, AssessmentStatement):
        gains = [side.gain(large.space) for side in large.assessment.sides]
    else:
        gains = [tuple(map(Fraction, system.row(row)[0])) for row in sorted(range(system.count), key=large.number)]
    return {"floors": [floor_evidence(small, gain) for gain in gains]}
