"""Hypothesis strategies that build each class of model directly, so that no draw is thrown away.

Labels are 0, 1, 2, ... A size is a whole number or a range of them. Examples shrink toward few labels, few focal sets
or points, and small denominators.
"""

from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from exactcp.capacities.capacity import LowerProbability, plausibility
from exactcp.capacities.contour import Contour
from exactcp.core import subsets
from exactcp.core.integers import IntArray, dtype_for, widened
from exactcp.core.labels import Event, Point
from exactcp.core.numbers import whole
from exactcp.proving.families.sizes import Sizes, numbered, read_sizes

_LABELS = range(1, 7)
_DENOMINATOR = 12


def contours(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR, *, consonant: bool = True
) -> st.SearchStrategy[Contour]:
    """Consonant contours, or any contours if `consonant` is False. Ties and zeros are common."""

    def build(draw: st.DrawFn, size: int, grid: int) -> Contour:
        values = [Fraction(draw(st.integers(0, grid)), grid) for _ in range(size)]
        if consonant:
            values[draw(st.integers(0, size - 1))] = Fraction(1)
        return Contour.unchecked(numbered(size), values)

    return _models(build, labels, max_denominator, most=1000)


def consonant_lower_probabilities(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR
) -> st.SearchStrategy[LowerProbability]:
    """The lower probabilities of consonant contours, also called necessity measures."""
    return contours(labels, max_denominator).map(lambda contour: plausibility(contour).conjugate())


def belief_functions(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR
) -> st.SearchStrategy[LowerProbability]:
    """Belief functions, from masses on a few focal sets."""
    return _models(
        lambda draw, size, grid: _model(subsets.zeta(_masses(draw, size, grid)), grid), labels, max_denominator
    )


def k_monotone_lower_probabilities(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR, *, k: int = 2
) -> st.SearchStrategy[LowerProbability]:
    """k-monotone lower probabilities, many of which are not (k+1)-monotone.

    A belief function is mixed with models that have 1/k on the k-subsets of some k + 1 labels. Then events are moved
    one by one, each within the range that keeps the whole k-monotone.
    """
    k = whole(k, "k", least=1)

    def build(draw: st.DrawFn, size: int, grid: int) -> LowerProbability:
        frames = st.sampled_from(np.flatnonzero(subsets.sizes(size) == k + 1).tolist() if size > k else [0])
        mixed = _portions(draw, frames, grid, unit=k) if size > k else []
        masses = widened(_masses(draw, size, grid - k * sum(amount for _, amount in mixed)), 2 * grid)
        for frame, amount in mixed:
            masses[[frame ^ 1 << bit for bit in subsets.members(frame)]] += amount
            masses[frame] -= amount
        table = subsets.zeta(masses)
        moves = st.tuples(st.integers(1, max(len(table) - 2, 1)), st.integers(-grid, grid))
        for mask, step in draw(st.lists(moves)) if size > 1 else ():
            down, up = _room(table, mask, k)
            table[mask] += min(max(step, -down), up)
        return _model(table, grid)

    return _models(build, labels, max_denominator, most=10)


def coherent_lower_probabilities(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR
) -> st.SearchStrategy[LowerProbability]:
    """Coherent lower probabilities, as the lower envelopes of a few points."""

    def build(draw: st.DrawFn, size: int, grid: int) -> LowerProbability:
        rows = draw(st.lists(st.composite(_point)(size, grid), min_size=1, max_size=2 * size))
        return _model(np.minimum.reduce([subsets.subset_sums(row) for row in rows]), grid)

    return _models(build, labels, max_denominator)


def lower_probabilities(
    labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR, *, monotone: bool = True
) -> st.SearchStrategy[LowerProbability]:
    """Monotone lower probabilities, or any if `monotone` is False. They need not avoid sure loss."""

    def build(draw: st.DrawFn, size: int, grid: int) -> LowerProbability:
        table: IntArray = np.zeros(1 << size, dtype_for(grid))
        values = st.tuples(st.integers(1, len(table) - 1), st.integers(1, grid))
        for mask, value in draw(st.lists(values, max_size=len(table))):
            table[mask] = value
        table[-1] = grid
        for bit in range(size if monotone else 0):
            without, within = subsets.halves(table, bit)
            np.maximum(within, without, out=within)
        return _model(table, grid)

    return _models(build, labels, max_denominator)


def points(labels: Sizes = _LABELS, max_denominator: int = _DENOMINATOR) -> st.SearchStrategy[Point]:
    """Probability mass functions, as tuples of Fractions."""

    def build(draw: st.DrawFn, size: int, grid: int) -> Point:
        return tuple(Fraction(share, grid) for share in _point(draw, size, grid))

    return _models(build, labels, max_denominator, most=1000)


def events(labels: int) -> st.SearchStrategy[Event]:
    """Events on so many labels."""
    return st.frozensets(st.integers(0, whole(labels, "labels", least=1) - 1))


def levels(max_denominator: int = _DENOMINATOR) -> st.SearchStrategy[Fraction]:
    """Levels in [0, 1]."""
    return points(2, max_denominator).map(lambda point: point[0])


def _models(build: Any, labels: Sizes, max_denominator: int, most: int = 16) -> st.SearchStrategy[Any]:
    """The strategy that draws a number of labels and a denominator, and then calls `build(draw, size, grid)`."""
    sizes = st.sampled_from(read_sizes(labels, "labels", 1, most, "draw smaller models"))
    grids = st.integers(1, whole(max_denominator, "max_denominator", least=1))

    @st.composite
    def models(draw: st.DrawFn) -> Any:
        return build(draw, draw(sizes), draw(grids))

    return models()


def _model(table: IntArray, grid: int) -> LowerProbability:
    return LowerProbability.unchecked(numbered(subsets.dimension(table)), table, grid)


def _portions(draw: st.DrawFn, takers: st.SearchStrategy[Any], total: int, unit: int = 1) -> list[tuple[Any, int]]:
    """Some takers, each with a number of units of the total. Dropping one leaves the others as they were."""
    portions = []
    for taker, wanted in draw(st.lists(st.tuples(takers, st.integers(1, max(total // unit // 2, 1))))):
        portions.append((taker, amount := min(wanted, total // unit)))
        total -= amount * unit
    return portions


def _point(draw: st.DrawFn, size: int, grid: int) -> list[int]:
    shares = [0] * size
    for label, amount in _portions(draw, st.integers(0, size - 1), grid):
        shares[label] += amount
    shares[draw(st.integers(0, size - 1))] += grid - sum(shares)
    return shares


def _masses(draw: st.DrawFn, size: int, grid: int) -> IntArray:
    masses: IntArray = np.zeros(1 << size, dtype_for(grid))
    events = st.integers(1, len(masses) - 1)
    for mask, amount in _portions(draw, events, grid):
        masses[mask] += amount
    masses[draw(events)] += grid - masses.sum()
    return masses


def _room(table: IntArray, mask: int, k: int) -> tuple[int, int]:
    """How far one event's value can fall and rise before a difference of order up to k turns negative.

    Each such difference is the alternating sum over a face of the cube of events that has this event as a corner.
    """
    corners = np.arange(len(table)) ^ mask
    signs = 1 - 2 * (np.bitwise_count(np.arange(len(table)) & mask) % 2).astype(np.int64)
    # Seen from this corner, the Möbius transform gives the difference along each set of labels, up to its sign.
    differences = subsets.mobius(table[corners]) * signs
    orders = subsets.sizes(subsets.dimension(table))
    counted = (orders >= 1) & (orders <= k)
    adds = signs * (1 - 2 * (orders % 2).astype(np.int64)) > 0
    return int(differences[counted & adds].min()), int(differences[counted & ~adds].min())
