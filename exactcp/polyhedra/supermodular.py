"""The base polytope of a supermodular table. Its vertices are the marginal vectors (Shapley, 1971)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import factorial

import numpy as np

from exactcp.core import subsets
from exactcp.core.integers import IntArray, normalised, over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.limits import COORDINATES
from exactcp.polyhedra.points import as_points, require_listable
from exactcp.polyhedra.polytope import Minimum, Polytope
from exactcp.polyhedra.span import dot
from exactcp.polyhedra.systems import SubsetSystem

_STATES_AT_A_TIME = 1 << 15


class Supermodular(Polytope):
    """The caller vouches that the table is supermodular.

    Elements join a set one at a time, and each gets what it adds to the table. Many orders can give one vertex, so
    only one of them is followed: that in which each newcomer is the highest element that could have come last.
    A state is the set so far, and its `loose` elements, which could have come last with the same result.
    """

    def __init__(self, table: IntArray, scale: int) -> None:
        super().__init__(SubsetSystem(table, scale))
        self._table, self._scale = table, scale
        self.farkas = None

    def minimum(self, form: Point) -> Minimum:
        objective, denominator = over_common_denominator(form)
        point, mask, before = [0] * self.size, 0, 0
        for position in sorted(range(self.size), key=objective.__getitem__, reverse=True):
            mask |= 1 << position
            point[position], before = int(self._table[mask]) - before, int(self._table[mask])
        return Minimum(Fraction(dot(objective, point), denominator * self._scale), normalised(point))

    def least_sum(self, positions: Sequence[int]) -> Fraction:
        return Fraction(int(self._table[sum(1 << position for position in positions)]), self._scale)

    def least_sums(self) -> tuple[IntArray, int]:
        return self._table, self._scale

    @cached_property
    def vertices(self) -> IntArray:
        if factorial(self.size) * self.size <= COORDINATES // 100:
            return np.concatenate(list(self._blocks()))
        count, filled = self.vertex_count(), 0
        require_listable(count, self.size)
        vertices = np.empty((count, self.size), self._table.dtype)
        for block in self._blocks():
            vertices[filled : (filled := filled + len(block))] = block
        return vertices

    def iter_vertices(self) -> Iterator[Point]:
        return chain.from_iterable(map(as_points, self._blocks()))

    def vertex_count(self) -> int:
        masks, loose = np.zeros((2, 1), np.int64)
        ways = np.ones(1, np.int64 if self.size <= 20 else object)  # 21! overflows
        for _ in range(self.size):
            parts = [self._grow(masks[at], loose[at], at.start) for at in _slices(len(masks))]
            parent, _, _, masks, loose = map(np.concatenate, zip(*parts, strict=True))
            states, state = np.unique(masks << self.size | loose, return_inverse=True)
            masks, loose, merged = states >> self.size, states & len(self._table) - 1, np.zeros(len(states), ways.dtype)
            np.add.at(merged, state, ways[parent])
            ways = merged
        return int(ways.sum())

    def _blocks(self) -> Iterator[IntArray]:
        """The vertices, a block at a time, depth first so that memory stays small."""

        def descend(points: IntArray, masks: IntArray, loose: IntArray, depth: int) -> Iterator[IntArray]:
            for at in _slices(len(masks)):
                parent, element, gain, grown, now_loose = self._grow(masks[at], loose[at], at.start)
                longer = points.take(parent, axis=0)
                longer.ravel()[np.arange(len(parent)) * self.size + element] = gain
                yield from [longer] if depth == self.size else descend(longer, grown, now_loose, depth + 1)

        start = np.zeros(1, np.int64)
        return descend(np.zeros((1, self.size), self._table.dtype), start, start, 1)

    def _grow(self, masks: IntArray, loose: IntArray, first: int) -> tuple[IntArray, ...]:
        """Each allowed step: its state's number, the newcomer, its gain, and the new set and loose elements."""
        table, bits = self._table, 1 << np.arange(self.size)
        sets, which = np.unique(masks, return_inverse=True)
        gains = table.take(sets[:, None] | bits) - table.take(sets)[:, None]
        # An element stays loose if the newcomer would gain as much without it.
        ties = np.zeros(gains.shape, np.int64)
        for bit in subsets.members(int(np.bitwise_or.reduce(loose))):
            fewer = sets & ~(1 << bit)
            ties |= (table.take(fewer[:, None] | bits) - table.take(fewer)[:, None] == gains) << bit
        still = ties.take(which, axis=0) & loose[:, None]
        allowed = np.flatnonzero((still | masks[:, None] & bits) < bits)
        parent, element = np.divmod(allowed, self.size)
        newcomer, gain = bits.take(element), gains.take(which.take(parent) * self.size + element)
        return parent + first, element, gain, masks.take(parent) | newcomer, still.take(allowed) | newcomer


def _slices(count: int) -> Iterator[slice]:
    return (slice(start, start + _STATES_AT_A_TIME) for start in range(0, count, _STATES_AT_A_TIME))
