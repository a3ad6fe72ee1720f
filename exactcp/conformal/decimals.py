"""Whole arrays of measurements as integers over one denominator."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactcp.core.integers import IntArray, integer_array, magnitude, over_common_denominator, widened
from exactcp.core.numbers import measured

FloatArray = NDArray[np.float64]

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


def _scaled_floats(values: FloatArray) -> tuple[IntArray, int]:
    # No two decimals of up to 15 digits round to the same float, so one that rounds to it is the one that prints.
    largest = float(np.abs(values).max())
    for places, power in enumerate(_POWERS):
        if largest * float(power) >= 1e15:
            break
        if all((np.rint(part * power) / power == part).all() for part in (values[:4], values)):
            return np.rint(values * power).astype(np.int64), 10**places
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

    Starting at 15 digits or fewer, it adds a place until the nearest decimal is within half a unit in the last place
    of the float. Every product is formed without error. Close calls, powers of two (whose rounding interval is
    lopsided) and extreme sizes are left unsettled.
    """
    digits, exponents = np.zeros(len(values), np.int64), np.zeros(len(values), np.int64)
    sizes, settled = np.abs(values), values == 0
    rows = np.flatnonzero((sizes > 1e-5) & (sizes < 1e14) & (np.frexp(sizes)[0] != 0.5))
    before_point = np.searchsorted(_POWERS, sizes[rows] * 1.000001e5, "right") - 5  # digits; never too few
    places = 15 - before_point
    while len(rows):
        high, low = _exact_product(values[rows], _POWERS[places])
        whole = np.rint(high)
        fraction = (high - whole) + low
        carry = np.rint(fraction)
        miss, reach = np.abs(fraction - carry), np.spacing(sizes[rows]) * _POWERS[places] / 2
        close = (np.abs(miss - reach) < 1e-9) | ((miss > 0.5 - 1e-9) & (reach > 0.5 - 1e-9))
        hit = (miss < reach) & ~close
        done = rows[hit]
        digits[done] = whole[hit].astype(np.int64) + carry[hit].astype(np.int64)
        exponents[done], settled[done] = places[hit], True
        again = ~hit & ~close & (places + 1 < len(_POWERS))
        rows, places = rows[again], places[again] + 1
    return digits, exponents, settled


def _exact_product(left: FloatArray, right: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Two floats whose sum is exactly the product: each factor is split into halves that multiply without rounding."""

    def halves(value: FloatArray) -> tuple[FloatArray, FloatArray]:
        stretched = value * (2.0**27 + 1)
        upper = stretched - (stretched - value)
        return upper, value - upper

    (a, b), (c, d), high = halves(left), halves(right), left * right
    return high, ((a * c - high) + a * d + b * c) + b * d
