"""A polytope that is given by points."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import lcm

import numpy as np

from exactcp.core.integers import IntArray, dtype_for, normalised, over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.subsets import subset_sums
from exactcp.polyhedra.boundary import Boundary, boundary_of
from exactcp.polyhedra.hull import extreme_rows, hull_facets, locate, lowest_row, span_of
from exactcp.polyhedra.points import as_points, totals
from exactcp.polyhedra.polytope import Minimum, Polytope
from exactcp.polyhedra.span import Span, dot
from exactcp.polyhedra.systems import MatrixSystem, System, Vector

_FEW_ENTRIES, _MODEST_SIZE = 40, 7


class Generated(Polytope):
    """The convex hull of one or more rows. Its facets are found only when a question needs them."""

    def __init__(self, points: IntArray) -> None:
        self.points, self.size = points, points.shape[1]
        self._totals: list[int] = totals(points).tolist()
        self.farkas = None

    @cached_property
    def system(self) -> System:
        opposites = [[-entry for entry in form] for form in self.equations()]
        return MatrixSystem(self.size, [*self.facets, *self.equations(), *opposites])

    def minimum(self, form: Point) -> Minimum:
        objective, denominator = over_common_denominator(form)
        point = self.points[lowest_row(self.points, self._totals, objective)].tolist()
        return Minimum(Fraction(dot(objective, point), sum(point) * denominator), normalised(point))

    def least_sums(self) -> tuple[IntArray, int]:
        denominator = lcm(*self._totals)
        factors: IntArray = np.array([denominator // total for total in self._totals], dtype_for(denominator))
        return reduce(np.minimum, map(subset_sums, (self.points * factors[:, None]).tolist())), denominator

    def separator(self, point: Point) -> Point | None:
        form = locate(self.points, over_common_denominator(point)[0]).form
        return None if form is None else tuple(map(Fraction, form))

    def escape(self, outer: Polytope) -> Point | None:
        return next((point for point in as_points(self.points) if outer.separator(point) is not None), None)

    @cached_property
    def vertices(self) -> IntArray:
        if self.size <= _MODEST_SIZE and self._boundary:  # in more dimensions the facets cost more than the programs
            return self._boundary.vertices()
        return self.points[extreme_rows(self.points)]

    @cached_property
    def span(self) -> Span:
        return span_of(self.points)

    def equations(self) -> Sequence[Vector]:
        return self.span.equations

    @cached_property
    def facets(self) -> Sequence[Vector]:
        return self._boundary.facets() if self._boundary else hull_facets(self.points, self.span)

    def volume(self) -> Fraction:
        return self._boundary.volume() if self._boundary else super().volume()

    def centre_of_mass(self) -> Point:
        return self._boundary.centre() if self._boundary else super().centre_of_mass()

    @cached_property
    def _boundary(self) -> Boundary | None:
        is_worthwhile = self.size > 2 and self.points.size > _FEW_ENTRIES and not self.equations()
        return boundary_of(self.points, self.span) if is_worthwhile else None
