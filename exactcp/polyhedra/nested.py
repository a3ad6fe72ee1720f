"""A polytope with caps on the sums over a chain of nested sets. Nothing here builds a table of all subsets."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from math import comb, prod

import numpy as np

from exactcp.core.integers import IntArray, dtype_for, over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.limits import COORDINATES, require_within
from exactcp.core.numbers import ascending
from exactcp.core.subsets import subset_maxima
from exactcp.polyhedra.points import require_listable
from exactcp.polyhedra.polytope import Minimum, Polytope, indicator
from exactcp.polyhedra.systems import MatrixSystem, System, Vector

_ZERO = Fraction(0)


class Nested(Polytope):
    """Each coordinate has a cap, which bounds the sum of all coordinates whose cap is no higher. The top cap is 1.

    `levels` lists the distinct caps upward, each with its coordinates. A vertex picks one coordinate of the top level
    and at most one of each other positive level, and fills each up to its cap, from the lowest.
    """

    def __init__(self, caps: Point, levels: Sequence[tuple[Fraction, Sequence[int]]]) -> None:
        self.size, self.highest, self.farkas = len(caps), caps, None
        self._levels, self._positive = levels, levels[1:] if not levels[0][0] else levels

    @cached_property
    def _rank(self) -> IntArray:
        """The level of each coordinate."""
        rank = np.empty(self.size, np.int64)
        sizes = [len(positions) for _, positions in self._levels]
        rank[[position for _, level in self._levels for position in level]] = np.repeat(np.arange(len(sizes)), sizes)
        return rank

    def _require_dense(self, rows: int) -> None:
        remedy = "expectations, membership, regions, the vertex count and the volume still work"
        require_within(rows * self.size, COORDINATES // 10, "entries in the constraint matrix", remedy)

    @cached_property
    def system(self) -> System:
        """Row i is the cap of coordinate i."""
        self._require_dense(self.size)
        caps, scale = over_common_denominator(self.highest)
        below = self._rank[None, :] <= self._rank[:, None]
        return MatrixSystem(self.size, -below.astype(np.int64), [-cap for cap in caps], scale)

    def _records(self, form: Point) -> list[int]:
        """Going up the form's values, each coordinate whose cap is above all before it."""
        records, best, rank = [], -1, self._rank.tolist()
        for position in ascending(form):
            if rank[position] > best:
                records.append(position)
                best = rank[position]
        return records

    def _filled(self, picks: Sequence[int]) -> Point:
        point, used = [_ZERO] * self.size, _ZERO
        for position in picks:
            point[position], used = self.highest[position] - used, self.highest[position]
        return tuple(point)

    def minimum(self, form: Point) -> Minimum:
        point = self._filled(records := self._records(form))
        return Minimum(sum((form[position] * point[position] for position in records), _ZERO), point)

    def multipliers(self, form: Point) -> dict[int, Fraction]:
        return {low: form[high] - form[low] for low, high in pairwise(self._records(form)) if form[high] > form[low]}

    def least_sum(self, positions: Sequence[int]) -> Fraction:
        inside = set(positions)
        return 1 - next((cap for cap, level in reversed(self._levels) if not inside.issuperset(level)), _ZERO)

    def least_sums(self) -> tuple[IntArray, int]:
        caps, scale = over_common_denominator(self.highest)
        return scale - subset_maxima(caps)[::-1], scale

    def separator(self, point: Point) -> Point | None:
        total = _ZERO
        for rank, (cap, positions) in enumerate(self._levels):
            total += sum(filter(None, map(point.__getitem__, positions)))
            if total > cap:
                return indicator(self.size, np.flatnonzero(self._rank > rank).tolist())
        return None

    def escape(self, outer: Polytope) -> Point | None:
        if not isinstance(outer, Nested):
            return super().escape(outer)
        over = next((at for at, cap in enumerate(self.highest) if cap > outer.highest[at]), None)
        return None if over is None else self._filled([over, self._levels[-1][1][0]][: 1 + (self.highest[over] < 1)])

    @cached_property
    def vertices(self) -> IntArray:
        require_listable(count := self.vertex_count(), self.size)
        caps, scale = over_common_denominator([cap for cap, _ in self._positive])
        vertices: IntArray = np.zeros((count, self.size), dtype_for(scale))
        used = np.zeros(count, vertices.dtype)
        rows = 1
        for cap, (_, positions) in zip(caps, self._positive, strict=True):
            # Keep the rows so far for "none of this level", except at the top, and add a copy for each pick.
            room, first = cap - used[:rows], int(cap < scale)
            for copy, position in reversed(list(enumerate(positions, first))):
                block = slice(copy * rows, (copy + 1) * rows)
                if copy:
                    vertices[block] = vertices[:rows]
                vertices[block, position], used[block] = room, cap
            rows *= first + len(positions)
        return vertices

    def iter_vertices(self) -> Iterator[Point]:
        choices = [(None, *positions) if cap < 1 else positions for cap, positions in self._positive]
        return (self._filled([pick for pick in picks if pick is not None]) for picks in product(*choices))

    def vertex_count(self) -> int:
        return len(self._levels[-1][1]) * prod(len(positions) + 1 for _, positions in self._positive[:-1])

    def vertex_average(self) -> Point:
        point, used = [_ZERO] * self.size, _ZERO
        for cap, positions in self._positive:
            share = (cap - used) / (len(positions) + (cap < 1))
            used += share * len(positions)
            for position in positions:
                point[position] = share
        return tuple(point)

    def dimension(self) -> int:
        return sum(len(positions) for _, positions in self._positive) - 1

    def equations(self) -> Sequence[Vector]:
        return self._units([position for position, cap in enumerate(self.highest) if not cap])

    def _units(self, positions: Sequence[int]) -> list[Vector]:
        self._require_dense(len(positions))
        return [[0] * position + [1] + [0] * (self.size - position - 1) for position in positions]

    @cached_property
    def facets(self) -> Sequence[Vector]:
        signed = self._positive if len(self._levels[-1][1]) > 1 else self._positive[:-1]  # a lone top is never zero
        forms = self._units([position for _, positions in signed for position in positions])
        for cap, positions in self._positive[:-1]:
            top, bottom = cap.as_integer_ratio()
            forms.append([top - bottom * low for low in (self._rank <= self._rank[positions[0]]).tolist()])
        return forms

    def volume(self) -> Fraction:
        return _share(self._sorted_caps()) if self._positive is self._levels else _ZERO

    def centre_of_mass(self) -> Point:
        # Splitting a coordinate in two weights each point by that coordinate, so a moment is a volume.
        caps = self._sorted_caps()
        whole = _share(caps) * len(caps)
        centres = {cap: _share(sorted([*caps, cap])) / whole for cap, _ in self._positive}
        return tuple(centres.get(cap, _ZERO) for cap in self.highest)

    def _sorted_caps(self) -> list[Fraction]:
        return [cap for cap, positions in self._positive for _ in positions]


def _share(caps: list[Fraction]) -> Fraction:
    """The chance that the order statistics of len(caps) - 1 uniform draws stay under these rising caps.

    Split the opposite event by the first one that does not: Vₘ = 1 - Σ C(m, i) Vᵢ (1 - capᵢ)^(m - i) over i < m.
    """
    require_within(len(caps), 2000, "labels in an exact volume", "the vertex count and expectations still work")
    tops, scale = over_common_denominator(caps)
    terms: list[int] = []
    share = 1
    for count in range(1, len(caps)):
        terms = [term * (scale - top) for term, top in zip([*terms, share], tops, strict=False)]
        share = scale**count - sum(comb(count, i) * term for i, term in enumerate(terms))
    return Fraction(share, scale ** (len(caps) - 1))
