"""The joint law of the errors in the online protocol."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from exactcp.conformal.answers import Answers, Predictor, error_chance
from exactcp.conformal.enumeration import Counts, count_cases
from exactcp.conformal.laws import Chance, read_law
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number, probability, whole
from exactcp.core.progress import Progress

Errors: TypeAlias = tuple[int, ...]
"""1 for each trial with an error, and 0 for each without."""
_Histories: TypeAlias = dict[tuple[int, ...], dict[int, int]]
"""For the data so far (sorted, where order is ignored), the weight of each error vector as a binary number."""

_MOST_PAIRS = 5 * 10**6
_MOST_HISTORIES = 2 * 10**6
_MOST_TRIALS = 1000
_REMEDY = "use a shorter horizon"


def error_law(
    predictor: Predictor, law: Any, horizon: int, alpha: Number, smoothed: bool = False, *, ignores_order: bool = False
) -> dict[Errors, Chance]:
    """The probability of each vector of errors when every example is predicted from those before it.

    Vectors of probability 0 are left out. `smoothed` integrates out an independent uniform tau for each trial, and
    needs a `ConformalPredictor`. `law` is as in `coverage`.

    >>> from exactcp import ConformalPredictor, scores
    >>> error_law(ConformalPredictor(scores.frequency, "AB"), {"A": "1/2", "B": "1/2"}, 3, "1/3")
    {(0, 0, 0): Fraction(3, 4), (0, 0, 1): Fraction(1, 4)}
    """
    horizon, level = whole(horizon, "the horizon"), probability(alpha, "alpha")
    require_within(horizon, _MOST_TRIALS, "trials", _REMEDY)
    draws = read_law(law, horizon)
    answers = Answers(predictor, draws.labels, smoothed, ignores_order)
    sizes = [count_cases(draws.caps, size, not answers.ignores_order, _REMEDY) for size in range(horizon, -1, -1)]
    require_within(max(sizes), _MOST_HISTORIES, "data sets in one trial", _REMEDY)
    if smoothed and 0 < level < 1:
        require_within(sizes[0] << horizon, _MOST_PAIRS, "pairs of data and errors", _REMEDY)

    histories: _Histories = {(): {0: 1}}
    scale = 1
    with Progress("Following the online protocol", sum(sizes[1:])) as progress:
        for _ in range(horizon):
            histories, unit = _next_trial(histories, answers, draws.caps, level, progress)
            scale *= unit
    terms: dict[int, list[tuple[Counts, int]]] = defaultdict(list)
    for data, weights in histories.items():
        counts = tuple(map(data.count, range(len(draws.labels))))
        for errors, weight in weights.items():
            terms[errors].append((counts, weight))
    chances = {error_vector(errors, horizon): draws.total(terms[errors]) / scale for errors in sorted(terms)}
    return {errors: chance for errors, chance in chances.items() if chance != 0}


def error_vector(number: int, horizon: int) -> Errors:
    """The binary digits of a number, the first trial's first."""
    return tuple([number >> shift & 1 for shift in range(horizon - 1, -1, -1)])


def _next_trial(
    histories: _Histories, answers: Answers, caps: Sequence[int], alpha: Fraction, progress: Progress
) -> tuple[_Histories, int]:
    """The histories one example later, and the factor by which their weights were scaled to stay whole."""
    chances = {}
    for data in histories:
        chances[data] = [error_chance(value, alpha) for value in answers.after(data)]
        progress.advance()
    unit = lcm(*{chance.denominator for row in chances.values() for chance in row})
    following: _Histories = {}
    pairs = 0
    for data, weights in histories.items():
        for position, chance in enumerate(chances[data]):
            if data.count(position) == caps[position]:
                continue
            longer = (*data, position)
            merged = following.setdefault(tuple(sorted(longer)) if answers.ignores_order else longer, {})
            pairs -= len(merged)
            wrong = int(chance * unit)
            for error, factor in enumerate((unit - wrong, wrong)):
                if factor:
                    for errors, weight in weights.items():
                        key = 2 * errors + error
                        merged[key] = merged.get(key, 0) + weight * factor
            pairs += len(merged)
        require_within(pairs, _MOST_PAIRS, "pairs of data and errors", _REMEDY)
        progress.advance(0)
    return following, unit
