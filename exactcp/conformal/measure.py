"""What a transducer needs of a nonconformity score. The built-in ones are listed in `scores`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import isfunction
from typing import Any, TypeAlias

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import ask, require_callable
from exactcp.conformal.ranks import Tally
from exactcp.conformal.samples import Sample
from exactcp.core.errors import InputError
from exactcp.core.integers import IntArray
from exactcp.core.labels import Label

ScoreFunction: TypeAlias = Callable[[Bag, Example], Any]
Comparer: TypeAlias = Callable[[int], Iterable[IntArray]]
"""Takes the row of a test object; the rows before it are the data. For each candidate label it gives, for each of
those rows, the sign of that example's score minus the test example's. Rows are asked for in rising order."""


class Score:
    """A score(others, example). A subclass defines the call, and may add faster routes to the same p-values."""

    @property
    def calls_user_code(self) -> bool:
        """Whether a function of the user's takes part, which might answer one question in two ways."""
        return False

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

    @property
    def calls_user_code(self) -> bool:
        return True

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
