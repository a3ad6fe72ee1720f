"""The number rules: what is read as an exact number, and what is refused."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeAlias

import numpy as np

from exactcp.core.errors import NumberError
from exactcp.core.limits import TYPED_DIGITS
from exactcp.core.text import quoted, show

Number: TypeAlias = Any
"""An int, Fraction, Decimal, float, sympy or numpy number, or text such as "21/101", "0.05", "5%" or "1e-3"."""

FLOAT_DIGITS = 12
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)(?:(?P<top>[0-9]+) *[/⁄] *(?P<bottom>[0-9]+)"
    r"|(?P<decimal>[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE](?P<exponent>[-+]?[0-9]{1,9}))?(?P<percent>\s?%)?)"
)


def exact(value: Number, what: str = "a number") -> Fraction:
    """Read a probability, level, gamble, bound or weight. `what` names it in a refusal.

    A float is the shortest decimal that prints it. One with more than 12 significant digits has
    probably been rounded, and rounding flips answers at the very points that matter, so it is refused.

    >>> exact(0.1), exact("5%"), exact("21/101")
    (Fraction(1, 10), Fraction(1, 20), Fraction(21, 101))
    """
    return _read(value, what, any_float=False)


def measured(value: Number, what: str = "a measurement") -> Fraction:
    """Read measured data, which may be any finite float."""
    return _read(value, what, any_float=True)


def probability(value: Number, what: str = "a probability") -> Fraction:
    """Read an exact number in [0, 1]."""
    number = _read(value, what, any_float=False)
    if not 0 <= number.numerator <= number.denominator:
        raise NumberError(f"{what} must be between 0 and 1, not {_brief(number)}")
    return number


def whole(value: Number, what: str = "a count", least: int = 0) -> int:
    """Read a whole number that is at least `least`."""
    if type(value) is int and value >= least:
        return value
    number = exact(value, what)
    if number.denominator != 1 or number < least:
        raise NumberError(f"{what} must be a whole number, {least} or more, not {_brief(number)}")
    return number.numerator


def parse(text: str, what: str = "a number", digits: int = TYPED_DIGITS) -> Fraction:
    """Read text exactly. `digits` limits its length; the exponent is always limited to 4,000."""
    match = _NUMBER.fullmatch(text.strip())
    if not match:
        raise NumberError(f"{what} must be a number such as 3, 21/101, 0.05, 5% or 1e-3, not {quoted(text)}")
    sign, top, bottom, decimal, exponent, percent = match.groups("")
    before, _, after = decimal.partition(".")
    top, power = top or before + after, int(exponent or 0)
    if max(len(top), len(bottom)) > digits or abs(power) > TYPED_DIGITS:
        raise NumberError(
            f"{what} is past the limit of {digits:,} digits and exponent {TYPED_DIGITS:,}; pass an int or a Fraction"
        )
    numerator, denominator = _integer(top), _integer(bottom or "1")
    if not denominator:
        raise NumberError(f"{what} divides by zero: {quoted(text)}")
    power -= len(after) + 2 * bool(percent)
    if sign not in "+":
        numerator = -numerator
    return Fraction(numerator * 10**power, denominator) if power >= 0 else Fraction(numerator, 10**-power)


def ascending(values: Sequence[Fraction]) -> list[int]:
    """The positions that sort `values`, stably."""
    return sorted(range(len(values)), key=sort_keys(values).__getitem__)


def sort_keys(values: Sequence[Fraction]) -> list[Any]:
    """Keys that compare as the values do, but several times faster.

    Unequal fractions with denominators below 2^b are more than 4^-b apart, so the integer parts of value * 4^b differ.
    """
    bits = max([value.denominator for value in values], default=1).bit_length()
    shift = 2 * min(bits, 256)
    keys = [(value.numerator << shift) // value.denominator for value in values]
    return keys if bits <= 256 else list(zip(keys, values, strict=True))


def _integer(digits: str) -> int:
    if len(digits) < 600:  # int() has a length limit, and takes quadratic time
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _integer(digits[:-half]) * scale + _integer(digits[-half:])


def _brief(number: Fraction) -> str:
    return quoted(show(number)).strip("'")


def _read(value: Number, what: str, any_float: bool) -> Fraction:
    kind = type(value)
    # Fraction(np.int64(...)) keeps the numpy integer inside, where it would overflow silently.
    if kind is Fraction and type(value.numerator) is int and type(value.denominator) is int:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return Fraction(value)
    if isinstance(value, str):
        return parse(value, what)
    if isinstance(value, float | np.floating):
        digits = FLOAT_DIGITS if isinstance(value, float) else min(FLOAT_DIGITS, np.finfo(kind).precision)
        return _read_float(str(value), what, None if any_float else digits)
    if isinstance(value, Rational) and not isinstance(value, np.timedelta64):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return Fraction(int(value))
    if isinstance(value, Decimal) and value.is_finite():
        return parse(str(value), what)
    if getattr(value, "is_Float", False) is True:  # sympy's
        text = str(float(value)) if value == type(value)(float(value)) else str(value)
        return _read_float(text, what, None if any_float else FLOAT_DIGITS)
    raise NumberError(f"{what} must be a finite rational number, not {quoted(value)}")


def _read_float(text: str, what: str, most_digits: int | None) -> Fraction:
    if text in ("nan", "inf", "-inf"):
        raise NumberError(f"{what} must be a finite number, not {text.replace('nan', 'NaN')}")
    number = parse(text, what)
    if most_digits is not None and len(text.partition("e")[0].replace(".", "").strip("-0")) > most_digits:
        near = number.limit_denominator(10 ** (most_digits // 2))
        guess = f'"{show(near)}" if you mean that, or ' if abs(near - number) * 10**most_digits <= 1 else ""
        raise NumberError(
            f"{what} is the float {text}, which looks rounded; write {guess}"
            f'"{text}" in quotes for exactly those digits, or use a Fraction'
        )
    return number
