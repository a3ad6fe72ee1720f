"""Algorithm 1 on a bag: score every example with each candidate added, and count."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from exactcp.capacities.contour import require_contour_size
from exactcp.conformal.bags import Bag, Example, sort_key
from exactcp.conformal.calls import ask, require_callable, score_value
from exactcp.conformal.measure import Score, ScoreFunction, as_score, name_of
from exactcp.conformal.ranks import ConformalContour, Tally, read_tau
from exactcp.conformal.samples import read_counts
from exactcp.core.errors import LabelError, ScoreError
from exactcp.core.labels import Label, LabelSpace, plain_label
from exactcp.core.numbers import Number
from exactcp.core.text import quoted, source

Taxonomy: TypeAlias = Callable[[Example], Hashable]


class ConformalPredictor:
    """The conformal predictor of a score: a function from data to its contour, known to ignore the data's order.

    The labels may be whole examples (x, y). With a `taxonomy(example) -> category` it is a Mondrian predictor: a
    score is compared only with those in its own category.

    >>> from exactcp import scores
    >>> ConformalPredictor(scores.frequency, "AB")(("A", "A", "A"))
    Contour({'A': 1, 'B': '1/4'})
    """

    score: ScoreFunction
    space: LabelSpace
    taxonomy: Taxonomy | None
    _score: Score

    def __init__(
        self, score: ScoreFunction, labels: Iterable[Label] | LabelSpace, taxonomy: Taxonomy | None = None
    ) -> None:
        space = LabelSpace.of(labels)
        require_contour_size(len(space))
        if taxonomy is not None:
            require_callable(taxonomy, "taxonomy(example)")
        vars(self).update(score=score, space=space, taxonomy=taxonomy, _score=as_score(score))

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels, in the order given."""
        return self.space.labels

    def __call__(self, data: Any, tau: Number = None) -> ConformalContour:
        """The contour after a sequence of labels, or a mapping of their counts."""
        return ConformalContour.of(self.space, self.tallies(read_counts(data, self.space)), read_tau(tau))

    def tallies(self, counts: Sequence[int], twice: bool = False) -> list[Tally]:
        """For each label, (greater, tied, total), from counts in label order that are already checked.

        With `twice`, a user's score is asked everything twice, and refused if it has random draws in it.
        """
        if self.taxonomy is None and (known := self._score.tallies(self.labels, counts)) is not None:
            return known
        return self._pool.tallies(self._score, counts, range(len(counts)), twice and self._score.calls_user_code)

    @cached_property
    def _pool(self) -> "Pool":
        return Pool(self.labels, self.taxonomy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConformalPredictor) or type(other) is not type(self):
            return NotImplemented
        return (self.score, self.labels, self.taxonomy) == (other.score, other.labels, other.taxonomy)

    def __hash__(self) -> int:
        try:
            return hash((self.score, self.labels))
        except TypeError:  # a score need not be hashable
            return hash(self.labels)

    def __repr__(self) -> str:
        taxonomy = f", taxonomy={name_of(self.taxonomy)}" if self.taxonomy else ""
        return f"ConformalPredictor({self._score!r}, {source(list(self.labels))}{taxonomy})"

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("score", "space", "taxonomy"):
            raise AttributeError("a ConformalPredictor is immutable; build a new one")
        super().__setattr__(name, value)


class Pool:
    """Distinct examples from which bags are made, with their sorted order and their Mondrian categories."""

    def __init__(self, examples: Sequence[Example], taxonomy: Taxonomy | None) -> None:
        self.examples = examples
        keys = list(map(sort_key, examples))
        self.order = sorted(range(len(keys)), key=keys.__getitem__)
        self.places = sorted(range(len(keys)), key=self.order.__getitem__)
        self.categories = [0] * len(keys) if taxonomy is None else categories(taxonomy, examples)

    def tallies(
        self, score: Score, counts: Sequence[int], candidates: Iterable[int], twice: bool = False
    ) -> list[Tally]:
        """The tally of each candidate, when it is added to the bag with these counts."""
        examples, kinds = self.examples, self.categories
        seen, tallies = [position for position in self.order if counts[position]], []
        for candidate in candidates:
            if not seen:  # alone in its bag, so no score needs a meaning on empty data
                tallies.append((0, 1, 1))
                continue
            present = seen if counts[candidate] else sorted([*seen, candidate], key=self.places.__getitem__)
            bag = Bag.unchecked({examples[i]: counts[i] + (i == candidate) for i in present})
            values = _scores(score, bag)
            if twice and values != _scores(score, bag):
                raise ScoreError(
                    f"the score gave two different answers on {quoted(bag)}; break ties with smoothed=True"
                )
            own, kind, greater, tied, total = values[present.index(candidate)], kinds[candidate], 0, 1, 1
            for position, value in zip(present, values, strict=True):
                if kinds[position] == kind:
                    total += counts[position]
                    if value == own:
                        tied += counts[position]
                    elif value > own:
                        greater += counts[position]
            tallies.append((greater, tied, total))
        return tallies


def _scores(score: Score, bag: Bag) -> list[Any]:
    return [value if type(value) is int else _checked(value) for value in score.of_bag(bag)]


def _checked(value: Any) -> Any:
    plain = type(value) is Fraction and type(value.numerator) is int and type(value.denominator) is int
    return value if plain else score_value(value)


def categories(taxonomy: Taxonomy, examples: Iterable[Example]) -> list[int]:
    """The category of each example, as a number."""
    numbers: dict[Hashable, int] = {}
    try:
        found = [plain_label(ask(taxonomy, "the taxonomy", example)) for example in examples]
    except LabelError as error:
        raise ScoreError(f"the taxonomy must return a category that could be a label: {error}") from None
    return [numbers.setdefault(category, len(numbers)) for category in found]
