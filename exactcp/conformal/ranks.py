"""Where a candidate's score stands among the others, and the contour that follows."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from exactcp.capacities.contour import Contour
from exactcp.core.labels import Label, LabelSpace
from exactcp.core.numbers import Number, measured, probability
from exactcp.core.summary import Summary
from exactcp.core.text import show

Tally: TypeAlias = tuple[int, int, int]
"""A `Rank` as a plain tuple, which is quicker to make."""


class Rank(NamedTuple):
    """Of `total` scores, `greater` are above the candidate's and `tied` are equal to it. Its own is among the tied."""

    greater: int
    tied: int
    total: int


class ConformalContour(Contour):
    """A contour of conformal p-values, (greater + tau * tied) / total, that keeps the counts behind them.

    >>> from exactcp import transducer
    >>> pi = transducer({"A": 1, "B": 2})
    >>> pi.ranks["A"], pi.smoothed("1/2")
    (Rank(greater=0, tied=4, total=4), Contour({'A': '1/2', 'B': '5/8'}))
    """

    tallies: tuple[Tally, ...]

    @classmethod
    def of(cls, space: LabelSpace, tallies: Iterable[Tally], tau: Fraction | None = None) -> "ConformalContour":
        """The contour with these counts in label order. Without `tau`, ties count in full."""
        contour, tallies = cls.__new__(cls), tuple(tallies)
        vars(contour).update(space=space, tallies=tallies, ordered_values=p_values(tallies, tau))
        return contour

    @property
    def ranks(self) -> MappingProxyType[Label, Rank]:
        """For each label, the counts of greater and tied scores."""
        return MappingProxyType(self._ranks)

    @cached_property
    def _ranks(self) -> dict[Label, Rank]:
        return dict(zip(self.labels, map(Rank._make, self.tallies), strict=True))

    def smoothed(self, tau: Number) -> "ConformalContour":
        """The contour of the same scores with ties weighted by `tau`."""
        return self.of(self.space, self.tallies, read_tau(tau))

    def summary(self, most: int | None = None) -> Summary:
        entries = zip(self.labels, self.ordered_values, self.tallies, strict=True)
        rows = ((show(label), value, Fraction(a), Fraction(b), Fraction(c)) for label, value, (a, b, c) in entries)
        return Summary.first(most, "Contour", ("label", "π", "greater", "tied", "of"), rows, len(self))


def read_tau(tau: Any) -> Fraction | None:
    """Read an optional smoothing draw.

    A random float has 17 digits by right, so it is taken as it prints. One that is a rounded simple fraction, such as
    1/3, is refused like any level.
    """
    if isinstance(tau, float) and 0 < tau < 1:
        draw = measured(tau)
        if abs(draw - draw.limit_denominator(1000)) * 10**15 > 1:
            return draw
    return None if tau is None else probability(tau, "tau")


def p_values(tallies: Sequence[Tally], tau: Fraction | None) -> tuple[Fraction, ...]:
    """The p-value of each tally."""
    top, bottom = (1, 1) if tau is None else tau.as_integer_ratio()
    values = {tally: Fraction(tally[0] * bottom + tally[1] * top, tally[2] * bottom) for tally in set(tallies)}
    return tuple(map(values.__getitem__, tallies))
