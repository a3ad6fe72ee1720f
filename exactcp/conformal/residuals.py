"""Residuals of simple predictors."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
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

    @property
    def calls_user_code(self) -> bool:
        return self.predict not in (mean, median)

    def of_bag(self, bag: Bag) -> list[Any]:
        if self.calls_user_code:
            return [self._residual(bag.minus(example) if self.deleted else bag, example) for example in bag]
        responses, _ = over_common_denominator(_responses(bag))
        rising = _Rising(responses, bag.values())
        residuals = map(self._from_centre(rising.at, rising.total, rising.size), responses)
        return list(residuals if self.signed else map(abs, residuals))

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally] | None:
        if self.calls_user_code:
            return None
        responses, _ = over_common_denominator(_responses(labels))
        seen = _Rising(responses, counts)
        return [self._tally(seen, candidate) for candidate in responses]

    def _tally(self, seen: "_Rising", candidate: int) -> Tally:
        residual = self._from_centre(partial(seen.at_with, candidate), seen.total + candidate, seen.size + 1)
        own = residual(candidate) if self.signed else abs(residual(candidate))
        below, up_to = seen.below_and_up_to(own, residual)
        greater, tied = seen.size - up_to, up_to - below
        if not self.signed:
            below, up_to = seen.below_and_up_to(-own, residual)
            greater, tied = greater + below, tied + (up_to - below if own else 0)
        return greater, tied + 1, seen.size + 1

    def _from_centre(self, at: Callable[[int], int], total: int, size: int) -> Callable[[int], int]:
        """A positive multiple of the signed residual, which rises with the label. `at` gives the sorted labels."""
        if self.predict is mean or size == 1:  # deleting a label only scales its distance to the mean
            return lambda y: y * size - total
        middle = (size - self.deleted - 1) // 2, (size - self.deleted) // 2
        low, high = map(at, middle)
        if not self.deleted:
            return lambda y: 2 * y - low - high
        # Deleting a label at or below a place in the sorted list moves the next one into that place.
        after_low, after_high = at(middle[0] + 1), at(middle[1] + 1)
        return lambda y: 2 * y - (after_low if y <= low else low) - (after_high if y <= high else high)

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
    rising = _Rising(_responses(bag), bag.values())
    return Fraction(rising.total, rising.size or 1)


def median(bag: Mapping[Example, int], x: Any = None) -> Fraction:
    """The simple predictor that gives the median label, midway between the middle two, or 0 for an empty bag."""
    rising = _Rising(_responses(bag), bag.values())
    return Fraction(rising.at((rising.size - 1) // 2) + rising.at(rising.size // 2) if rising.size else 0, 2)


def _responses(examples: Iterable[Example]) -> list[Any]:
    return [example if type(example) is int else object_and_response(example)[1] for example in examples]


class _Rising:
    """Numeric labels with their counts, as if written out in rising order."""

    def __init__(self, responses: Iterable[Any], counts: Iterable[int]) -> None:
        pairs = sorted(zip(responses, counts, strict=True))
        self._values, self._starts = [y for y, _ in pairs], [*accumulate([count for _, count in pairs], initial=0)]
        self.total, self.size = sum([y * count for y, count in pairs]), self._starts[-1]

    def at(self, index: int) -> Any:
        """The label with `index` others before it."""
        return self._values[bisect_right(self._starts, index) - 1]

    def at_with(self, extra: int, index: int) -> Any:
        """The same when one more label has joined."""
        value = max(extra, self.at(index - 1)) if index else extra
        return min(value, self.at(index)) if index < self.size else value

    def below_and_up_to(self, bound: int, key: Callable[[int], int]) -> tuple[int, int]:
        """How many labels have a rising `key` below the bound, and how many at most at it."""
        first = bisect_left(self._values, bound, key=key)
        return self._starts[first], self._starts[bisect_right(self._values, bound, first, key=key)]
