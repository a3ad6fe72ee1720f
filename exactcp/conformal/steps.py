"""The p-value of a real label, as an exact step function."""

from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from math import floor, inf
from typing import Any, NamedTuple

import numpy as np

from exactcp.conformal.calls import Extended
from exactcp.conformal.lines import Lines
from exactcp.conformal.ranks import Rank, p_values
from exactcp.core.integers import IntArray, widened
from exactcp.core.numbers import Number, measured, probability
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import counted, show


class Piece(NamedTuple):
    """An interval, or the point `start` if it equals `stop`. An end may be infinite, and is then open."""

    start: Extended
    stop: Extended
    holds_start: bool
    holds_stop: bool

    def __str__(self) -> str:
        if self.start == self.stop:
            return f"{{{show(self.start)}}}"
        return (
            f"{'[' if self.holds_start else '('}{show(self.start)}, {show(self.stop)}{']' if self.holds_stop else ')'}"
        )


class RegressionContour(Summarised):
    """The conformal p-value as a function of a real label y: call it, or ask for a `region`.

    It changes only at its `breakpoints`, which rise. `point_values[i]` is its value at `breakpoints[i]`, and
    `gap_values[i]` is its value on the open interval that ends there; the last gap runs on to infinity.
    """

    def __init__(self, lines: Lines, tau: Fraction | None = None) -> None:
        constants, gradients = lines.signs(np.eye(2, dtype=object)).T
        flat = gradients == 0
        leftmost = np.where(flat, constants, -gradients)  # each factor's sign before its root
        self._roots, places = lines.distinct_roots(np.flatnonzero(~flat))
        self._lines = lines
        self._reduced: dict[int, Fraction] = {}

        # Cell 2i is the gap before the i-th root, and cell 2i + 1 is that root. No root counts as one past the end.
        end = 2 * len(self._roots) + 1
        cells = np.full(len(flat), end)
        cells[~flat] = 2 * places + 1
        (low, high), sign = np.sort(cells.reshape(2, -1), axis=0), leftmost.reshape(2, -1).prod(axis=0)

        def at(cells: IntArray) -> IntArray:
            return np.bincount(cells, minlength=end + 2)[:end]

        outside, inside = sign > 0, (sign < 0) & (low < high)
        changes = at(high[outside] + 1) - at(low[outside]) + at(low[inside] + 1) - at(high[inside])
        self._greater = np.count_nonzero(outside) + np.cumsum(changes)
        self._tied = 1 + np.count_nonzero(sign == 0) + at(low[sign != 0]) + at(high[(sign != 0) & (low < high)])
        self._total, self._tau = len(lines.table), tau

    def __call__(self, y: Number) -> Fraction:
        """The p-value of a label."""
        return p_values([self.rank(y)], self._tau)[0]

    def rank(self, y: Number) -> Rank:
        """The counts of greater and tied scores at a label."""
        label = measured(y, "y")
        place = bisect_left(range(len(self._roots)), label, key=self._root)
        cell = 2 * place + (place < len(self._roots) and self._root(place) == label)
        return Rank(int(self._greater[cell]), int(self._tied[cell]), self._total)

    def region(self, alpha: Number) -> Any:
        """The labels whose p-value is above alpha, as a sympy set with rational ends."""
        import sympy

        def number(end: Extended) -> Any:
            return sympy.Rational(end.numerator, end.denominator) if isinstance(end, Fraction) else sympy.S(end)

        pieces = self.pieces(alpha)
        parts = [sympy.Interval(number(a), number(b), not left, not right) for a, b, left, right in pieces if a < b]
        if points := [number(piece.start) for piece in pieces if piece.start == piece.stop]:
            parts.append(sympy.FiniteSet(*points))
        # The parts neither overlap nor touch, so sympy's quadratic search for some to merge is skipped.
        return sympy.Union(*parts, evaluate=False) if len(parts) > 1 else parts[0] if parts else sympy.EmptySet

    def pieces(self, alpha: Number) -> list[Piece]:
        """The region's intervals and isolated points from left to right, in Fractions."""
        numerators, denominator = self._values
        inside = np.concatenate([[False], numerators > floor(probability(alpha, "alpha") * denominator), [False]])
        edges = np.flatnonzero(inside[1:] != inside[:-1]).reshape(-1, 2)
        return [self._piece(first, beyond - 1) for first, beyond in edges.tolist()]

    @cached_property
    def breakpoints(self) -> tuple[Fraction, ...]:
        """The labels at which the p-value changes."""
        return tuple(self._roots_at([cell // 2 for cell in self._changes]))

    @cached_property
    def point_values(self) -> tuple[Fraction, ...]:
        """The p-value at each breakpoint."""
        return tuple(map(self._value, self._changes))

    @cached_property
    def gap_values(self) -> tuple[Fraction, ...]:
        """The p-value before the first breakpoint, and just after each."""
        return tuple(map(self._value, [0, *(cell + 1 for cell in self._changes)]))

    @property
    def credibility(self) -> Fraction:
        """The largest p-value."""
        return self._value(int(self._values[0].argmax()))

    def summary(self, most: int | None = None) -> Summary:
        values = self._values[0]
        starts = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist()]
        runs = zip(starts, [*starts[1:], len(values)], strict=True)
        rows = ((str(self._piece(first, beyond - 1)), self._value(first)) for first, beyond in runs)
        return Summary.first(most, "Regression contour", ("y", "π"), rows, len(starts))

    def __eq__(self, other: object) -> bool:
        return self._steps() == other._steps() if isinstance(other, RegressionContour) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._steps())

    def __repr__(self) -> str:
        return (
            f"<RegressionContour of {counted(self._total - 1, 'example')}, {counted(len(self._changes), 'breakpoint')}>"
        )

    def _steps(self) -> tuple[tuple[Fraction, ...], ...]:
        return self.breakpoints, self.point_values, self.gap_values

    @cached_property
    def _values(self) -> tuple[IntArray, int]:
        """Each cell's p-value, over one denominator."""
        top, bottom = (1, 1) if self._tau is None else self._tau.as_integer_ratio()
        denominator = bottom * self._total
        return widened(self._greater, denominator) * bottom + widened(self._tied, denominator) * top, denominator

    @cached_property
    def _changes(self) -> list[int]:
        """The cells of the roots where the p-value changes."""
        values = self._values[0]
        changing = (values[1::2] != values[:-1:2]) | (values[1::2] != values[2::2])
        return (2 * np.flatnonzero(changing) + 1).tolist()

    def _value(self, cell: int) -> Fraction:
        return Fraction(int(self._values[0][cell]), self._values[1])

    def _root(self, place: int) -> Fraction:
        if place not in self._reduced:
            [self._reduced[place]] = self._roots_at([place])
        return self._reduced[place]

    def _roots_at(self, places: list[int]) -> list[Fraction]:
        """Roots are formed only when they are read: that costs more than sorting them."""
        return [Fraction(-constant, gradient) for constant, gradient in self._lines.exact(self._roots[places]).tolist()]

    def _piece(self, first: int, last: int) -> Piece:
        start = self._root((first - 1) // 2) if first else -inf
        stop = self._root(last // 2) if last // 2 < len(self._roots) else inf
        return Piece(start, stop, first % 2 == 1, last % 2 == 1)
