"""The part of the simplex where each coordinate lies in an interval."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from operator import ne, sub

import numpy as np

from exactcp.core.integers import IntArray, dtype_for, over_common_denominator, widened
from exactcp.core.labels import Point
from exactcp.core.limits import COORDINATES, require_within
from exactcp.core.subsets import subset_sums
from exactcp.polyhedra.points import require_listable
from exactcp.polyhedra.polytope import Minimum, Polytope, indicator
from exactcp.polyhedra.span import dot
from exactcp.polyhedra.systems import System


class Box(Polytope):
    """The caller vouches that it is not empty, and that `system()` gives rows for the same intervals.

    The formulas are those of de Campos, Huete and Moral (1994).
    """

    def __init__(self, lows: Point, highs: Point, system: Callable[[], System]) -> None:
        self.size, self._make_system, self.farkas = len(lows), system, None
        ends, self._scale = over_common_denominator(lows + highs)
        self._lows, self._highs = ends[: self.size], ends[self.size :]
        self._widths = {at: width for at, width in enumerate(map(sub, self._highs, self._lows)) if width}
        self._spare = self._scale - sum(self._lows)

    @cached_property
    def system(self) -> System:
        return self._make_system()

    def minimum(self, form: Point) -> Minimum:
        objective, denominator = over_common_denominator(form)
        point, spare = self._lows.copy(), self._spare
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
        ends = zip(self._lows, self._highs, strict=True)
        return tuple(Fraction(min(high, low + self._spare), self._scale) for low, high in ends)

    @cached_property
    def lowest(self) -> Point:
        """The minimum of each coordinate."""
        excess = sum(self._highs) - self._scale
        ends = zip(self._lows, self._highs, strict=True)
        return tuple(Fraction(max(low, high - excess), self._scale) for low, high in ends)

    def separator(self, point: Point) -> Point | None:
        for at, value in enumerate(point):
            if not self._lows[at] <= (scaled := value * self._scale) <= self._highs[at]:
                return indicator(
                    self.size, [at] if scaled < self._lows[at] else [*range(at), *range(at + 1, self.size)]
                )
        return None

    @cached_property
    def vertices(self) -> IntArray:
        """All coordinates but at most one are at an end of their interval. Decide them from the widest down.

        A state has some mass `spare`, and the width of its inner coordinate, or 0. Each kept state leads to a vertex.
        """
        widths = self._widths
        later, narrowest = sum(widths.values()), min(widths.values(), default=1)
        spare: IntArray = np.array([self._spare], dtype_for(later + self._scale))
        inner, steps = np.zeros_like(spare), []
        for at in sorted(widths, key=widths.__getitem__, reverse=True):
            later -= widths[at]
            # The three blocks put this coordinate at its low end, at its high end, and between.
            spares = np.concatenate([spare, spare - widths[at], np.where(inner == 0, spare, -1)])
            inners = np.concatenate([inner, inner, np.full_like(inner, widths[at])])
            lands = (spares > 0) & (spares < inners + later) & ((inners != narrowest) | (spares % narrowest != 0))
            kept = np.flatnonzero(np.where(inners == 0, (spares >= 0) & (spares <= later), lands))
            require_listable(len(kept), self.size, counted=False)
            steps.append((at, *np.divmod(kept, len(spare))))
            spare, inner = spares[kept], inners[kept]
        vertices = np.tile(np.array(self._lows, spare.dtype), (len(spare), 1))
        states = np.arange(len(spare))
        for at, choice, parent in reversed(steps):
            vertices[choice[states] == 1, at] = self._highs[at]
            between = choice[states] == 2
            vertices[between, at] += spare[between]
            states = parent[states]
        return vertices

    def dimension(self) -> int:
        return max(0, sum(map(ne, self.lowest, self.highest)) - 1)

    def volume(self) -> Fraction:
        if len(self._widths) < self.size:
            return Fraction(self.size == 1)
        return Fraction(self._signed_powers(self._spare, self.size - 1), self._scale ** (self.size - 1))

    def centre_of_mass(self) -> Point:
        if not self.dimension():
            return self.lowest
        free = len(self._widths)
        whole = self._signed_powers(self._spare, free - 1)
        even = Fraction(self._signed_powers(self._spare, free), free * whole)
        extra = {
            width: even - Fraction(width * self._signed_powers(self._spare - width, free - 1, without=at), whole)
            for width, at in {width: at for at, width in self._widths.items()}.items()
        }
        return tuple(
            Fraction(low + extra.get(high - low, 0), self._scale)
            for low, high in zip(self._lows, self._highs, strict=True)
        )

    def _signed_powers(self, spare: int, power: int, without: int | None = None) -> int:
        """Inclusion and exclusion over the sets of coordinates that pass their upper ends.

        Each set leaves a simplex whose side is the spare mass less their widths. This sums a power of the sides.
        """
        signs = Counter({spare: 1} if spare > 0 else {})
        for width in (width for at, width in self._widths.items() if at != without):
            require_within(len(signs), COORDINATES // 100, "terms in an exact volume", "write shorter interval ends")
            signs.subtract({side - width: sign for side, sign in signs.items() if side > width})
        return sum(sign * int(side**power) for side, sign in signs.items())
