"""Families of models whose values lie on a grid.

Cases come by number of labels, then by least common denominator, then in dictionary order. With `up_to_relabelling`,
only the first of the cases that differ by a permutation of the labels is kept.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import compress, permutations
from math import comb, gcd, isqrt
from operator import itemgetter

import numpy as np

from exactcp.capacities.capacity import LowerProbability
from exactcp.capacities.contour import Contour
from exactcp.core import subsets
from exactcp.core.integers import IntArray
from exactcp.proving.families import counting, words
from exactcp.proving.families.base import Family, Gap, chained
from exactcp.proving.families.sizes import BEYOND, Sizes, numbered, pairs, read_sizes, show_labels, show_sizes
from exactcp.proving.families.words import Rule, Word, Words

_PERMUTED_LABELS = 7
_CONTOUR_LABELS = 100
_TABLE_LABELS = 10
_DENOMINATOR = 10**6


def contours(labels: Sizes, denominator: Sizes, *, consonant: bool = True, up_to_relabelling: bool = False) -> Family:
    """The consonant contours whose values are multiples of 1/denominator, or all of them if `consonant` is False.

    >>> list(contours(labels=2, denominator=2))[2:]
    [Contour({0: 1, 1: 1}), Contour({0: '1/2', 1: 1}), Contour({0: 1, 1: '1/2'})]
    """

    def block(size: int, grid: int) -> Family:
        def count(steps: int) -> int:
            if up_to_relabelling:
                return comb(steps + size - bool(consonant), steps)
            return counting.covering_words(size, steps + 1, bool(consonant))

        rule: Rule = words.rising if up_to_relabelling else words.free
        if consonant:
            rule = _covering(range(grid, grid + 1), size, up_to_relabelling)
        return Words.of([grid + 1] * size, rule, partial(_contour, grid), _in_lowest_terms(count, grid))

    what = "consonant contours" if consonant else "contours"
    return _on_grids(what, labels, _CONTOUR_LABELS, denominator, block, up_to_relabelling)


def order_types(labels: Sizes, *, up_to_relabelling: bool = False) -> Family:
    """One consonant contour for each way to order the values, with their ties and their zeros.

    A contour with m positive values stands for its type with the values 1/m, ..., m/m. The family settles a claim for
    every real contour only if the claim does nothing with the values but compare them.

    >>> order_types(3).size
    25
    """
    sizes, blocks = read_sizes(labels, "labels", 1, 30, BEYOND), []
    for size in sizes:
        for grid in range(1, size + 1):
            cases = comb(size, grid) if up_to_relabelling else counting.covering_words(size, grid + 1, grid)
            rule = _covering(range(1, grid + 1), size, up_to_relabelling)
            blocks.append(Words.of([grid + 1] * size, rule, partial(_contour, grid), cases))
    return chained(blocks, f"order types of consonant contours on {show_labels(sizes)}", up_to_relabelling)


def lower_probabilities(
    labels: Sizes, denominator: Sizes, *, monotone: bool = True, up_to_relabelling: bool = False
) -> Family:
    """The monotone lower probabilities whose values are multiples of 1/denominator, or all if `monotone` is False.

    >>> lower_probabilities(labels=3, denominator=2).size
    129
    """

    def block(size: int, grid: int) -> Family:
        events = (1 << size) - 2
        counted = monotone and size <= counting.COUNTED_LABELS
        count = partial(counting.monotone_tables, size) if counted else lambda steps: (steps + 1) ** events
        exact = not up_to_relabelling and (counted or not monotone)
        rule: Rule = words.monotone if monotone else words.free
        if up_to_relabelling:
            rule = words.monotone_and_unswapped if monotone else words.unswapped
        build = partial(_lower_probability, size, grid, up_to_relabelling)
        return Words.of([grid + 1] * events, rule, build, _in_lowest_terms(count, grid), exact)

    what = "monotone lower probabilities" if monotone else "lower probabilities"
    most = _PERMUTED_LABELS if up_to_relabelling else _TABLE_LABELS
    return _on_grids(what, labels, most, denominator, block, up_to_relabelling)


def belief_functions(labels: Sizes, denominator: Sizes, *, up_to_relabelling: bool = False) -> Family:
    """The belief functions whose masses are multiples of 1/denominator, in dictionary order of the masses.

    >>> belief_functions(labels=3, denominator=2).size
    28
    """

    def block(size: int, grid: int) -> Family:
        events = (1 << size) - 2
        bound = _in_lowest_terms(lambda steps: comb(steps + events, events), grid)
        build = partial(_belief_function, size, grid, up_to_relabelling)
        rule = partial(words.unswapped_parts if up_to_relabelling else words.parts, grid)
        return Words.of([grid + 1] * events, rule, build, bound, exact=not up_to_relabelling)

    most = _PERMUTED_LABELS if up_to_relabelling else _TABLE_LABELS
    return _on_grids("belief functions", labels, most, denominator, block, up_to_relabelling)


def levels(denominator: Sizes) -> Family:
    """The multiples of 1/denominator in [0, 1].

    >>> print(*levels(4))
    0 1 1/2 1/4 3/4
    """
    grids, text = _read_grids(denominator)
    counts = {grid: _in_lowest_terms(lambda steps: steps + 1, grid) for grid in grids}
    blocks = [Words.of([grid + 1], words.free, partial(_level, grid), cases) for grid, cases in counts.items()]
    return chained(blocks, f"levels {text}")


def _on_grids(
    what: str, labels: Sizes, most: int, denominator: Sizes, block: Callable[[int, int], Family], reduced: bool
) -> Family:
    sizes, (grids, text) = read_sizes(labels, "labels", 1, most, BEYOND), _read_grids(denominator)
    blocks = [block(size, grid) for size, grid in pairs(sizes, grids)]
    return chained(blocks, f"{what} on {show_labels(sizes)} {text}", reduced)


def _read_grids(denominator: Sizes) -> tuple[list[int], str]:
    """Every least common denominator that a model on one of the grids can have, and the grids in words."""
    given = read_sizes(denominator, "the denominator", 1, _DENOMINATOR, BEYOND)
    return sorted({divisor for grid in given for divisor in _divisors(grid)}), f"with denominator {show_sizes(given)}"


@lru_cache(maxsize=4096)
def _divisors(number: int) -> list[int]:
    small = [divisor for divisor in range(1, isqrt(number) + 1) if number % divisor == 0]
    return sorted({*small, *(number // divisor for divisor in small)})


def _in_lowest_terms(count: Callable[[int], int], grid: int) -> int:
    """How many of the `count(grid)` cases on a grid lie on no coarser one."""
    new: dict[int, int] = {}
    for divisor in _divisors(grid):
        new[divisor] = count(divisor) - sum(new[coarser] for coarser in _divisors(divisor)[:-1])
    return new[grid]


def _covering(needed: range, length: int, rising: bool) -> Rule:
    return partial(words.rising_and_covering if rising else words.covering, needed, length)


_fraction = lru_cache(maxsize=4096)(Fraction)


def _level(grid: int, word: Word) -> Fraction | Gap:
    return Fraction(word[0], grid) if gcd(grid, *word) == 1 else Gap.SKIPPED


def _contour(grid: int, word: Word) -> Contour | Gap:
    if gcd(grid, *word) > 1:
        return Gap.SKIPPED
    return Contour.unchecked(numbered(len(word)), [_fraction(digit, grid) for digit in word])


def _lower_probability(size: int, grid: int, reduced: bool, word: Word) -> LowerProbability | Gap:
    table = (0, *word, grid)
    if gcd(*table) > 1 or (reduced and not _comes_first(table, size)):
        return Gap.SKIPPED
    return LowerProbability.unchecked(numbered(size), np.array(table, np.int64), grid)


def _belief_function(size: int, grid: int, reduced: bool, word: Word) -> LowerProbability | Gap:
    masses = (0, *words.with_the_rest(word, grid))
    if gcd(*masses) > 1 or (reduced and not _comes_first(masses, size)):
        return Gap.SKIPPED
    focal = list(compress(range(len(masses)), masses))
    table = np.dot([masses[mask] for mask in focal], _supersets(size).take(focal, axis=0))
    return LowerProbability.unchecked(numbered(size), table, grid)


@cache
def _supersets(size: int) -> IntArray:
    """A row for each event, with 1 at those that hold it. With few focal sets this beats the zeta transform."""
    masks = np.arange(1 << size)
    return np.array(masks[:, None] & ~masks == 0, np.int64)


def _comes_first(table: Word, size: int) -> bool:
    return all(table <= relabelled(table) for relabelled in _relabellings(size))


@cache
def _relabellings(size: int) -> list[Callable[[Word], Word]]:
    orders = permutations([1 << bit for bit in range(size)])
    return [itemgetter(*subsets.subset_sums(order).tolist()) for order in orders]
