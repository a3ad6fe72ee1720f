"""Whole arrays of measurements as integers over one denominator."""

from fractions import Fraction
from math import gcd
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactcp.core.integers import IntArray, integer_array, magnitude, over_common_denominator, widened
from exactcp.core.numbers import measured

FloatArray: TypeAlias = NDArray[np.float64]

_POWERS = np.array([float(10**places) for places in range(23)])  # the powers of ten that a float holds exactly
_FEW = 32  # below this many values, reading each is quicker than setting up the array route


def native_array(values: Any) -> NDArray[Any]:
    """A column as an array in which no value has changed.

    numpy would round [2**60 + 1, 0.5] to floats, so a list of mixed types becomes an array of objects.
    """
    if hasattr(values, "__array__"):
        return np.asarray(values)
    kinds = set(map(type, values))
    if kinds <= {int}:
        return integer_array(values)
    if kinds <= {int, float, np.float64} and (
        int not in kinds or all(abs(x) < 2**53 for x in values if type(x) is int)
    ):
        return np.array(values, np.float64)
    if len(kinds) == 1 and issubclass(kinds.pop(), np.number):
        return np.array(values)
    return np.fromiter(values, object, len(values))


def scaled(values: NDArray[Any], what: str) -> tuple[IntArray, int]:
    """The numerators of a flat array of measurements, and a common denominator. A float is the decimal that prints it.

    >>> scaled(np.array([0.1, 2.37]), "a feature")
    (array([ 10, 237]), 100)
    """
    if np.can_cast(values.dtype, np.int64):
        return values.astype(np.int64), 1
    if values.dtype.kind == "f" and values.dtype.itemsize <= 8 and len(values) > _FEW and np.isfinite(values).all():
        # A narrow float prints fewer digits than the same value does as a float64.
        return _scaled_floats(values if values.dtype.itemsize == 8 else values.astype(str).astype(np.float64))
    numerators, denominator = over_common_denominator([measured(value, what) for value in values])
    return integer_array(numerators), denominator


def rescaled(numerators: IntArray, factor: int) -> IntArray:
    """The integers times a positive factor."""
    return numerators if factor == 1 else widened(numerators, (magnitude(numerators) + 1) * factor) * factor


def brackets(values: Any, dtype: np.dtype[Any]) -> tuple[Any, Any]:
    """Floats of a type, two steps below and above each value. Beyond them, decimals are in the floats' own order."""
    with np.errstate(over="ignore", under="ignore"):
        rounded = np.asarray(values).astype(dtype)
        low, high = (np.nextafter(np.nextafter(rounded, way), way) for way in (-np.inf, np.inf))
    return low, high


def _scaled_floats(values: FloatArray) -> tuple[IntArray, int]:
    # No two decimals of up to 15 digits round to the same float, so one that rounds to it is the one that prints.
    places = int(np.searchsorted(_POWERS, 1e15 / max(float(np.abs(values).max()), 1e-9))) - 1
    if places >= 0 and ((short := np.rint(values * _POWERS[places])) / _POWERS[places] == values).all():
        digits = short.astype(np.int64)
        divisor = gcd(int(np.gcd.reduce(digits)), 10**places)
        return digits // divisor if digits.any() else digits, 10**places // divisor
    digits, exponents, settled = _shortest_decimals(values)
    rest = [measured(value) for value in values[~settled]]
    most = max([int(exponents.max()), *map(_places, rest)])
    powers = np.array([10 ** max(most - places, 0) for places in range(len(_POWERS))], object)
    numerators = digits.astype(object) * powers[exponents]
    numerators[~settled] = [int(value * 10**most) for value in rest]
    return numerators, 10**most


def _places(decimal: Fraction) -> int:
    """How many decimal places write a number whose denominator is 2^a 5^b."""
    return next(places for places in range(decimal.denominator.bit_length()) if not 10**places % decimal.denominator)


def _shortest_decimals(values: FloatArray) -> tuple[IntArray, IntArray, NDArray[np.bool_]]:
    """Each float as digits / 10^places, where that is certain. It spares a `repr` for each.

    Each float is scaled to 17 digits without error. It prints as the first of its roundings to 15, 16 and 17 digits
    that is within half a unit in its last place. Close calls, powers of two (whose rounding interval is lopsided) and
    extreme sizes are left unsettled.
    """
    sizes = np.abs(values)
    pending = (sizes > 1e-5) & (sizes < 1e14) & (np.frexp(sizes)[0] != 0.5)
    sizes[~pending] = 1
    places = 22 - np.searchsorted(_POWERS, sizes * 1.000001e5, "right")  # never too many
    high, low = _exact_product(sizes, _POWERS[places])
    whole, reach = high.astype(np.int64), np.spacing(sizes) * _POWERS[places] / 2  # a float past 2^53 is whole
    hundreds = whole // 100 * 100
    rest, change, settled = (whole - hundreds) + low, np.zeros(len(values)), np.zeros(len(values), bool)
    for unit in (100, 10, 1):
        nearest = np.rint(rest / unit) * unit
        miss = np.abs(rest - nearest)
        pending &= (np.abs(miss - reach) > 1e-9) & (np.minimum(miss, reach) < unit / 2 - 1e-9)
        hit = pending & (miss < reach)
        change, settled, pending = change + nearest * hit, settled | hit, pending & ~hit
    digits = (hundreds + change.astype(np.int64)) * np.sign(values).astype(np.int64)
    return digits, places * settled, settled | (values == 0)


def _exact_product(left: FloatArray, right: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Two floats whose sum is exactly the product: each factor is split into halves that multiply without rounding."""

    def halves(value: FloatArray) -> tuple[FloatArray, FloatArray]:
        stretched = value * (2.0**27 + 1)
        upper = stretched - (stretched - value)
        return upper, value - upper

    (a, b), (c, d), high = halves(left), halves(right), left * right
    return high, ((a * c - high) + a * d + b * c) + b * d
