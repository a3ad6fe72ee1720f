"""Scores made from other functions.

Each passes a float on as a float, so that it is still refused unless `Floating` wraps the whole, in any order.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import extended, is_float, score_value
from exactcp.conformal.measure import Score


@dataclass(frozen=True, repr=False)
class Inclusive(Score):
    """A score whose bag holds the example too."""

    inner: Score

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        return self.inner(Bag(others).plus(example), example)

    def of_bag(self, bag: Bag) -> list[Any]:
        return [self.inner(bag, example) for example in bag]

    def __repr__(self) -> str:
        return f"inclusive({self.inner!r})"


@dataclass(frozen=True, repr=False)
class _Mapped(Score):
    inner: Score

    def convert(self, value: Any) -> Any:
        raise NotImplementedError

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        return self.convert(self.inner(others, example))

    def of_bag(self, bag: Bag) -> list[Any]:
        return list(map(self.convert, self.inner.of_bag(bag)))

    def __repr__(self) -> str:
        return f"{type(self).__name__.lower()}({self.inner!r})"


class Conformity(_Mapped):
    """Minus a conformity measure."""

    def convert(self, value: Any) -> Any:
        return -value if type(value) is int or is_float(value) else -score_value(value)


class Floating(_Mapped):
    """A score whose floats are taken as they are."""

    def convert(self, value: Any) -> Any:
        return extended(value, "a score") if is_float(value) and value == value else value
