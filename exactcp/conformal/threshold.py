"""A threshold that keeps its ties with floats."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partialmethod
from typing import Any

import numpy as np

from exactcp.conformal.calls import extended
from exactcp.conformal.decimals import brackets

_COMPARISONS = (np.less, np.less_equal, np.equal, np.not_equal, np.greater_equal, np.greater)


class Threshold(Fraction):
    """A float's decimal, which compares with other floats by their decimals too, since that is how scores are read.

    A plain Fraction takes a float's binary value, so `0.9 <= Fraction(9, 10)` is false and the tie is lost.

    >>> 0.9 <= Threshold(9, 10), np.float32([0.1, 0.2]) <= Threshold(1, 10)
    (True, array([ True, False]))
    """

    __slots__ = ()

    def _compare(self, compare: Callable[[Any, Any], Any], other: Any) -> Any:
        if hasattr(other, "__len__"):  # an array or a column takes its turn, and comes back through numpy
            return NotImplemented
        if isinstance(other, float | np.floating):
            other = extended(other, "a score") if np.isfinite(other) else float(other)
        return compare(Fraction(self), other)

    __lt__, __le__, __eq__, __ge__, __gt__ = (
        partialmethod(_compare, operator.lt),
        partialmethod(_compare, operator.le),
        partialmethod(_compare, operator.eq),
        partialmethod(_compare, operator.ge),
        partialmethod(_compare, operator.gt),
    )
    __hash__ = Fraction.__hash__

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        operands = [Fraction(value) if isinstance(value, Threshold) else value for value in inputs]
        other = np.asarray(operands[-1 if inputs[0] is self else 0])
        if ufunc in _COMPARISONS and other.dtype.kind == "f":
            operands = [0 if value is self else self._excess(other) for value in inputs]
        elif ufunc in _COMPARISONS:
            operands = [np.array(value, object) if isinstance(value, Threshold) else value for value in inputs]
        return getattr(ufunc, method)(*operands, **options)

    def _excess(self, scores: Any) -> Any:
        """The sign of each score less the threshold. Floats are in their decimals' order, so few have to be read."""
        low, high = brackets(float(self), min(scores.dtype, np.dtype(float)))
        signs = np.where(scores < low, -1, np.where(scores > high, 1, np.nan))
        for score in np.unique(scores[(low <= scores) & (scores <= high)]):
            signs[scores == score] = (self < score) - (self > score)
        return signs

    def __repr__(self) -> str:
        return repr(Fraction(self))
