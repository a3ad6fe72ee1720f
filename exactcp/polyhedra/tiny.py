"""A table on so few elements that every basis can be tried at once. Searches make millions of these."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from math import lcm

import numpy as np

from exactcp.core.integers import IntArray, integer_array, normalised, over_common_denominator, widened
from exactcp.core.labels import Point
from exactcp.polyhedra.hull import span_of
from exactcp.polyhedra.polytope import Minimum, Polytope
from exactcp.polyhedra.span import dot
from exactcp.polyhedra.systems import SubsetSystem, indicators

TINY_SIZE = 4


class Tiny(Polytope):
    """A vertex is a linear function of the table once its tight rows are chosen, so two products find them all."""

    def __init__(self, table: IntArray, scale: int) -> None:
        super().__init__(SubsetSystem(table, scale))
        tight, inverses, weight = _bases(self.size)
        self._total = scale * weight
        table = widened(table, 64 * self._total)  # an inverse has 16 entries, none above 2 * weight
        points = np.einsum("ijb,jb->ib", inverses, table.take(tight))
        self._sums, self._bounds = np.einsum("ai,ib->ab", indicators(self.size), points), table * weight
        feasible = (self._sums >= self._bounds[:, None]).all(axis=0)
        self._sums = self._sums.compress(feasible, axis=1)
        self._points: list[tuple[int, ...]] = sorted(set(zip(*points.compress(feasible, axis=1).tolist(), strict=True)))
        if self._points:
            self.farkas = None

    def is_met(self, tightly: bool) -> bool:
        """Whether there is a point, and if asked, whether each row is tight at one."""
        return bool(self._points) and (not tightly or self._sums.min(axis=1).tolist() == self._bounds.tolist())

    def minimum(self, form: Point) -> Minimum | None:
        if not self._points:
            return None
        objective, denominator = over_common_denominator(form)
        value, point = min((dot(objective, point), point) for point in self._points)
        return Minimum(Fraction(value, denominator * self._total), normalised(point))

    def least_sum(self, positions: Sequence[int]) -> Fraction | None:
        sums = self._sums[sum(1 << position for position in positions)].tolist()
        return Fraction(min(sums), self._total) if sums else None

    def least_sums(self) -> tuple[IntArray, int]:
        return self._sums.min(axis=1), self._total

    @cached_property
    def vertices(self) -> IntArray:
        return np.array(self._points, self._sums.dtype).reshape(-1, self.size)


@cache
def _bases(size: int) -> tuple[IntArray, IntArray, int]:
    """The independent choices of tight subsets, with the whole set, and their inverses over one denominator."""
    rows, whole = indicators(size), (1 << size) - 1
    spans = (span_of(rows[[whole, *masks]]) for masks in combinations(range(1, whole), size - 1))
    full = [span for span in spans if not span.equations]
    weight = lcm(*(dot(side, row) for span in full for side, row in zip(span.sides, span.points, strict=True)))
    inverses = [
        [
            [entry * weight // dot(side, row) for entry in side]
            for side, row in zip(span.sides, span.points, strict=True)
        ]
        for span in full
    ]
    tight = integer_array([span.points for span in full]) @ (1 << np.arange(size))
    return np.ascontiguousarray(tight.T), np.ascontiguousarray(integer_array(inverses).T), weight
