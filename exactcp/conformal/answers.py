"""Asking a predictor for its p-values, on every ordering unless it is known to ignore order."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from exactcp.conformal.calls import ask, require_callable
from exactcp.conformal.enumeration import Counts, count_cases, first_ordering, orderings
from exactcp.conformal.measure import Score
from exactcp.conformal.predictors import ConformalPredictor
from exactcp.core.errors import InputError, NumberError, ScoreError
from exactcp.core.labels import Label, is_mapping
from exactcp.core.numbers import probability
from exactcp.core.progress import Progress
from exactcp.core.text import quoted

Predictor: TypeAlias = Callable[[tuple[Label, ...]], Any]
PValue: TypeAlias = tuple[int, int, int]
"""(low, width, total) stands for (low + tau * width) / total, with tau uniform on [0, 1]. Unsmoothed, width is 0."""
Answer: TypeAlias = tuple[PValue, ...]


class Answers:
    """A predictor's p-values for some labels. Data is given by positions in those labels."""

    def __init__(self, predictor: Predictor, labels: Sequence[Label], smoothed: bool, ignores_order: bool) -> None:
        require_callable(predictor, "predictor(data) -> {label: p-value}")
        if isinstance(predictor, Score):
            raise InputError(f"{predictor!r} is a score; its predictor is ec.ConformalPredictor(score, labels)")
        self.predictor, self.labels, self.smoothed = predictor, labels, smoothed
        # A subclass may override the call, so nothing is known about it.
        self.conformal = predictor if type(predictor) is ConformalPredictor else None
        self.ignores_order = bool(ignores_order) or self.conformal is not None
        if self.conformal is not None:
            self._positions = list(map(self.conformal.space.position, labels))
        elif smoothed:
            raise InputError("smoothing needs the counts of tied scores; pass an ec.ConformalPredictor(score, labels)")

    @property
    def orderings_tried(self) -> str:
        """What a verdict's scope says about order."""
        if self.conformal is not None:
            return "a conformal predictor ignores the order of the data"
        return "assuming that the predictor ignores the order of the data" if self.ignores_order else "every ordering"

    def progress(self, description: str, caps: Sequence[int], size: int) -> Progress:
        """A job with a step for each call that `on_bag` makes on all bags of a size."""
        remedy = "use a smaller n" + ", or ignores_order=True if the predictor does" * (not self.ignores_order)
        return Progress(description, count_cases(caps, size, not self.ignores_order, remedy))

    def on_bag(self, counts: Counts, progress: Progress) -> dict[Answer, int]:
        """The answers on a bag, each with the number of orderings tried that gave it."""
        if self.ignores_order:
            progress.advance()
            return {self.on_counts(counts): 1}
        answers: Counter[Answer] = Counter()
        for order in orderings(counts):
            answers[self.after(order)] += 1
            progress.advance()
        return answers

    def after(self, order: Sequence[int]) -> Answer:
        """A user's function's answer on a sequence. It is asked twice, the second time reversed if order is ignored."""
        data = tuple([self.labels[position] for position in order])
        answer = self.read(ask(self.predictor, "the predictor", data), data)
        again = data[::-1] if self.ignores_order else data
        if answer != self.read(ask(self.predictor, "the predictor", again), again):
            remedy = "fix its random draws" + ", or drop ignores_order=True" * (again != data)
            raise ScoreError(f"the predictor gave two different answers on the data {quoted(data)}; {remedy}")
        return answer

    def read(self, answer: Any, data: tuple[Label, ...]) -> Answer:
        """Check what a user's function returned."""
        if not is_mapping(answer):
            raise ScoreError(f"on {quoted(data)} the predictor returned {quoted(answer)}, not {{label: p-value}}")
        values = []
        for label in self.labels:
            if label not in answer:
                raise ScoreError(
                    f"on {quoted(data)} the predictor gave no p-value for {quoted(label)}; give every label one, "
                    "observed or not"
                )
            try:
                value = probability(answer[label], "its p-value")
            except NumberError as error:
                raise ScoreError(f"on {quoted(data)} the predictor failed at {quoted(label)}: {error}") from None
            values.append((value.numerator, 0, value.denominator))
        return tuple(values)

    def on_counts(self, counts: Counts) -> Answer:
        """The answer on a bag, where order is ignored."""
        return self.after(first_ordering(counts)) if self.conformal is None else self.conformal_answer(counts)

    def conformal_answer(self, counts: Counts) -> Answer:
        """The answer of a conformal predictor."""
        assert self.conformal is not None
        own = [0] * len(self.conformal.space)
        for position, count in zip(self._positions, counts, strict=True):
            own[position] = count
        tallies = map(self.conformal.tallies(own, True).__getitem__, self._positions)
        return tuple(tallies if self.smoothed else [(greater + tied, 0, total) for greater, tied, total in tallies])


def error_chance(value: PValue, alpha: Fraction) -> int | Fraction:
    """The probability over tau that a p-value is at most alpha."""
    low, width, total = value
    top, bottom = alpha.as_integer_ratio()
    reach = top * total - low * bottom
    if reach >= width * bottom:
        return 1
    return Fraction(reach, width * bottom) if reach > 0 else 0
