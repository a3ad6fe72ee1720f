"""Systems of linear inequalities a·x ≥ b / scale, for x in the standard simplex."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np

from exactcp.core import subsets
from exactcp.core.integers import INT64_BOUND, IntArray, dtype_for, integer_array, leading_bits, magnitude, widened
from exactcp.core.limits import COORDINATES, require_within

Vector: TypeAlias = Sequence[int]


class System(ABC):
    """`count` rows in `size` variables. The right-hand sides share the denominator `scale`.

    Keeping that denominator out of the left-hand sides keeps determinants small. For the same reason a point comes
    with a `weight`: its entries sum to weight * scale, so the slack of a row is a·point - b * weight.
    """

    size: int
    count: int
    scale: int
    bounds: IntArray

    @abstractmethod
    def row(self, index: int) -> tuple[list[int], int]:
        """(a, b)."""

    @abstractmethod
    def matrix(self) -> IntArray:
        """Every a, a row each."""

    @abstractmethod
    def _slacks(self, point: Vector, weight: int, rows: IntArray | None = None) -> IntArray:
        """The exact slacks of some rows, or of all."""

    @abstractmethod
    def _fits(self, weight: int) -> bool:
        """Whether int64 holds the slacks of a point with this weight."""

    @abstractmethod
    def _rough_slacks(self, point: Vector, weight: int) -> tuple[IntArray, int]:
        """Positive multiples of the slacks, from leading bits in int64, and a strict bound on their error."""

    def price(self, point: Vector, weight: int) -> IntArray:
        """A number for each row, at a non-negative point.

        If any row is violated, the smallest number is negative and its row is violated. Otherwise none is negative,
        and the zeros are the tight rows. Long integers are used only where the leading bits leave the sign in doubt.
        """
        if self.count * self.size <= 64 or self._fits(weight):
            return self._slacks(point, weight)
        rough, error = self._rough_slacks(point, weight)
        if rough.min() > -error:
            doubtful = np.flatnonzero(rough < error)
            rough[doubtful] = np.sign(self._slacks(point, weight, doubtful))
        return rough

    def violated(self, point: Vector, weight: int) -> int | None:
        """A badly violated row, or None if the non-negative point meets them all."""
        if not self.count:
            return None
        prices = self.price(point, weight)
        worst = int(prices.argmin())
        return worst if prices[worst] < 0 else None

    def homogeneous(self) -> IntArray:
        """Rows h with h·x ≥ 0, which is the same on the simplex. Row i is `scale` times a - b / scale."""
        matrix = self.matrix()
        bound = (magnitude(matrix) + 1) * self.scale + magnitude(self.bounds)
        rows: IntArray = widened(matrix, bound) * self.scale - widened(self.bounds, bound)[:, None]
        return rows


class MatrixSystem(System):
    """Rows that are written out."""

    def __init__(self, size: int, rows: IntArray | Sequence[Vector], bounds: Vector | None = None, scale: int = 1):
        self.size, self.count, self.scale = size, len(rows), scale
        self._matrix = (rows if isinstance(rows, np.ndarray) else integer_array(rows)).reshape(self.count, size)
        self.bounds = np.zeros(self.count, np.int64) if bounds is None else integer_array(bounds)
        self._reach = (magnitude(self._matrix) + 1) * scale + magnitude(self.bounds)

    def row(self, index: int) -> tuple[list[int], int]:
        return self._matrix[index].tolist(), int(self.bounds[index])

    def matrix(self) -> IntArray:
        return self._matrix

    def _fits(self, weight: int) -> bool:
        return self._reach * weight < INT64_BOUND

    def _slacks(self, point: Vector, weight: int, rows: IntArray | None = None) -> IntArray:
        bound = self._reach * weight
        matrix, bounds = (self._matrix, self.bounds) if rows is None else (self._matrix[rows], self.bounds[rows])
        slacks: IntArray = widened(matrix, bound) @ np.array(point, dtype_for(bound)) - widened(bounds, bound) * weight
        return slacks

    @cached_property
    def _leading(self) -> IntArray:
        """The homogeneous rows, each scaled into [-2^28, 2^28] and rounded down."""
        return leading_bits(self.homogeneous(), 28)

    def _rough_slacks(self, point: Vector, weight: int) -> tuple[IntArray, int]:
        total = weight * self.scale
        leading = np.array([(entry << 33) // total for entry in point], np.int64)
        return self._leading @ leading, (self.size << 28) + (1 << 34)


class SubsetSystem(System):
    """A lower bound in [0, 1] on the sum over every subset. Row i is the subset with bit mask i."""

    def __init__(self, table: IntArray, scale: int) -> None:
        self.size, self.count, self.scale, self.bounds = subsets.dimension(table), len(table), scale, table

    def row(self, index: int) -> tuple[list[int], int]:
        return [index >> bit & 1 for bit in range(self.size)], int(self.bounds[index])

    def matrix(self) -> IntArray:
        remedy = "lower and upper expectations still work"
        require_within(self.count * self.size, COORDINATES, "entries in the constraint matrix", remedy)
        return indicators(self.size) if self.size <= 13 else indicators.__wrapped__(self.size)

    def _fits(self, weight: int) -> bool:
        return self.scale * weight < INT64_BOUND

    def _slacks(self, point: Vector, weight: int, rows: IntArray | None = None) -> IntArray:
        bound = self.scale * weight
        bounds = widened(self.bounds if rows is None else self.bounds[rows], bound)
        sums = point_sums(np.array(point, dtype_for(bound)), rows)
        sums -= bounds if weight == 1 else bounds * weight
        return sums

    @cached_property
    def _leading(self) -> IntArray:
        leading: IntArray = (self.bounds >> self._dropped_bits).astype(np.int64)
        return leading

    @property
    def _dropped_bits(self) -> int:
        return max(0, self.scale.bit_length() - 62)

    def _rough_slacks(self, point: Vector, weight: int) -> tuple[IntArray, int]:
        unit = weight << self._dropped_bits
        return point_sums(np.array([entry // unit for entry in point], np.int64)) - self._leading, self.size + 1


@cache
def indicators(size: int) -> IntArray:
    """A row of zeros and ones for each subset."""
    return np.arange(1 << size, dtype=np.int64)[:, None] >> np.arange(size) & 1


def point_sums(point: IntArray, masks: IntArray | None = None) -> IntArray:
    """The sum of the point over some subsets, or all, from the sums over the subsets of its two halves."""
    half = len(point) // 2
    sums: IntArray
    if half < 4 and masks is None:
        sums = indicators(len(point)) @ point
    else:
        low, high = indicators(half) @ point[:half], indicators(len(point) - half) @ point[half:]
        sums = (high[:, None] + low).ravel() if masks is None else high[masks >> half] + low[masks & len(low) - 1]
    return sums
