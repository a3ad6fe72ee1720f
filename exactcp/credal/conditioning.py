"""Conditional lower expectations, and the iterated linear program for conditional bounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactcp.core.integers import normalised, over_common_denominator
from exactcp.core.labels import Point
from exactcp.credal.assessment import Assessment
from exactcp.polyhedra.polytope import Minimum, Polytope, indicator
from exactcp.polyhedra.simplex import Infeasible, minimise
from exactcp.polyhedra.systems import MatrixSystem, Vector


def least_ratio(polytope: Polytope, gamble: Point, given: Sequence[int]) -> Minimum | None:
    """The least E(gamble | given) over the points that give the condition some probability, or None if none does.

    This solves the generalised Bayes rule, min E[1_B (f - μ)] = 0, by Dinkelbach's (1967) method. Each step moves to
    a vertex with a strictly smaller ratio, so it ends, and exactly.
    """
    best = polytope.minimum(tuple(-entry for entry in indicator(polytope.size, given)))
    value, point = Fraction(0), None
    while best and best.value < 0:
        point = best.point
        value = sum(gamble[at] * point[at] for at in given) / sum((point[at] for at in given), Fraction(0))
        best = polytope.minimum(called_off(gamble, value, given))
    return None if point is None else Minimum(value, point)


def called_off(gamble: Point, price: Fraction, given: Sequence[int]) -> Point:
    """1_B (f - price)."""
    inside = set(given)
    return tuple(value - price if at in inside else Fraction(0) for at, value in enumerate(gamble))


@dataclass(frozen=True)
class Bet:
    """`factor` times a gamble whose expectation is not negative. It is called off outside `condition`."""

    gain: Vector
    factor: int
    condition: frozenset[int]

    def opposite(self) -> "Bet":
        """The other side of the same bet."""
        return Bet([-entry for entry in self.gain], self.factor, self.condition)


@dataclass(frozen=True)
class Peeling:
    """`points` that settle the bets in turn, and the numbers of the bets `left` over.

    If any are left, `stakes` on them lose on every label of their conditions outside the avoided event.
    """

    points: list[Point]
    left: list[int]
    stakes: dict[int, Fraction]


def bets_of(assessment: Assessment) -> list[Bet]:
    """A bet for each side of the assessment."""
    space = assessment.space
    return [
        Bet(*over_common_denominator(side.gain(space)), frozenset(space.positions(side.bound.given or {*space.labels})))
        for side in assessment.sides
    ]


def peel(bets: Sequence[Bet], avoid: Sequence[int] = ()) -> Peeling:
    """The iterated program of Walley, Pelessoni and Vicig (2004).

    Find a point on the conditions of the bets, outside `avoid`, that accepts them all. Drop the bets whose condition
    it gives some probability, and repeat. The bets avoid partial loss just when none is left with nothing avoided.
    """
    left = list(range(len(bets)))
    points: list[Point] = []
    while support := sorted(frozenset().union(*(bets[number].condition for number in left)).difference(avoid)):
        system = MatrixSystem(len(support), [[bets[number].gain[at] for at in support] for number in left])
        found = minimise(system, [0] * len(support))
        if isinstance(found, Infeasible):
            stakes = {left[row]: stake * bets[left[row]].factor for row, stake in found.multipliers.items()}
            return Peeling(points, left, stakes)
        masses = {at: mass for at, mass in zip(support, found.point, strict=True) if mass}
        points.append(normalised([masses.get(at, 0) for at in range(len(bets[0].gain))]))
        left = [number for number in left if bets[number].condition.isdisjoint(masses)]
    return Peeling(points, left, {})


def natural_ratio(bets: Sequence[Bet], gamble: Point, given: Sequence[int]) -> Fraction:
    """The natural extension to E(gamble | given) of bets that avoid partial loss.

    Only the bets that cannot be settled while the condition has probability zero say anything about it.
    """
    binding = [bets[number].gain for number in peel(bets, avoid=given).left]
    best = least_ratio(Polytope(MatrixSystem(len(gamble), binding)), gamble, given)
    assert best is not None
    return best.value
