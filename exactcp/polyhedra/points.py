"""Arrays whose rows, each divided by its sum, are points of the simplex."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from exactcp.core.integers import IntArray, magnitude, widened
from exactcp.core.labels import Point
from exactcp.core.limits import COORDINATES, require_within

_ROWS_AT_A_TIME = 4096


def require_listable(vertices: int, size: int, counted: bool = True) -> None:
    """Refuse a list of vertices that would be too large. `counted` says that they can be counted without one."""
    remedy = "vertex_count(), iter_vertices() and " * counted + "lower and upper expectations still work"
    require_within(vertices * size, COORDINATES, "coordinates in a list of vertices", remedy)


def totals(points: IntArray) -> IntArray:
    """The sum of each row."""
    sums: IntArray = widened(points, magnitude(points) * points.shape[1]).sum(axis=1)
    return sums


def as_points(points: IntArray) -> Iterator[Point]:
    """Each row as Fractions. Vertices repeat their coordinates, and making a Fraction is slow, so they are shared."""
    fraction, size = lru_cache(1 << 16)(Fraction), points.shape[1]
    for start in range(0, len(points), _ROWS_AT_A_TIME):
        block = points[start : start + _ROWS_AT_A_TIME]
        bottoms = totals(block)
        if len(block) > 32 and block.dtype != object and (bottoms == bottoms[0]).all():
            distinct = np.unique(block)
            shared = np.array([fraction(top, int(bottoms[0])) for top in distinct.tolist()], object)
            entries = iter(shared.take(np.searchsorted(distinct, block.ravel())).tolist())
        else:
            entries = map(fraction, block.ravel().tolist(), np.repeat(bottoms, size).tolist())
        yield from zip(*[entries] * size, strict=True)


def average(points: IntArray) -> Point:
    """The mean of the points."""
    bottoms = totals(points)
    order = np.argsort(bottoms, kind="stable")
    distinct, starts = np.unique(bottoms[order], return_index=True)
    sums = np.add.reduceat(widened(points, magnitude(points) * len(points))[order], starts)
    return tuple(sum(map(Fraction, tops, distinct.tolist())) / Fraction(len(points)) for tops in sums.T.tolist())
