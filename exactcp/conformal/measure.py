"""What a transducer needs of a nonconformity score. The built-in ones are listed in `scores`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from inspect import isfunction
from math import lcm
from operator import mul
from typing import Any, TypeAlias

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import ask, require_callable
from exactcp.conformal.ranks import Tally
from exactcp.conformal.samples import Sample
from exactcp.core.errors import InputError, ScoreError
from exactcp.core.integers import IntArray
from exactcp.core.labels import Label
from exactcp.core.numbers import measured
from exactcp.core.text import quoted

ScoreFunction: TypeAlias = Callable[[Bag, Example], Any]
Comparer: TypeAlias = Callable[[int], Iterable[IntArray]]
"""Takes the row of a test object; the rows before it are the data. For each candidate label it gives, for each of
those rows, the sign of that example's score minus the test example's. Rows are asked for in rising order."""


class Score:
    """A score(others, example). A subclass defines the call, and may add faster routes to the same p-values."""

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        raise NotImplementedError

    def of_bag(self, bag: Bag) -> list[Any]:
        """The score of each distinct example against the rest of the bag, or any numbers in the same order."""
        return [self(bag.minus(example), example) for example in bag]

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally] | None:
        """The tally of each label as the candidate, if that takes less than scoring a bag for each."""
        return None

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer | None:
        """A route on whole arrays for examples with objects, if there is one."""
        return None


class BagScore(Score):
    """A score that is simplest to state for a whole bag at once. Its `of_bag` gives the true values."""

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        bag = Bag(others).plus(example)
        return dict(zip(bag, self.of_bag(bag), strict=True))[example]


@dataclass(frozen=True, repr=False)
class _Function(Score):
    function: ScoreFunction

    def __call__(self, others: Mapping[Example, int], example: Example) -> Any:
        return ask(self.function, "the score", others, example)

    def __repr__(self) -> str:
        return name_of(self.function)


def as_score(score: ScoreFunction) -> Score:
    """Any callable as a `Score`."""
    if isinstance(score, Score):
        return score
    require_callable(score, "score(others, example)")
    if isfunction(score) and score.__module__ in ("exactcp.conformal.scores", "exactcp.conformal.residuals"):
        raise InputError(
            f"ec.scores.{score.__name__} is not itself a score; help(ec.scores) says how to make one with it"
        )
    return _Function(score)


def name_of(function: object) -> str:
    """A user's function as it appears in a repr."""
    return function.__name__ if isfunction(function) else repr(function)


def object_and_response(example: Example) -> tuple[Any, int | Fraction]:
    """The object of an example, or None for a bare label, and its label as a number."""
    x, y = example if isinstance(example, tuple) and len(example) == 2 else (None, example)
    return x, response(y)


def response(label: Label) -> int | Fraction:
    """A label as a number."""
    return label if type(label) is int else measured(label, "a label under a residual score")


def bag_objects(bag: Bag) -> tuple[list[list[int]], int, list[Label]]:
    """The objects of examples (x, y) as integer rows, their denominator, and the labels. A lone x is one feature."""
    rows = []
    for example in bag:
        if not isinstance(example, tuple) or len(example) != 2:
            raise ScoreError(f"this score needs examples (x, y), not {quoted(example)}; pass objects= and at=")
        features = example[0] if isinstance(example[0], tuple) else example[:1]
        rows.append([value if type(value) is int else measured(value, "a feature") for value in features])
    if len(set(map(len, rows))) > 1:
        raise InputError("the objects have different numbers of features; give each the same")
    scale = lcm(*{value.denominator for row in rows for value in row})
    points = [[value.numerator * (scale // value.denominator) for value in row] for row in rows]
    return points, scale, [label for _, label in bag]


def squared_distances(points: list[list[int]]) -> Iterator[list[int]]:
    """From each point to every point."""
    norms = [sum(map(mul, point, point)) for point in points]
    for point, norm in zip(points, norms, strict=True):
        yield [norm + own - 2 * sum(map(mul, point, other)) for other, own in zip(points, norms, strict=True)]
