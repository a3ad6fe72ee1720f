"""Integer arrays that cannot overflow.

numpy's int64 wraps silently. So a kernel first bounds every number that it will form and calls `widened`; past the
bound, the same code runs on Python integers (`dtype=object`).
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

IntArray: TypeAlias = NDArray[Any]
"""An array of int64, or of Python integers."""

INT64_BOUND = 1 << 63


def dtype_for(bound: int) -> type:
    """The fastest type that holds every integer whose absolute value is at most `bound`."""
    return np.int64 if bound < INT64_BOUND else object


def widened(array: IntArray, bound: int) -> IntArray:
    """`array`, in the fastest type that holds magnitudes up to `bound`. The bound must cover the array itself."""
    return array.astype(dtype_for(bound), copy=False)


def integer_array(values: Sequence[Any]) -> IntArray:
    """Python integers, or equally long rows of them, as an array."""
    try:
        array = np.array(values, dtype=np.int64)
    except OverflowError:
        return np.array(values, dtype=object)
    return array.astype(object) if array.min(initial=0) == -INT64_BOUND else array  # its negative would overflow


def magnitude(array: IntArray) -> int:
    """The largest absolute value, or 0 if there is none."""
    return max(int(array.max()), -int(array.min())) if array.size else 0


def product(left: IntArray, right: IntArray) -> IntArray:
    """The matrix product, exactly."""
    bound = (magnitude(left) + 1) * (magnitude(right) + 1) * left.shape[-1]
    result: IntArray = widened(left, bound) @ widened(right, bound)
    return result


def unit_floats(rows: IntArray) -> NDArray[np.float64]:
    """Each row divided by its largest magnitude, in floats, to propose or to sort by. No size of integer overflows."""
    scaled: NDArray[np.float64] = (rows / np.maximum(abs(rows).max(axis=1, keepdims=True), 1)).astype(float)
    return scaled


def leading_bits(rows: IntArray, bits: int) -> IntArray:
    """Each row times a power of two, rounded down, in int64. Its largest magnitude has `bits` bits, unless it is 0."""
    shifts = np.array([top.bit_length() - bits for top in abs(rows).max(axis=1, initial=0).tolist()], np.int64)[:, None]
    leading: IntArray = (rows >> np.maximum(shifts, 0).astype(rows.dtype)).astype(np.int64) << np.maximum(-shifts, 0)
    return leading


def frozen(array: IntArray) -> IntArray:
    """Make an array read-only, and return it."""
    array.setflags(write=False)
    return array


def over_common_denominator(values: Sequence[Fraction]) -> tuple[list[int], int]:
    """Numerators over the least common denominator, and that denominator.

    >>> over_common_denominator([Fraction(1, 2), Fraction(2, 3)])
    ([3, 4], 6)
    """
    ratios = [value.as_integer_ratio() for value in values]
    denominator = lcm(*{bottom for _, bottom in ratios})
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def normalised(vector: Sequence[int]) -> tuple[Fraction, ...]:
    """A vector divided by its sum."""
    total = sum(vector)
    return tuple([Fraction(entry, total) for entry in vector])


def primitive(vector: Iterable[int]) -> tuple[int, ...]:
    """The shortest integer vector with the same direction."""
    entries = tuple(vector)
    divisor = gcd(*entries)
    return tuple(entry // divisor for entry in entries) if divisor > 1 else entries
