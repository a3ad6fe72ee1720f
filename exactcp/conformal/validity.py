"""Validity for every exchangeable law and every level, decided through the urns.

An exchangeable law of n + 1 examples is a mixture of urns, and the probability of an error is linear in the law.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm
from typing import Any, TypeAlias

from exactcp.capacities.capacity import UpperProbability
from exactcp.conformal.answers import Answer, Answers, Predictor, PValue
from exactcp.conformal.enumeration import Counts, bags, shifted
from exactcp.conformal.laws import Urn
from exactcp.core.labels import Event, Label, LabelSpace
from exactcp.core.limits import require_within
from exactcp.core.numbers import whole
from exactcp.core.text import counted, show
from exactcp.core.verdict import Verdict, Witness

Outcome: TypeAlias = tuple[int, Answer, int]
"""The position of the test label, the answer on the other examples, and the weight of that case in its urn."""

_TYPE_2_LABELS = 16


@dataclass(frozen=True, repr=False)
class Violation(Witness):
    """Under `urn`, at level `alpha`, an error has probability `error`. For Type-2 validity, `event` is the event."""

    urn: Urn
    alpha: Fraction
    error: Fraction
    event: Event | None = None


def check_valid(
    predictor: Predictor, labels: Iterable[Label], n: int, *, smoothed: bool = False, ignores_order: bool = False
) -> Verdict:
    """Whether P(p-value of the next example <= alpha) <= alpha, for every alpha and every exchangeable law.

    `predictor(data_tuple)` returns {label: p-value} after n examples. It is tried on every ordering unless it is a
    `ConformalPredictor` or `ignores_order` is set. `smoothed` averages over tau. The witness is a `Violation`: the
    first urn that fails, at its worst level.

    >>> check_valid(lambda data: {label: int(label in data) for label in "AB"}, "AB", 1).witness
    Violation(urn=Urn({'A': 1, 'B': 1}), alpha=Fraction(0, 1), error=Fraction(1, 1), event=None)
    """
    space, n = LabelSpace.of(labels), whole(n, "n")
    return _check_p_values(Answers(predictor, space.labels, smoothed, ignores_order), n, exactly=False)


def check_exactly_valid(predictor: Predictor, labels: Iterable[Label], n: int) -> Verdict:
    """Whether a `ConformalPredictor`, smoothed, errs with probability exactly alpha, for every alpha and urn.

    This is one prediction. For independent errors in the online protocol, see `error_law` and `check_exact`.
    """
    space, n = LabelSpace.of(labels), whole(n, "n")
    return _check_p_values(Answers(predictor, space.labels, True, False), n, exactly=True)


def check_type2_valid(predictor: Predictor, labels: Iterable[Label], n: int, *, ignores_order: bool = False) -> Verdict:
    """Whether P(upper(A) <= alpha and Y in A) <= alpha, for every event A, every alpha and every exchangeable law.

    The predictor returns an `UpperProbability`, or a contour, whose upper(A) is its largest value on A. The witness
    is a `Violation`. The name is from Cella and Martin, "Validity, consonant plausibility measures, and conformal
    prediction" (arXiv 2001.09225).
    """
    space, n = LabelSpace.of(labels), whole(n, "n")
    require_within(len(space), _TYPE_2_LABELS, "labels in a Type-2 check", "check_valid implies it for contours")
    answers = _EventAnswers(predictor, space, ignores_order)
    scope = f"all {counted(2 ** len(space) - 1, 'non-empty event')}, {_scope(answers, n)}"
    for counts, outcomes in _urns(answers, n):
        total = sum(weight for _, _, weight in outcomes)
        for mask in answers.events(counts):
            inside = [(answer[mask], weight) for position, answer, weight in outcomes if mask >> position & 1]
            if worst := _worst_level(inside, total, exactly=False):
                witness = Violation(_urn(space.labels, counts), *worst, space.event(mask))
                claim = f"the next label is in {space.show(space.event(mask))}, whose upper probability is"
                return Verdict(False, f"Not Type-2 valid: {_failure(witness, claim)}", scope, witness)
    return Verdict(True, "Type-2 valid: P(upper(A) ≤ α and Y in A) ≤ α.", scope)


def _check_p_values(answers: Answers, n: int, exactly: bool) -> Verdict:
    name = "exactly valid" if exactly else "valid"
    for counts, outcomes in _urns(answers, n):
        values = [(answer[position], weight) for position, answer, weight in outcomes]
        if worst := _worst_level(values, sum([weight for _, weight in values]), exactly):
            witness = Violation(_urn(answers.labels, counts), *worst)
            message = f"Not {name}: {_failure(witness, 'the p-value of the next label is')}"
            return Verdict(False, message, _scope(answers, n), witness)
    message = f"{name.capitalize()}: P(p-value ≤ α) {'=' if exactly else '≤'} α."
    return Verdict(True, message, lambda: _scope(answers, n))


def _urns(answers: Answers, n: int) -> Iterator[tuple[Counts, list[Outcome]]]:
    """Each urn of n + 1 examples with its outcomes. A bag of n serves one urn for each label, and is then dropped."""
    labels = len(answers.labels)
    known: dict[Counts, dict[Answer, int]] = {}
    with answers.progress("Checking validity", [n] * labels, n) as progress:
        for counts, _ in bags([n + 1] * labels, n + 1):
            outcomes = []
            for position, count in enumerate(counts):
                if count:
                    # Urns come in falling dictionary order: the first to need a bag adds label 0 to it, and so on.
                    bag = shifted(counts, position, -1)
                    if position == 0:
                        known[bag] = answers.on_bag(bag, progress)
                    for answer, orders in (known.pop(bag) if position == labels - 1 else known[bag]).items():
                        outcomes.append((position, answer, count if answers.ignores_order else orders))
            yield counts, outcomes


def _worst_level(values: list[tuple[PValue, int]], total: int, exactly: bool) -> tuple[Fraction, Fraction] | None:
    """The level and P(p <= level) where the second most exceeds the first, or if `exactly` most differs from it.

    Each p-value has probability weight / total. The distribution function jumps at an unsmoothed one and climbs
    evenly across a smoothed one, so its distance from the diagonal is largest at an end of one of them.
    """
    scale, unit = lcm(*[value[2] for value, _ in values]), 1
    for (_, width, size), _ in values:
        if width:
            unit = lcm(unit, width * scale // size)
    jumps: dict[int, int] = defaultdict(int)
    bends: dict[int, int] = defaultdict(int)
    for (low, width, size), weight in values:
        start, length = low * scale // size, width * scale // size
        if length:
            bends[start] += weight * unit // length
            bends[start + length] -= weight * unit // length
        else:
            jumps[start] += weight * unit
    mass = slope = previous = largest = 0
    worst = None
    for level in sorted([*jumps, *bends]):
        mass += slope * (level - previous) + jumps.pop(level, 0)
        slope, previous = slope + bends.pop(level, 0), level
        excess = mass * scale - level * total * unit
        if (distance := abs(excess) if exactly else excess) > largest:
            largest, worst = distance, (Fraction(level, scale), Fraction(mass, total * unit))
    return worst


class _EventAnswers(Answers):
    """Answers with an upper probability for each event, indexed by mask, in place of a p-value for each label."""

    def __init__(self, predictor: Predictor, space: LabelSpace, ignores_order: bool) -> None:
        super().__init__(predictor, space.labels, False, ignores_order)
        self.space, self.only_contours = space, True

    def events(self, urn: Counts) -> list[int]:
        """The events that decide an urn. Under a contour, adding a label that cannot occur only raises upper(A)."""
        masks = [0]
        for position, count in enumerate(urn):
            if count or not self.only_contours:
                masks += [mask | 1 << position for mask in masks]
        return masks[1:]

    def read(self, answer: Any, data: tuple[Label, ...]) -> Answer:
        if not isinstance(answer, UpperProbability):
            return _maxima(super().read(answer, data))
        self.only_contours = False
        values = (answer(self.space.event(mask)) for mask in range(1 << len(self.space)))
        return tuple([(value.numerator, 0, value.denominator) for value in values])

    def conformal_answer(self, counts: Counts) -> Answer:
        return _maxima(super().conformal_answer(counts))


def _maxima(contour: Answer) -> Answer:
    table = [(0, 0, 1)]
    for value in contour:
        table += [other if other[0] * value[2] > value[0] * other[2] else value for other in table]
    return tuple(table)


def _urn(labels: Iterable[Label], counts: Counts) -> Urn:
    return Urn(dict(zip(labels, counts, strict=True)))


def _failure(witness: Violation, claim: str) -> str:
    kind = "an iid law" if len(witness.urn) == 1 else "an exchangeable law that is not iid"
    return (
        f"under the urn {show(dict(witness.urn))}, {kind}, {claim} at most α = {show(witness.alpha)} "
        f"with probability {show(witness.error)}."
    )


def _scope(answers: Answers, n: int) -> str:
    labels = len(answers.labels)
    return (
        f"every α in [0, 1] and every exchangeable law on {counted(labels, 'label')} with n = {n}"
        f"{', smoothed' * answers.smoothed} ({counted(comb(n + labels, n + 1), 'urn')}; {answers.orderings_tried})"
    )
