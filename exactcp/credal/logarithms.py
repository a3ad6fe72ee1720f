"""Sums of rational multiples of logarithms of integers: exact comparison, and their sympy form."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import Any, TypeAlias

from exactcp.core.integers import over_common_denominator

LOG_ERROR = 2
LogSum: TypeAlias = Iterable[tuple[Fraction, int]]
"""Terms (c, n), for the sum of c log n. Each n is positive."""


def sign(terms: LogSum) -> int:
    """-1, 0 or 1.

    Logarithms of pairwise coprime integers are independent over the rationals, so zero is recognised exactly.
    Any other sum is enclosed ever more tightly, until its sign shows.
    """
    coprime = _coprime(terms)
    weights, bits = over_common_denominator(list(coprime.values()))[0], 64
    while coprime:
        middle = sum(weight * scaled_log(base, bits) for base, weight in zip(coprime, weights, strict=True))
        if abs(middle) > LOG_ERROR * sum(map(abs, weights)):
            return 1 if middle > 0 else -1
        bits *= 2
    return 0


@lru_cache(1 << 16)
def scaled_log(number: int, bits: int) -> int:
    """An integer within `LOG_ERROR` of 2^bits ln(number). Decimal's logarithm is correctly rounded."""
    digits = bits // 3 + len(str(number.bit_length())) + 2
    top, bottom = Context(prec=digits).ln(number).as_integer_ratio()
    return (top << bits) // bottom


def in_bits(terms: LogSum) -> Any:
    """The sum with logarithms to base 2, as a sympy expression. Small prime factors are split off."""
    import sympy

    by_factor: defaultdict[int, Fraction] = defaultdict(Fraction)
    for coefficient, number in terms:
        if coefficient:
            factors = sympy.factorint(number, limit=1 << 12, use_rho=False, use_pm1=False, use_ecm=False)
            for factor, power in factors.items():
                by_factor[int(factor)] += coefficient * int(power)
    whole = sympy.Rational(*by_factor.pop(2, Fraction(0)).as_integer_ratio())
    logs = (sympy.Rational(*value.as_integer_ratio()) * sympy.log(factor) for factor, value in by_factor.items())
    return whole + sympy.Add(*logs) / sympy.log(2)


def _coprime(terms: LogSum) -> dict[int, Fraction]:
    """The same sum on pairwise coprime integers above 1, without zero terms."""
    done: dict[int, Fraction] = {}
    waiting = list(terms)
    while waiting:
        coefficient, number = waiting.pop()
        if number == 1 or not coefficient:
            continue
        other = next((base for base in done if gcd(base, number) > 1), None)
        if other is None:
            done[number] = coefficient
        else:
            common, theirs = gcd(other, number), done.pop(other)
            waiting += [(coefficient + theirs, common), (coefficient, number // common), (theirs, other // common)]
    return done
