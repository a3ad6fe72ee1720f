"""Families of bags and of conformal predictors."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import permutations
from math import comb, prod
from typing import Any, NoReturn

from exactcp.conformal.bags import Bag
from exactcp.conformal.measure import Score
from exactcp.conformal.predictors import ConformalPredictor
from exactcp.core.errors import InputError, ScoreError
from exactcp.core.labels import require_mapping
from exactcp.core.limits import require_within
from exactcp.core.numbers import whole
from exactcp.core.text import quoted, source
from exactcp.proving.families import words
from exactcp.proving.families.base import Family, Gap, chained
from exactcp.proving.families.sizes import BEYOND, Sizes, numbered, pairs, read_sizes, show_labels, show_sizes
from exactcp.proving.families.words import Word, Words

_BAG_LABELS = 100
_RANKED_LABELS = 7
_RANKED_BAGS = 2000
_FEWER = "check_valid decides one predictor at larger sizes"


def bags(labels: Sizes, n: Sizes, *, up_to_relabelling: bool = False) -> Family:
    """The bags of n observations, as a count for every label: by number of labels, by n, then in dictionary order.

    >>> list(bags(labels=2, n=2))
    [{0: 0, 1: 2}, {0: 1, 1: 1}, {0: 2, 1: 0}]
    """
    sizes, totals = read_sizes(labels, "labels", 1, _BAG_LABELS, BEYOND), read_sizes(n, "n", 0, 10**9, BEYOND)
    blocks = []
    for size, total in pairs(sizes, totals):
        rule = partial(words.rising_parts, total, size) if up_to_relabelling else partial(words.parts, total)
        bound, build = comb(total + size - 1, total), partial(_counts, total)
        blocks.append(Words.of([total + 1] * (size - 1), rule, build, bound, exact=not up_to_relabelling))
    return chained(blocks, f"bags with {show_labels(sizes)} and n = {show_sizes(totals)}", up_to_relabelling)


def predictors(
    labels: Sizes, n: Sizes | None = None, *, horizon: int | None = None, up_to_relabelling: bool = False
) -> Family:
    """Every conformal predictor for data of size n or, with `horizon`, for the first so many steps online.

    A score matters only through how it orders the labels of each bag, ties allowed. So a predictor is one such order
    for each bag of n + 1, held in a `ScoreTable`. The predictor in which everything ties comes first. With a range of
    n, `predictor.score.n` is that of the case.

    >>> predictors(labels=3, n=2)
    <Family of conformal predictors with 3 labels and n = 2: 9,477 cases>
    """
    if (n is None) == (horizon is None):
        raise InputError("give either n, for one prediction, or horizon, for the online protocol")
    sizes = read_sizes(labels, "labels", 1, _RANKED_LABELS, _FEWER)
    groups: list[Word]
    if n is not None:
        totals = read_sizes(n, "n", 0, _RANKED_BAGS, _FEWER)
        groups, text = [(total + 1,) for total in totals], f"n = {show_sizes(totals)}"
    else:
        # The predictors of a longer horizon serve every shorter one.
        longest = read_sizes(horizon or 0, "the horizon", 1, _RANKED_BAGS, _FEWER)[-1]
        groups, text = [tuple(range(1, longest + 1))], f"horizon {longest}"
    blocks = []
    for size, bag_sizes in pairs(sizes, groups):
        require_within(sum(comb(total + size - 1, total) for total in bag_sizes), _RANKED_BAGS, "bags to rank", _FEWER)
        radices = [len(_weak_orders(size - bag.count(0))) for bag in _mixed_bags(size, bag_sizes)]
        build = partial(_predictor, size, bag_sizes, up_to_relabelling)
        blocks.append(Words.of(radices, words.free, build, prod(radices), exact=not up_to_relabelling))
    return chained(blocks, f"conformal predictors with {show_labels(sizes)} and {text}", up_to_relabelling)


class ScoreTable(Score):
    """A score on the labels 0, 1, 2, ..., given bag by bag. Any conformal predictor on these labels has one.

    A key is the counts of a bag that holds the example too. Its value has a score for each label, and None for those
    that are absent. A bag with only one label needs no entry. `n` is the largest size of data that the table serves.

    >>> ScoreTable({(1, 1): (0, 1)}, n=1)({0: 1}, 1)
    1
    """

    def __init__(self, table: Mapping[Word, Sequence[Any]], n: int) -> None:
        self.n = whole(n, "n")
        self._table = dict(require_mapping(table, "a score table is a mapping from counts to scores"))
        self._labels = range(len(next(iter(self._table), ())))

    def __call__(self, others: Mapping[int, int], example: int) -> Any:
        bag = Bag(others).plus(example)
        return self.of_bag(bag)[list(bag).index(example)]

    def of_bag(self, bag: Bag) -> list[Any]:
        if len(bag) == 1:
            return [0]
        try:
            scores = self._table[tuple([bag.get(label, 0) for label in self._labels])]
            return [scores[label] for label in bag]
        except (LookupError, TypeError):
            raise ScoreError(
                f"this score table has no entry for {quoted(dict(bag))}, a bag of {bag.total()} with the test point; "
                "use each predictor at the labels and the n or horizon of its family"
            ) from None

    def __eq__(self, other: object) -> bool:
        return (self.n, self._table) == (other.n, other._table) if isinstance(other, ScoreTable) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset((bag, tuple(scores)) for bag, scores in self._table.items()))

    def __repr__(self) -> str:
        return f"ScoreTable({source(self._table)}, n={self.n})"


class _Counts(dict[int, int]):
    """Read-only, as one bag serves many cases of a product."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("the bags of a family are read-only; change a copy, dict(bag)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Counts, (dict(self),)


def _counts(total: int, word: Word) -> _Counts:
    return _Counts(enumerate(words.with_the_rest(word, total)))


def _predictor(size: int, bag_sizes: Word, reduced: bool, word: Word) -> ConformalPredictor | Gap:
    table = {bag: _scores(bag, digit) for bag, digit in zip(_mixed_bags(size, bag_sizes), word, strict=True)}
    if reduced and not all(word <= _relabelled(table, order) for order in permutations(range(size))):
        return Gap.SKIPPED
    return ConformalPredictor(ScoreTable(table, bag_sizes[-1] - 1), numbered(size))


def _relabelled(table: dict[Word, tuple[int | None, ...]], order: Word) -> Word:
    """The word of the predictor that treats label `order[i]` as this one treats label i."""
    digits, back = [], sorted(range(len(order)), key=order.__getitem__)
    for bag in table:
        scores = table[tuple([bag[label] for label in order])]
        ranks = tuple([rank for label in back if (rank := scores[label]) is not None])
        digits.append(_digits(len(ranks))[ranks])
    return tuple(digits)


@lru_cache(maxsize=1 << 14)
def _scores(bag: Word, digit: int) -> tuple[int | None, ...]:
    ranks = iter(_weak_orders(len(bag) - bag.count(0))[digit])
    return tuple(next(ranks) if count else None for count in bag)


@lru_cache(maxsize=64)
def _mixed_bags(size: int, bag_sizes: Word) -> list[Word]:
    """The bags that hold two labels or more, and so leave a choice."""
    return [
        bag
        for total in bag_sizes
        for _, word in words.words([total + 1] * (size - 1), partial(words.parts, total))
        if total not in (bag := words.with_the_rest(word, total))
    ]


@cache
def _weak_orders(length: int) -> list[Word]:
    """Each order with ties as the rank of every item, those with the fewest ranks first."""
    return [
        word
        for ranks in range(1, length + 1)
        for _, word in words.words([ranks] * length, partial(words.covering, range(ranks), length))
    ]


@cache
def _digits(length: int) -> dict[Word, int]:
    return {order: digit for digit, order in enumerate(_weak_orders(length))}
