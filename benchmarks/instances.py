"""Random models as plain integers, so that building them is part of what is timed."""

from functools import reduce
from itertools import pairwise
from random import Random

import numpy as np

from exactcp.core.subsets import subset_sums

Table = tuple[list[int], int]
"""Numerators by bit mask, and their denominator."""


def point(random: Random, size: int, digits: int) -> list[int]:
    """A uniform mass function over 10^digits."""
    cuts = sorted(random.randint(0, 10**digits) for _ in range(size - 1))
    return [high - low for low, high in pairwise([0, *cuts, 10**digits])]


def contour(random: Random, size: int, digits: int, levels: int | None = None) -> list[int]:
    """Values over 10^digits, one of them 1. The others are distinct, or share `levels` values."""
    values: set[int] = set()
    while len(values) < (levels or size - 1):
        values.add(random.randrange(1, 10**digits))
    caps = [*(random.choices(list(values), k=size - 1) if levels else values), 10**digits]
    random.shuffle(caps)
    return caps


def two_monotone(random: Random, size: int, digits: int) -> Table:
    """The square of a positive mass function, which has size! vertices."""
    weights = [random.randint(1, 10 ** (digits + 1 >> 1)) for _ in range(size)]
    return [total**2 for total in subset_sums(weights).tolist()], sum(weights) ** 2


def coherent(random: Random, size: int, digits: int, points: int = 5) -> Table:
    """The lower envelope of some mass functions."""
    return reduce(np.minimum, (subset_sums(point(random, size, digits)) for _ in range(points))).tolist(), 10**digits


def gambles(random: Random, size: int, digits: int, count: int) -> list[tuple[list[int], int]]:
    """Gambles with lower bounds that leave the uniform mass function inside."""
    rows = [[random.randint(0, 10**digits) for _ in range(size)] for _ in range(count)]
    return [(row, sum(row) * random.randint(75, 90) // (100 * size)) for row in rows]
