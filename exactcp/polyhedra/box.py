"""The part of the simplex where each coordinate lies in an interval."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np

from exactcp.core.integers import IntArray, over_common_denominator, widened
from exactcp.core.labels import Point
from exactcp.core.subsets import subset_sums
from exactcp.polyhedra.double_description import enumerate_vertices
from exactcp.polyhedra.polytope import Minimum, Polytope
from exactcp.polyhedra.span import dot
from exactcp.polyhedra.supermodular import Supermodular
from exactcp.polyhedra.systems import System

_TABLE_SIZE = 18


class Box(Polytope):
    """The caller vouches that it is not empty, and that `system()` gives rows for the same intervals.

    The formulas are those of de Campos, Huete and Moral (1994).
    """

    def __init__(self, lows: Point, highs: Point, system: Callable[[], System]) -> None:
        self.size, self._make_system, self.farkas = len(lows), system, None
        ends, self._scale = over_common_denominator(lows + highs)
        self._lows, self._highs = ends[: self.size], ends[self.size :]

    @cached_property
    def system(self) -> System:
        return self._make_system()

    def minimum(self, form: Point) -> Minimum:
        objective, denominator = over_common_denominator(form)
        point, spare = self._lows.copy(), self._scale - sum(self._lows)
        for position in sorted(range(self.size), key=objective.__getitem__):
            point[position] += (extra := min(spare, self._highs[position] - point[position]))
            spare -= extra
        value = Fraction(dot(objective, point), denominator * self._scale)
        return Minimum(value, tuple(Fraction(entry, self._scale) for entry in point))

    def least_sums(self) -> tuple[IntArray, int]:
        rest = widened(subset_sums(self._highs)[::-1], self._scale * self.size)
        return widened(np.maximum(subset_sums(self._lows), self._scale - rest), self._scale), self._scale

    @cached_property
    def highest(self) -> Point:
        spare = self._scale - sum(self._lows)
        ends = zip(self._lows, self._highs, strict=True)
        return tuple(Fraction(min(high, low + spare), self._scale) for low, high in ends)

    @cached_property
    def lowest(self) -> Point:
        """The minimum of each coordinate."""
        excess = sum(self._highs) - self._scale
        ends = zip(self._lows, self._highs, strict=True)
        return tuple(Fraction(max(low, high - excess), self._scale) for low, high in ends)

    @cached_property
    def _tabled(self) -> Supermodular | None:
        return Supermodular(*self.least_sums()) if self.size <= _TABLE_SIZE else None

    @cached_property
    def vertices(self) -> IntArray:
        return self._tabled.vertices if self._tabled else enumerate_vertices(self.system)

    def iter_vertices(self) -> Iterator[Point]:
        return self._tabled.iter_vertices() if self._tabled else super().iter_vertices()

    def vertex_count(self) -> int:
        return self._tabled.vertex_count() if self._tabled else super().vertex_count()
