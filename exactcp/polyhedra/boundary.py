"""The boundary of a full-dimensional hull, as simplices that floats proposed and integers confirmed."""

from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np

from exactcp.core.integers import IntArray, integer_array, primitive, product
from exactcp.core.labels import Point
from exactcp.polyhedra.cofactors import cofactors
from exactcp.polyhedra.points import totals
from exactcp.polyhedra.proposal import Confirmed, confirmed_rays, proposed_bases
from exactcp.polyhedra.span import Span
from exactcp.polyhedra.systems import Vector


def boundary_of(points: IntArray, span: Span) -> "Boundary | None":
    """None if the proposal fails. The facets are the extreme rays of the dual cone, and a basis is a simplex."""
    every = integer_array(list(dict.fromkeys(map(primitive, [*span.points, *points.tolist()]))))
    if (simplices := proposed_bases(integer_array(span.sides), every)) is None:
        return None
    if (forms := cofactors(every, simplices)) is None or (facets := confirmed_rays(every, simplices, forms)) is None:
        return None
    # The simplices cover the boundary a whole number of times, which is once if some facet has only one of them.
    return Boundary(every, simplices, forms, facets) if facets.fewest_bases == 1 else None


class Boundary:
    """`simplices` has rows of point numbers, and `forms` their cofactors. The points are distinct."""

    def __init__(self, points: IntArray, simplices: IntArray, forms: IntArray, facets: Confirmed) -> None:
        self._points, self._simplices, self._forms, self._facets = points, simplices, forms, facets

    def facets(self) -> list[Vector]:
        """For each facet, a form that is zero on it and positive inside."""
        return list(map(primitive, self._facets.rays.tolist()))

    def vertices(self) -> IntArray:
        """The points at which the facets through them meet in no other point."""
        tight, corners = self._facets.tight, np.unique(self._simplices)
        meets = (np.bitwise_and.reduce(tight[tight[:, at >> 3] & 128 >> (at & 7) > 0]) for at in corners.tolist())
        return self._points.take(corners[[np.bitwise_count(meet).sum() == 1 for meet in meets]], axis=0)

    def volume(self) -> Fraction:
        """The share of the standard simplex."""
        weights, _, scale = self._pyramids
        return Fraction(weights.sum(), scale ** self._points.shape[1])

    def centre(self) -> Point:
        """The centre of mass. That of each pyramid is the average of its corners."""
        weights, points, scale = self._pyramids
        loads = np.zeros(len(points), object)
        np.add.at(loads, self._simplices, weights[:, None])
        loads[0] += (whole := weights.sum())
        return tuple(Fraction(moment, whole * scale * points.shape[1]) for moment in loads @ points)

    @cached_property
    def _pyramids(self) -> tuple[IntArray, IntArray, int]:
        """The determinant of each simplex with the first point, when the points are put over one denominator."""
        sums = totals(self._points).astype(object)
        scale = lcm(sums[0], *sums[np.unique(self._simplices)])
        factors = scale // sums
        points = self._points * factors[:, None]
        return abs(product(self._forms, points[0])) * factors[self._simplices].prod(axis=1), points, scale
