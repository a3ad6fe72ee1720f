"""Measures of uncertainty on credal sets. Entropies are in bits, as exact sympy expressions."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from exactcp.capacities.capacity import LowerProbability
from exactcp.capacities.contour import Contour
from exactcp.capacities.monotonicity import check_monotone
from exactcp.core import subsets
from exactcp.core.errors import ModelError
from exactcp.core.integers import IntArray, magnitude, normalised, widened
from exactcp.core.labels import Point
from exactcp.credal.logarithms import LOG_ERROR, in_bits, scaled_log, sign
from exactcp.credal.sets import CredalSet, credal_set
from exactcp.polyhedra.box import Box

_BITS = 48


def lower_entropy(model: CredalSet) -> Any:
    """The least Shannon entropy on the set. Entropy is concave, so it is at a vertex."""
    polytope = credal_set(model).nonempty()
    if 1 in polytope.highest:  # the set holds a point mass
        return in_bits([])
    shapes = list(set(map(tuple, np.sort(polytope.vertices, axis=1).tolist())))
    rough = list(map(_scaled_entropy, shapes))
    cutoff = min(rough) + 4 * LOG_ERROR + 2
    best, *rivals = (normalised(shape) for shape, value in zip(shapes, rough, strict=True) if value <= cutoff)
    for rival in rivals:
        if sign([*_entropy(rival), *((-weight, number) for weight, number in _entropy(best))]) < 0:
            best = rival
    return in_bits(_entropy(best))


def upper_entropy(model: CredalSet) -> Any:
    """The entropy of `maximum_entropy_point`.

    >>> upper_entropy(credal_set(Contour({"A": "2/5", "B": "1/2", "C": 1})))
    3/2
    """
    return in_bits(_entropy(maximum_entropy_point(model)))


def maximum_entropy_point(model: CredalSet) -> Point:
    """The mass function of greatest entropy, which is rational for a 2-monotone set (Dutta and Ray, 1989).

    For another set it can be irrational, so it is refused, unless the point of its 2-monotone envelope lies in it.
    """
    credal = credal_set(model)
    if isinstance(polytope := credal.nonempty(), Box):
        return _flattest_between(polytope.lowest, polytope.highest)
    lower = credal.lower_probability()
    if lower.contour is not None:
        return _flattest_under(lower.contour)
    if check_monotone(lower, 2) and (point := _flattest_over(lower)) in credal:
        return point
    raise ModelError(
        "the credal set is not that of a 2-monotone lower probability, so its maximum entropy need not be at a "
        "rational point; maximise cvxpy.entr over to_cvxpy() for an answer in floats"
    )


def hartley(model: CredalSet) -> Any:
    """The generalised Hartley measure, Σ m(A) log₂|A|, over the Möbius masses of the lower envelope."""
    lower = credal_set(model).lower_probability()
    if lower.contour is not None:
        terms, size, below = [], len(lower.contour), Fraction(0)
        for value, positions in lower.contour.levels:
            terms.append((value - below, size))
            size, below = size - len(positions), value
        return in_bits(terms)
    masses, sizes = subsets.mobius(lower.numerators), subsets.sizes(len(lower.labels))
    masses = widened(masses, magnitude(masses) * len(masses))
    totals = ((int(masses[sizes == size].sum()), size) for size in range(2, len(lower.labels) + 1))
    return in_bits((Fraction(total, lower.denominator), size) for total, size in totals)


def widest_interval(model: CredalSet) -> Fraction:
    """The largest gap between the upper and lower probability of an event."""
    lower = credal_set(model).lower_probability()
    if lower.contour is not None:
        return 1 - lower.contour.confidence
    return Fraction(int((lower.denominator - lower.numerators[::-1] - lower.numerators).max()), lower.denominator)


def _entropy(point: Point) -> Iterator[tuple[Fraction, int]]:
    for value, count in Counter(filter(None, point)).items():
        yield from ((count * value, value.denominator), (-count * value, value.numerator))


def _scaled_entropy(weights: tuple[int, ...]) -> int:
    """Within 2 LOG_ERROR + 1 of 2^_BITS times the entropy in nats."""
    total = sum(weights)
    return scaled_log(total, _BITS) - sum([weight * scaled_log(weight, _BITS) for weight in weights if weight]) // total


def _flattest_under(contour: Contour) -> Point:
    """The slopes of the greatest convex minorant of the contour, sorted upward."""
    corners, count = [(0, Fraction(0))], 0
    for value, positions in contour.levels:
        count += len(positions)
        while len(corners) > 1:
            (first, low), (second, high) = corners[-2:]
            if (high - low) * (count - first) < (value - low) * (second - first):
                break
            corners.pop()
        corners.append((count, value))
    order = [position for _, positions in contour.levels for position in positions]
    point = [Fraction(0)] * count
    for (first, low), (second, high) in pairwise(corners):
        slope = (high - low) / (second - first)
        for position in order[first:second]:
            point[position] = slope
    return tuple(point)


def _flattest_between(lows: Point, highs: Point) -> Point:
    """One level, cut off at the ends of each interval. It rises until the total is 1."""
    level, total, rising = Fraction(0), sum(lows, Fraction(0)), 0
    for end, change in sorted([*((low, 1) for low in lows), *((high, -1) for high in highs)]):
        if total + rising * (end - level) > 1:
            level += (1 - total) / rising
            break
        level, total, rising = end, total + rising * (end - level), rising + change
    return tuple(min(max(level, low), high) for low, high in zip(lows, highs, strict=True))


def _flattest_over(lower: LowerProbability) -> Point:
    """Spread evenly over the event that needs the most for each label, then go on with the other labels."""
    point, left = [Fraction(0)] * len(lower.labels), list(range(len(lower.labels)))
    table: IntArray = lower.numerators
    while left:
        sizes = subsets.sizes(len(left))
        share, size = max((Fraction(int(table[sizes == size].max()), size), size) for size in range(1, len(left) + 1))
        mask = int(np.flatnonzero((sizes == size) & (table == int(share * size)))[0])
        for bit in reversed(subsets.members(mask)):
            point[left.pop(bit)] = share / lower.denominator
            table = subsets.halves(table, bit)[1].ravel()
        table = table - table[:1]
    return tuple(point)
