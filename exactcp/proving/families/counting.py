"""The sizes of families, without listing them."""

from functools import cache
from math import comb

import numpy as np

from exactcp.core.integers import IntArray
from exactcp.proving.families.words import monotone, words

COUNTED_LABELS = 5
"""Monotone tables are counted up to here. On 6 labels there are already millions with values 0 and 1."""


def covering_words(length: int, radix: int, needed: int) -> int:
    """The number of words that hold each of `needed` given digits, by inclusion and exclusion."""
    return sum((-1) ** absent * comb(needed, absent) * (radix - absent) ** length for absent in range(needed + 1))


def monotone_tables(labels: int, denominator: int) -> int:
    """The number of monotone lower probabilities whose values are multiples of 1/denominator.

    One with j positive values is a strict chain of j up-sets of events, and a choice of the j - 1 values below 1.

    >>> monotone_tables(4, 1), monotone_tables(3, 2)
    (166, 129)
    """
    longest = min(denominator, (1 << labels) - 1)
    return sum(comb(denominator - 1, links) * _chain_count(labels, links) for links in range(longest))


@cache
def _chain_count(labels: int, links: int) -> int:
    return int(_strict_chains(labels, links).sum())


@cache
def _strict_chains(labels: int, links: int) -> IntArray:
    """For each up-set, the number of strict chains that reach it from below in so many links."""
    count, steps = _up_sets(labels)
    if not links:
        return np.ones(count, object)
    shorter = _strict_chains(labels, links - 1)
    totals = shorter.copy()
    for larger, smaller in steps:  # the zeta transform of a distributive lattice, one element at a time
        totals[larger] += totals[smaller]
    return totals - shorter


@cache
def _up_sets(labels: int) -> tuple[int, list[tuple[IntArray, IntArray]]]:
    """The number of up-sets and, for each event from the largest down, the pairs of up-sets that differ by it."""
    events = (1 << labels) - 2
    codes = np.array([code for code, _ in words([2] * events, monotone)])
    steps = []
    for bit in range(events):
        larger = np.flatnonzero((codes >> bit & 1 == 1) & np.isin(codes ^ 1 << bit, codes))
        steps.append((larger, np.searchsorted(codes, codes[larger] ^ 1 << bit)))
    return len(codes), steps
