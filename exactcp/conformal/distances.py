"""Squared Euclidean distances between integer points: exact, and coarse with a proven error."""

from math import isqrt

import numpy as np

from exactcp.core.integers import IntArray, magnitude, widened


class Distances:
    """Squared distances between rows, a row at a time, so that memory stays linear.

    `far` is more than any sum of k of them, and a sum of k numbers up to `far` cannot overflow their type.
    """

    def __init__(self, points: IntArray, k: int) -> None:
        points = widened(points, 2 * magnitude(points))
        points = points - points.min(axis=0)
        self.k, self.far = k, k * sum(int(span) ** 2 for span in points.max(axis=0)) + 1
        self.points = widened(points, 2 * k * self.far)
        self._norms = (self.points * self.points).sum(axis=1)

    def between(self, row: int, others: slice | IntArray) -> IntArray:
        """From one row to some others."""
        distances: IntArray = self._norms[others] + self._norms[row] - self.points[others] @ (2 * self.points[row])
        return distances

    def coarse(self) -> tuple["Distances", int]:
        """The same in a unit at which the sums just fit int64, and a bound on the error of `roots`.

        In the new unit, a difference of coordinates is off by less than 1. So a distance is off by less than
        sqrt(features), as is the j-th smallest of many, and the root of a sum of k squares by less than
        sqrt(k * features). Rounding the root adds less than 2.
        """
        shift = ((self.k * self.far).bit_length() - 58) // 2
        points = self.points >> shift if shift > 0 else self.points << -shift
        return Distances(points, self.k), isqrt(self.k * self.points.shape[1]) + 3


def roots(squares: IntArray) -> IntArray:
    """Whole numbers within 2 of the square roots of int64 values."""
    return np.sqrt(squares).astype(np.int64)


def smallest(distances: IntArray, k: int) -> IntArray:
    """The k smallest along the last axis, or all if there are fewer. The largest of them comes last."""
    if k == 1 and distances.shape[-1]:
        return distances.min(axis=-1, keepdims=True)  # type: ignore[no-any-return]
    return np.sort(np.partition(distances, k - 1)[..., :k] if distances.shape[-1] > k else distances)
