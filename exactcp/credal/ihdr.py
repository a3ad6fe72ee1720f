"""Imprecise highest density regions: the smallest events whose lower probability is at least 1 - alpha."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from exactcp.core.errors import NumberError
from exactcp.core.integers import IntArray, over_common_denominator
from exactcp.core.labels import Event, Gamble, LabelSpace
from exactcp.core.limits import COORDINATES, ENTRIES, require_table, require_within
from exactcp.core.model import by_definition
from exactcp.core.numbers import Number, ascending, probability
from exactcp.core.subsets import members, subset_sums
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import quoted, show
from exactcp.credal.sets import CredalSet, credal_set
from exactcp.polyhedra.box import Box
from exactcp.polyhedra.nested import Nested

_FEW_LABELS = 6


@dataclass(frozen=True, repr=False)
class Step:
    """The IHDRs for start ≤ alpha < stop. The last step has start = stop = 1, and is for alpha = 1 alone."""

    start: Fraction
    stop: Fraction
    events: tuple[Event, ...]

    def __repr__(self) -> str:
        levels = f"{show(self.start)} ≤ alpha < {show(self.stop)}" if self.start < 1 else "alpha = 1"
        return f"<{levels}: {', '.join(map(show, self.events))}>"


class Path(Summarised, list[Step]):
    """A list of steps that also shows as a table."""

    def __init__(self, space: LabelSpace, steps: Iterable[Step]) -> None:
        super().__init__(steps)
        self._space = space

    def summary(self, most: int | None = None) -> Summary:
        rows = ((step.start, ", ".join(map(self._space.show, step.events))) for step in self)
        return Summary.first(most, "Highest density regions", ("from α", "IHDRs"), rows, len(self))


def ihdrs(model: CredalSet, alpha: Number, weights: Gamble = None, method: str = "auto") -> list[Event]:
    """Every smallest event whose lower probability is at least 1 - alpha.

    Size is the number of labels, or their total positive weight. `method="definition"` tries every event, on lower
    probabilities from linear programs.

    >>> from exactcp import convex_hull
    >>> ihdrs(convex_hull("AB", [["1/2", "1/2"]]), "1/2")
    [frozenset({'A'}), frozenset({'B'})]
    """
    credal, level = credal_set(model), probability(alpha, "alpha")
    sizes, polytope = _weights(credal.space, weights), credal.nonempty(method)
    if not by_definition(method) and (polytope.size > _FEW_LABELS or isinstance(polytope, Nested)):
        # No event can leave out a label that may have more than alpha. If those labels suffice, they are the answer.
        top, bottom = level.as_integer_ratio()
        needed = [at for at, most in enumerate(polytope.highest) if most.numerator * bottom > top * most.denominator]
        if (polytope.least_sum(needed) or 0) >= 1 - level:
            return [credal.space.event_at(needed)]
    if isinstance(polytope, Box) and len(set(sizes)) == 1:
        found = _of_intervals(polytope, level)
    else:
        require_table(polytope.size)
        found = _of_table(*polytope.least_sums(), subset_sums(sizes), level)
    return list(map(credal.space.event_at, sorted(found)))


def ihdr_path(model: CredalSet, weights: Gamble = None, method: str = "auto") -> Path:
    """The IHDRs for every alpha in [0, 1], as the steps on which they stay the same.

    >>> from exactcp import Contour
    >>> ihdr_path(credal_set(Contour({"A": "1/4", "B": 1})))
    [<0 ≤ alpha < 1/4: {A, B}>, <1/4 ≤ alpha < 1: {B}>, <alpha = 1: {}>]
    """
    credal = credal_set(model)
    sizes, polytope = _weights(credal.space, weights), credal.nonempty(method)
    if isinstance(polytope, Nested):
        values = list({Fraction(0), *polytope.highest})
        require_within(len(values) * polytope.size, ENTRIES, "labels in all regions", "ask for one alpha")
        found = [(values[at], ihdrs(credal, values[at])) for at in ascending(values)]
    else:
        require_table(polytope.size)
        found = _changes(credal.space, *polytope.least_sums(), subset_sums(sizes))
    steps = (Step(start, stop, tuple(events)) for (start, events), (stop, _) in pairwise([*found, found[-1]]))
    return Path(credal.space, steps)


def _of_table(table: IntArray, denominator: int, size: IntArray, level: Fraction) -> list[list[int]]:
    enough = np.flatnonzero(table >= denominator - level.numerator * denominator // level.denominator)
    smallest = enough[size[enough] == size[enough].min()]
    _require_listable(int(np.bitwise_count(smallest).sum()))
    return list(map(members, smallest.tolist()))


def _of_intervals(box: Box, level: Fraction) -> list[list[int]]:
    """An event qualifies when its lower ends sum to at least 1 - alpha, or the other upper ends to at most alpha."""
    ways = [
        over_common_denominator([*ends, need])[0]
        for ends, need in ((box.lowest, 1 - level), (box.highest, sum(box.highest) - level))
    ]
    count = min(bisect_left([0, *accumulate(sorted(ends, reverse=True))], need) for *ends, need in ways)
    found: set[tuple[int, ...]] = set()
    for *ends, need in ways:
        for event in _heavy_choices(ends, count, need):
            found.add(event)
            _require_listable(len(found) * count)
    return list(map(list, found))


def _heavy_choices(values: list[int], count: int, need: int) -> Iterator[tuple[int, ...]]:
    """The sorted positions of every `count` values that sum to at least `need`. No other choice is visited."""
    order = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    totals = [0, *accumulate(values[at] for at in order)]
    ranks, total = list(range(count)), totals[count]
    while total >= need:
        yield tuple(sorted(map(order.__getitem__, ranks)))
        # Move down the last choice that can move, and follow it with the largest values that are left.
        for place in reversed(range(count)):
            total -= values[order[ranks[place]]]
            start = ranks[place] + 1
            stop = start + count - place
            if stop <= len(values) and total + totals[stop] - totals[start] >= need:
                ranks[place:], total = range(start, stop), total + totals[stop] - totals[start]
                break
        else:
            return


def _require_listable(labels: int) -> None:
    require_within(labels, ENTRIES, "labels in the IHDRs", "lower(event) still says whether one event qualifies")


def _changes(
    space: LabelSpace, table: IntArray, denominator: int, size: IntArray
) -> list[tuple[Fraction, list[Event]]]:
    """Each alpha at which the IHDRs change, upward, with the new ones."""
    order = np.argsort(size, kind="stable")
    size, table = size[order], table[order]
    # An event is an IHDR at some level just when its lower probability beats that of every smaller event.
    starts = np.searchsorted(size, size)
    record = np.flatnonzero((starts == 0) | (table > np.maximum.accumulate(table)[starts - 1]))
    ranked = sorted(zip(table[record].tolist(), size[record].tolist(), order[record].tolist(), strict=True))
    changes: dict[int, list[tuple[list[int], Event]]] = {}
    found: list[tuple[list[int], Event]] = []
    current, total = None, 0
    for lower, event_size, mask in reversed(ranked):
        if event_size != current:
            current, found = event_size, []
        elif lower not in changes:
            found = found.copy()
            total += len(found)
            require_within(total, COORDINATES, "events along the path", "ihdrs gives them for one alpha")
        insort(found, (members(mask), space.event(mask)))
        changes[lower] = found
    return [(1 - Fraction(lower, denominator), [event for _, event in found]) for lower, found in changes.items()]


def _weights(space: LabelSpace, weights: Gamble) -> list[int]:
    if weights is None:
        return [1] * len(space)
    values = space.vector(weights, "a weighting")
    for label, value in zip(space.labels, values, strict=True):
        if value <= 0:
            raise NumberError(f"each weight must be positive, but that of {quoted(label)} is {show(value)}")
    return over_common_denominator(values)[0]
