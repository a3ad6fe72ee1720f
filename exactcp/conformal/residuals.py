"""Residuals of simple predictors."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, compress
from typing import Any, TypeAlias

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import ask, is_float, score_value
from exactcp.conformal.examples import object_and_response
from exactcp.conformal.measure import Score, name_of
from exactcp.conformal.ranks import Tally
from exactcp.core.integers import over_common_denominator
from exactcp.core.labels import Label

SimplePredictor: TypeAlias = Callable[[Bag, Any], Any]


@dataclass(frozen=True, repr=False)
class Residual(Score):
    """The label minus its prediction, or the absolute value of that."""

    predict: SimplePredictor
    deleted: bool = False
    signed: bool = False

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        bag = others if isinstance(others, Bag) else Bag(others)
        return self._residual(bag if self.deleted else bag.plus(example), example)

    def of_bag(self, bag: Bag) -> list[Any]:
        if self.predict in (mean, median):
            return self._from_centre(_responses(bag), list(bag.values()))
        return [self._residual(bag.minus(example) if self.deleted else bag, example) for example in bag]

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally] | None:
        if self.predict not in (mean, median):
            return None
        responses, _ = over_common_denominator(_responses(labels))
        seen, weights, tallies = list(compress(responses, counts)), list(filter(None, counts)), []
        for candidate in responses:
            *scores, own = self._from_centre([*seen, candidate], [*weights, 1])
            greater, tied = (sum(compress(weights, map(test, scores))) for test in (own.__lt__, own.__eq__))
            tallies.append((greater, tied + 1, sum(weights) + 1))
        return tallies

    def _from_centre(self, responses: list[Any], counts: list[int]) -> list[Any]:
        """A positive multiple of the scores, for the mean or the median."""
        tops, bottom = (_means if self.predict is mean else _medians)(responses, counts, self.deleted)
        residuals = [y * bottom - top for y, top in zip(responses, tops, strict=True)]
        return residuals if self.signed else list(map(abs, residuals))

    def _residual(self, bag: Bag, example: Example) -> Any:
        x, y = object_and_response(example)
        guess = ask(self.predict, "the simple predictor", bag, x)
        residual = float(y) - guess if is_float(guess) else y - score_value(guess)
        return residual if self.signed else abs(residual)

    def __repr__(self) -> str:
        options = ", deleted=True" * self.deleted + ", signed=True" * self.signed
        return f"residual({name_of(self.predict)}{options})"


def mean(bag: Mapping[Example, int], x: Any = None) -> Fraction:
    """The simple predictor that gives the mean label, or 0 for an empty bag."""
    return _centre(_means, bag)


def median(bag: Mapping[Example, int], x: Any = None) -> Fraction:
    """The simple predictor that gives the median label, midway between the middle two, or 0 for an empty bag."""
    return _centre(_medians, bag)


def _responses(examples: Iterable[Example]) -> list[Any]:
    return [example if type(example) is int else object_and_response(example)[1] for example in examples]


def _centre(centres: Callable[..., tuple[list[Any], int]], bag: Mapping[Example, int]) -> Fraction:
    if not any(bag.values()):
        return Fraction(0)
    tops, bottom = centres(_responses(bag), list(bag.values()), False)
    return Fraction(tops[0], bottom)


def _means(responses: list[Any], counts: list[int], deleted: bool) -> tuple[list[Any], int]:
    """Each example's prediction, over one positive denominator."""
    total = sum([y * count for y, count in zip(responses, counts, strict=True)])
    return [total - y if deleted else total for y in responses], max(sum(counts) - deleted, 1)


def _medians(responses: list[Any], counts: list[int], deleted: bool) -> tuple[list[Any], int]:
    """The same for the median: the sum of the middle two labels, over 2."""
    values, weights = zip(*sorted(zip(responses, counts, strict=True)), strict=True)
    ends = list(accumulate(weights))
    size = ends[-1] - deleted
    if not size:
        return [0], 2
    middle = (size - 1) // 2, size // 2
    low, high = (values[bisect_right(ends, index)] for index in middle)
    if not deleted:
        return [low + high] * len(responses), 2
    # Deleting a label at or below a place in the sorted list moves the next one into that place.
    after_low, after_high = (values[bisect_right(ends, index + 1)] for index in middle)
    return [(after_low if y <= low else low) + (after_high if y <= high else high) for y in responses], 2
