"""The base polytope of a supermodular table. Its vertices are the marginal vectors (Shapley, 1971)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import factorial

import numpy as np

from exactcp.core.integers import IntArray, normalised, over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.limits import COORDINATES
from exactcp.polyhedra import moments
from exactcp.polyhedra.points import as_points, require_listable
from exactcp.polyhedra.polytope import Minimum, Polytope
from exactcp.polyhedra.span import dot
from exactcp.polyhedra.systems import SubsetSystem

_STATES_AT_A_TIME = 1 << 13
_TABULATED_SIZE = 12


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
        masks, loose = np.zeros((2, 1), self._bits.dtype)
        ways = np.ones(1, np.int64 if self.size <= 20 else object)  # 21! overflows
        for _ in range(self.size):
            parts = [self._grow(masks[at], loose[at], at.start) for at in _slices(len(masks))]
            parent, _, _, masks, loose = map(np.concatenate, zip(*parts, strict=True))
            states, state = np.unique(masks.astype(np.int64) << self.size | loose, return_inverse=True)
            masks, loose = np.array(np.divmod(states, len(self._table)), self._bits.dtype)
            merged = np.zeros(len(states), ways.dtype)
            np.add.at(merged, state, ways[parent])
            ways = merged
        return int(ways.sum())

    def volume(self) -> Fraction:
        return moments.share(self._table, self._scale)

    def centre_of_mass(self) -> Point:
        return moments.centre(self._table, self._scale)

    def _blocks(self) -> Iterator[IntArray]:
        """The vertices, a block at a time, depth first so that memory stays small."""

        def descend(points: IntArray, masks: IntArray, loose: IntArray, depth: int) -> Iterator[IntArray]:
            for at in _slices(len(masks)):
                parent, element, gain, grown, now_loose = self._grow(masks[at], loose[at], at.start)
                longer = points.take(parent, axis=0)
                longer.ravel()[np.arange(len(parent)) * self.size + element] = gain
                yield from [longer] if depth == self.size else descend(longer, grown, now_loose, depth + 1)

        start = np.zeros(1, self._bits.dtype)
        return descend(np.zeros((1, self.size), self._table.dtype), start, start, 1)

    def _grow(self, masks: IntArray, loose: IntArray, first: int) -> tuple[IntArray, ...]:
        """Each allowed step: its state's number, the newcomer, its gain, and the new set and loose elements."""
        if self.size <= _TABULATED_SIZE:
            which, (gains, ties, taken) = masks.astype(np.intp), self._every_step
        else:
            sets, which = np.unique(masks, return_inverse=True)
            gains, ties, taken = self._steps(sets)
        still = ties.take(which, axis=1) & loose
        allowed = np.flatnonzero((still | taken.take(which, axis=1)) < self._bits)
        element = allowed // len(masks)
        parent = allowed - element * len(masks)
        newcomer, gain = self._bits.take(element), gains.take(element * gains.shape[1] + which.take(parent))
        return parent + first, element, gain, masks.take(parent) | newcomer, still.take(allowed) | newcomer

    def _steps(self, sets: IntArray) -> tuple[IntArray, IntArray, IntArray]:
        """By newcomer and set: its gain, the elements without which it gains as much, and its bit if already in."""
        table, bits = self._table, self._bits
        gains = table.take(sets | bits) - table.take(sets)
        ties = np.zeros(gains.shape, bits.dtype)
        for bit in bits:
            fewer = sets & ~bit
            ties |= (table.take(fewer | bits) - table.take(fewer) == gains) * bit
        return gains, ties, sets & bits

    @cached_property
    def _every_step(self) -> tuple[IntArray, IntArray, IntArray]:
        return self._steps(np.arange(len(self._table), dtype=self._bits.dtype))

    @cached_property
    def _bits(self) -> IntArray:
        """A column with the bit of each element, in the narrowest type that holds a set."""
        return (1 << np.arange(self.size)).astype(np.min_scalar_type(len(self._table) - 1))[:, None]


def _slices(count: int) -> Iterator[slice]:
    return (slice(start, start + _STATES_AT_A_TIME) for start in range(0, count, _STATES_AT_A_TIME))
