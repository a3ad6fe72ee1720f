"""Listing and counting bags and their orderings. `caps` says how often each position may occur."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import TypeAlias

from exactcp.core.limits import require_within

Counts: TypeAlias = tuple[int, ...]

MOST_CASES = 10**8
MOST_DRAWS = 10**5


def bags(caps: Sequence[int], size: int) -> Iterator[tuple[Counts, int]]:
    """Each bag of a size as its counts, with its number of distinct orderings.

    >>> list(bags([2, 1], 2))
    [((2, 0), 1), ((1, 1), 2)]
    """
    room = [*accumulate(reversed(caps), initial=0)][::-1]
    stack: list[tuple[Counts, int, int]] = [((), size, 1)]
    while stack:
        counts, left, ways = stack.pop()
        position = len(counts)
        if not left:
            yield counts + (0,) * (len(caps) - position), ways
            continue
        least = max(left - room[position + 1], 0)
        ways *= comb(left, least)
        for count in range(least, min(caps[position], left) + 1):
            stack.append(((*counts, count), left - count, ways))
            ways = ways * (left - count) // (count + 1)


def first_ordering(counts: Sequence[int]) -> list[int]:
    """A bag's positions in rising order."""
    return [position for position, count in enumerate(counts) for _ in range(count)]


def orderings(counts: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The distinct orderings of a bag, in dictionary order.

    >>> list(orderings([2, 1]))
    [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
    """
    order = first_ordering(counts)
    while True:
        yield tuple(order)
        rise = len(order) - 2
        while rise >= 0 and order[rise] >= order[rise + 1]:
            rise -= 1
        if rise < 0:
            return
        larger = len(order) - 1
        while order[larger] <= order[rise]:
            larger -= 1
        order[rise], order[larger] = order[larger], order[rise]
        order[rise + 1 :] = order[:rise:-1]


def shifted(counts: Counts, position: int, change: int) -> Counts:
    """The counts with one of them changed."""
    return (*counts[:position], counts[position] + change, *counts[position + 1 :])


def count_cases(caps: Sequence[int], size: int, ordered: bool, remedy: str) -> int:
    """The number of sequences of a size if `ordered`, and else of bags. Too many are refused."""
    require_within(size, MOST_DRAWS, "examples in a data set", "use a smaller n")
    what = "sequences" if ordered else "bags"
    if min(caps) >= size:
        cases: int = len(caps) ** size if ordered else comb(size + len(caps) - 1, size)
    else:
        cases = _count_capped(caps, size, ordered)
        what = f"or more {what}"  # that count stops once it has passed the limit
    require_within(cases, MOST_CASES, what, remedy)
    return cases


def _count_capped(caps: Sequence[int], size: int, ordered: bool) -> int:
    ways, room = {0: 1}, sum(caps)
    for cap in caps:
        room -= cap
        grown: dict[int, int] = {}
        for drawn, number in ways.items():
            for count in range(max(size - drawn - room, 0), min(cap, size - drawn) + 1):
                places = comb(drawn + count, count) if ordered else 1
                grown[drawn + count] = grown.get(drawn + count, 0) + number * places
            if len(ways) > 100 and (so_far := sum(grown.values())) > MOST_CASES:
                return so_far  # each of these extends to a case, so the limit is already passed
        ways = grown
    return ways.get(size, 0)
