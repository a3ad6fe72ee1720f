"""Scores made from other functions.

Each passes a float on as a float, so that it is still refused unless `Floating` wraps the whole, in any order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import extended, is_float, score_value
from exactcp.conformal.measure import Comparer, Score
from exactcp.conformal.ranks import Tally
from exactcp.conformal.samples import Sample
from exactcp.core.labels import Label


@dataclass(frozen=True, repr=False)
class _Adapter(Score):
    inner: Score

    @property
    def calls_user_code(self) -> bool:
        return self.inner.calls_user_code

    def __repr__(self) -> str:
        return f"{type(self).__name__.lower()}({self.inner!r})"


class Inclusive(_Adapter):
    """A score whose bag holds the example too."""

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        return self.inner(Bag(others).plus(example), example)

    def of_bag(self, bag: Bag) -> list[Any]:
        return [self.inner(bag, example) for example in bag]


class _Mapped(_Adapter):
    def convert(self, value: Any) -> Any:
        raise NotImplementedError

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        return self.convert(self.inner(others, example))

    def of_bag(self, bag: Bag) -> list[Any]:
        return list(map(self.convert, self.inner.of_bag(bag)))


class Conformity(_Mapped):
    """Minus a conformity measure."""

    def convert(self, value: Any) -> Any:
        return -value if type(value) is int or is_float(value) else -score_value(value)

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally] | None:
        tallies = self.inner.tallies(labels, counts)
        return tallies and [(total - greater - tied, tied, total) for greater, tied, total in tallies]

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer | None:
        compare = self.inner.comparer(sample, labels)
        return None if compare is None else lambda row: (-signs for signs in compare(row))


class Floating(_Mapped):
    """A score whose floats are taken as they are."""

    def convert(self, value: Any) -> Any:
        return extended(value, "a score") if is_float(value) and value == value else value
