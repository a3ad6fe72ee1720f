"""A polytope inside the standard simplex. Each subclass knows a structure, and has faster routes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count

import numpy as np

from exactcp.core.integers import IntArray, integer_array, normalised, over_common_denominator, product
from exactcp.core.labels import Point
from exactcp.polyhedra.adjacency import adjacent_pairs, packed
from exactcp.polyhedra.enumeration import enumerate_vertices
from exactcp.polyhedra.faces import bit_sets, facets_among, vanishing
from exactcp.polyhedra.hull import extreme_rows
from exactcp.polyhedra.points import as_points, average
from exactcp.polyhedra.reach import least_subset_sums
from exactcp.polyhedra.simplex import Infeasible, Solution, minimise
from exactcp.polyhedra.span import Span
from exactcp.polyhedra.systems import SubsetSystem, System, Vector
from exactcp.polyhedra.volume import Triangulation

_LISTED_SIZE = 8


@dataclass(frozen=True)
class Minimum:
    """The least value of a linear form, and a vertex that attains it."""

    value: Fraction
    point: Point


class Polytope:
    """The points of the standard simplex that meet a system. Minima, centres and the like need it to be non-empty."""

    def __init__(self, system: System) -> None:
        self.size = system.size
        self._system = system

    @cached_property
    def system(self) -> System:
        """Rows that describe the polytope."""
        return self._system

    @cached_property
    def farkas(self) -> dict[int, Fraction] | None:
        """Multipliers by row of `system` that prove the polytope empty, or None if it is not."""
        result = minimise(self.system, [0] * self.size)
        return result.multipliers if isinstance(result, Infeasible) else None

    def minimum(self, form: Point) -> Minimum | None:
        """None if the polytope is empty."""
        objective, denominator = over_common_denominator(form)
        best = minimise(self.system, objective)
        return Minimum(best.value / denominator, normalised(best.point)) if isinstance(best, Solution) else None

    def multipliers(self, form: Point) -> dict[int, Fraction]:
        """Multipliers by row of `system` that prove the minimum."""
        objective, denominator = over_common_denominator(form)
        return {row: value / denominator for row, value in minimise(self.system, objective).multipliers.items()}

    def least_sum(self, positions: Sequence[int]) -> Fraction | None:
        """The minimum of the sum of some coordinates, or None if the polytope is empty."""
        best = self.minimum(indicator(self.size, positions))
        return best.value if best else None

    def least_sums(self) -> tuple[IntArray, int]:
        """`least_sum` for every subset, as numerators by bit mask and their denominator."""
        return least_subset_sums(self.system)

    @cached_property
    def highest(self) -> Point:
        """The maximum of each coordinate."""
        others = ([j for j in range(self.size) if j != i] for i in range(self.size))
        return tuple(1 - (self.least_sum(positions) or Fraction(0)) for positions in others)

    def separator(self, point: Point) -> Point | None:
        """A form that is lower at a point of the simplex than anywhere on the polytope, or None for a point inside."""
        entries, total = over_common_denominator(point)
        row = self.system.violated([entry * self.system.scale for entry in entries], total)
        return None if row is None else tuple(map(Fraction, self.system.row(row)[0]))

    def escape(self, outer: "Polytope") -> Point | None:
        """A point of this non-empty polytope that is not in another, or None."""
        system = outer.system
        rows: Sequence[int] = range(system.count)
        if isinstance(system, SubsetSystem):
            sums, denominator = self.least_sums()
            slacks = product(np.stack([sums, system.bounds], axis=1), integer_array([system.scale, -denominator]))
            rows = np.flatnonzero(slacks < 0)[:1].tolist()
        for row, bound in map(system.row, rows):
            best = self.minimum(tuple(map(Fraction, row)))
            if best and best.value * system.scale < bound:
                return best.point
        return None

    @cached_property
    def vertices(self) -> IntArray:
        """A row of non-negative integers for each vertex."""
        return enumerate_vertices(self.system)

    def iter_vertices(self) -> Iterator[Point]:
        """Each vertex in turn."""
        return as_points(self.vertices)

    def vertex_count(self) -> int:
        """The number of vertices."""
        return len(self.vertices)

    def vertex_average(self) -> Point:
        """The mean of the vertices."""
        return average(self.vertices)

    @cached_property
    def span(self) -> Span:
        """Vertices that span the polytope, and its equations, from at most two minima for each coordinate."""

        def below(form: Vector) -> Vector | None:
            best = self.minimum(tuple(map(Fraction, form)))
            return over_common_denominator(best.point)[0] if best and best.value < 0 else None

        return Span(self.size, lambda form: below([-entry for entry in form]) or below(form))

    def dimension(self) -> int:
        """-1 if the polytope is empty."""
        return self.size - 1 - len(self.equations())

    def equations(self) -> Sequence[Vector]:
        """Independent forms that are zero on the whole polytope."""
        return [] if self._has_simple_corner() else self.span.equations

    def _has_simple_corner(self) -> bool:
        """Whether the first vertex found has just size - 1 tight rows, which leaves it room in every direction."""
        if not isinstance(best := minimise(self.system, [0] * self.size), Solution):
            return False
        prices = self.system.price([entry * self.system.scale for entry in best.point], sum(best.point))
        return best.point.count(0) + int(np.count_nonzero(prices == 0)) == self.size - 1

    @cached_property
    def facets(self) -> Sequence[Vector]:
        """For each facet, a form that is zero on it and positive inside.

        In many dimensions there are too many vertices to consult. Then the slacks of a row at some spanning
        points make a point of a smaller simplex. A row follows from others just when its point is a mixture of
        theirs, so the facets are the extreme ones.
        """
        rows = np.vstack([self.system.homogeneous(), np.eye(self.size, dtype=np.int64)])
        if self.size <= _LISTED_SIZE:
            faces = bit_sets(self._tight(rows))
            kept = sorted(map(faces.index, filter(None, facets_among((1 << len(self.vertices)) - 1, faces))))
        elif self.dimension() > 0:
            slacks = product(rows, self._short_span(rows).T)
            proper = np.flatnonzero((slacks != 0).any(axis=1))
            kept = proper[extreme_rows(slacks[proper])].tolist()
        else:
            kept = []
        forms: list[Vector] = rows[kept].tolist()
        return forms

    def _short_span(self, rows: IntArray) -> IntArray:
        """Points that span the polytope. Vertices have long numbers, so a full one takes a small simplex inside."""
        corners = integer_array(self.span.points)
        if self.span.equations:
            return corners
        middle, steps = average(corners), np.eye(self.size, dtype=np.int64)
        tries = (steps + np.array([entry * 2 ** (2**k) // 1 for entry in middle], object) for k in count(3))
        inside: IntArray = next(points for points in tries if product(rows, points.T).min() >= 0)
        return inside

    def _tight(self, forms: IntArray | None = None) -> IntArray:
        """Which forms, by default the facets, are zero at each vertex."""
        return vanishing(self.vertices, integer_array(self.facets).reshape(-1, self.size) if forms is None else forms)

    def edges(self) -> IntArray:
        """Pairs of rows of `vertices`, as a 2-row array."""
        if len(self.vertices) < 2:
            return np.zeros((2, 0), np.intp)
        return adjacent_pairs(packed(self._tight()), self.dimension())

    def volume(self) -> Fraction:
        """The share of the standard simplex."""
        if self.dimension() < self.size - 1:
            return Fraction(0)
        return Triangulation(self.vertices, self._tight()).volume()

    def centre_of_mass(self) -> Point:
        """The centre of the uniform measure in the polytope's own dimension."""
        return Triangulation(self.vertices, self._tight()).centre()


def indicator(size: int, positions: Sequence[int]) -> Point:
    """The form that sums some coordinates."""
    form, one = [Fraction(0)] * size, Fraction(1)
    for position in positions:
        form[position] = one
    return tuple(form)
