"""Words of digits in dictionary order: the one enumeration behind the built-in families.

A word's position is its value as a number. A rule gives the least digit, from some digit up, with which a prefix can
still be completed. So the enumeration meets no dead end, and it can start anywhere.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any, TypeAlias

from exactcp.core import subsets
from exactcp.proving.families.base import Family, Slice

Word: TypeAlias = tuple[int, ...]
Rule: TypeAlias = Callable[[list[int], int], int]
"""From a prefix and a digit to the least digit, no smaller, that may follow. One past the radix means none."""


@dataclass(frozen=True, repr=False)
class Words(Family):
    """The cases that `build` makes from the words that a rule allows."""

    radices: tuple[int, ...]
    rule: Rule
    build: Callable[[Word], Any]

    @classmethod
    def of(
        cls, radices: Sequence[int], rule: Rule, build: Callable[[Word], Any], bound: int, exact: bool = True
    ) -> "Words":
        """A block of a family, with `bound` cases, or at most so many if that is not `exact`."""
        return cls("", prod(radices), bound if exact else None, bound, tuple(radices), rule, build)

    def between(self, start: int, stop: int) -> Slice:
        for position, word in words(self.radices, self.rule, start):
            if position >= stop:
                return
            yield position, self.build(word)


def words(radices: Sequence[int], rule: Rule, start: int = 0) -> Iterator[tuple[int, Word]]:
    """The allowed words whose value is `start` or more, with their values.

    >>> list(words([3, 3], rising, start=3))
    [(4, (1, 1)), (5, (1, 2)), (8, (2, 2))]
    """
    floor = []
    for radix in reversed(radices):
        start, digit = divmod(start, radix)
        floor.append(digit)
    if start:
        return
    word: list[int] = []
    values, length = [0], len(radices)
    # While the word follows the digits of `start`, they are the least that it may take. After that, 0 is.
    least = floor.pop() if floor else 0
    while True:
        place = len(word)
        if place == length:
            yield values[-1], tuple(word)
        elif (digit := rule(word, least)) < radices[place]:
            word.append(digit)
            values.append(values[-1] * radices[place] + digit)
            if digit > least:
                floor.clear()
            least = floor.pop() if floor else 0
            continue
        if not word:
            return
        floor.clear()
        values.pop()
        least = word.pop() + 1


def with_the_rest(word: Word, total: int) -> Word:
    """A word of `parts`, with its last part."""
    return *word, total - sum(word)


def free(prefix: list[int], digit: int) -> int:
    """Any word."""
    return digit


def rising(prefix: list[int], digit: int) -> int:
    """Words whose digits never fall."""
    return max(digit, prefix[-1]) if prefix else digit


def parts(total: int, prefix: list[int], digit: int) -> int:
    """All but the last of some parts of a total."""
    return digit if not digit or sum(prefix) + digit <= total else total + 1


def rising_parts(total: int, count: int, prefix: list[int], digit: int) -> int:
    """All but the last of `count` parts of a total, none smaller than the one before."""
    digit = rising(prefix, digit)
    return digit if sum(prefix) + digit * (count - len(prefix)) <= total else total + 1


def covering(needed: range, length: int, prefix: list[int], digit: int) -> int:
    """Words that hold every digit of `needed`, a range that ends with the highest digit."""
    if len(needed) < length - len(prefix):
        return digit
    missing = [value for value in needed if value not in prefix]
    if len(missing) < length - len(prefix):
        return digit
    return next((value for value in missing if value >= digit), needed.stop)


def rising_and_covering(needed: range, length: int, prefix: list[int], digit: int) -> int:
    """Words that obey both `rising` and `covering`."""
    digit = covering(needed, length, prefix, rising(prefix, digit))
    passed_over = digit > max(needed.start, prefix[-1] + 1 if prefix else 0)
    return needed.stop if passed_over else digit


def monotone(prefix: list[int], digit: int) -> int:
    """Tables from the event with mask 1 on, in which no event has less than a subset."""
    for place in _covered_places(len(prefix) + 1):
        if prefix[place] > digit:
            digit = prefix[place]
    return digit


def monotone_and_unswapped(prefix: list[int], digit: int) -> int:
    """Tables that obey both `monotone` and `unswapped`."""
    return unswapped(prefix, monotone(prefix, digit))


def unswapped_parts(total: int, prefix: list[int], digit: int) -> int:
    """Tables of `parts` that obey `unswapped` as far as the total allows, so that no prefix is a dead end."""
    left = total - sum(prefix)
    return total + 1 if digit > left else min(unswapped(prefix, digit), left) if left else 0


def unswapped(prefix: list[int], digit: int) -> int:
    """Tables from the event with mask 1 on that no swap of two neighbouring labels would bring earlier.

    The first of a table's relabellings is among these, and few of the others are.
    """
    for partner, earlier in _swaps(len(prefix) + 1):
        if prefix[partner] > digit and all(prefix[low] == prefix[high] for low, high in earlier):
            digit = prefix[partner]
    return digit


@cache
def _swaps(mask: int) -> list[tuple[int, list[tuple[int, int]]]]:
    """For each swap that lowers a mask: the place that it lands on, and the earlier pairs of places that it swaps."""
    return [
        (
            mask - (1 << bit) - 1,
            [(low - 1, low + (1 << bit) - 1) for low in range(mask - (1 << bit)) if low >> bit & 3 == 1],
        )
        for bit in range(mask.bit_length())
        if mask >> bit & 3 == 2
    ]


@cache
def _covered_places(mask: int) -> list[int]:
    return [(mask ^ 1 << bit) - 1 for bit in subsets.members(mask) if mask != 1 << bit]
