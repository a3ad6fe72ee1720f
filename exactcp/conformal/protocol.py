"""The joint law of the errors in the online protocol."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from exactcp.conformal.answers import Answers, Predictor, error_chance
from exactcp.conformal.enumeration import Counts, count_cases, shifted
from exactcp.conformal.laws import Chance, read_law
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number, probability, whole
from exactcp.core.progress import Progress

Errors: TypeAlias = tuple[int, ...]
"""1 for each trial with an error, and 0 for each without."""
_Data: TypeAlias = tuple[Counts, tuple[int, ...]]
"""A data set: its counts and, where order matters, its order."""
_Trial: TypeAlias = list[list[tuple[int, int, int]]]
"""For each data set, each way to go on: the number of the next data set, and the weights of no error and an error."""

_MOST_PAIRS = 5 * 10**6
_MOST_DATA_SETS = 2 * 10**6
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
    # Where order matters, each sequence makes one pair.
    _require_pairs(count_cases(draws.caps, horizon, not answers.ignores_order, _REMEDY))
    size = 0
    for drawn in range(horizon - 1, -1, -1):
        size += count_cases(draws.caps, drawn, not answers.ignores_order, _REMEDY)
        require_within(size, _MOST_DATA_SETS, "or more data sets", _REMEDY)
    with Progress("Running the predictor", size) as progress:
        trials, scale, ends = _trials(answers, draws.caps, horizon, level, progress)
    laws = [{0: 1}]
    with Progress("Following the errors", size) as progress:
        for trial in trials:
            laws = _carry(laws, trial, progress)
    terms: dict[int, list[tuple[Counts, int]]] = defaultdict(list)
    for counts, weights in zip(ends, laws, strict=True):
        for errors, weight in weights.items():
            terms[errors].append((counts, weight))
    chances = {error_vector(errors, horizon): draws.total(terms[errors]) / scale for errors in sorted(terms)}
    return {errors: chance for errors, chance in chances.items() if chance != 0}


def error_vector(number: int, horizon: int) -> Errors:
    """The binary digits of a number, the first trial's first."""
    return tuple([number >> shift & 1 for shift in range(horizon - 1, -1, -1)])


def _trials(
    answers: Answers, caps: Sequence[int], horizon: int, alpha: Fraction, progress: Progress
) -> tuple[list[_Trial], int, list[Counts]]:
    """Every trial, the factor by which their weights were scaled to be whole, and the counts of each final data set.

    A data set has the error vectors of any one way to reach it without an error, and those of any one way with. That
    bounds their number from below before one is formed, so a hopeless horizon is refused early.
    """
    fewest: dict[_Data, int] = {((0,) * len(caps), ()): 1}
    trials, scale = [], 1
    for _ in range(horizon):
        chances = []
        for counts, order in fewest:
            answer = answers.on_counts(counts) if answers.ignores_order else answers.after(order)
            chances.append([error_chance(value, alpha) for value in answer])
            progress.advance()
        unit = lcm(*{chance.denominator for row in chances for chance in row})
        following: dict[_Data, tuple[int, int, int]] = {}
        trial: _Trial = []
        for ((counts, order), vectors), row in zip(fewest.items(), chances, strict=True):
            trial.append([])
            for position, chance in enumerate(row):
                if counts[position] < caps[position]:
                    data = shifted(counts, position, 1), () if answers.ignores_order else (*order, position)
                    number, without, within = following.get(data, (len(following), 0, 0))
                    wrong = int(chance * unit)
                    following[data] = number, max(without, vectors * (wrong < unit)), max(within, vectors * (wrong > 0))
                    trial[-1].append((number, unit - wrong, wrong))
        fewest = {data: without + within for data, (_, without, within) in following.items()}
        _require_pairs(sum(fewest.values()))
        trials.append(trial)
        scale *= unit
    return trials, scale, [counts for counts, _ in fewest]


def _carry(laws: list[dict[int, int]], trial: _Trial, progress: Progress) -> list[dict[int, int]]:
    """For each data set one trial later, the weight of each error vector, as a binary number."""
    following: dict[int, dict[int, int]] = defaultdict(dict)
    pairs = 0
    for weights, ways in zip(laws, trial, strict=True):
        for number, *factors in ways:
            merged = following[number]
            pairs -= len(merged)
            for error, factor in enumerate(factors):
                if factor:
                    for errors, weight in weights.items():
                        key = 2 * errors + error
                        merged[key] = merged.get(key, 0) + weight * factor
            pairs += len(merged)
        _require_pairs(pairs)
        progress.advance()
    return list(following.values())  # they were numbered as they came, too


def _require_pairs(pairs: int) -> None:
    require_within(pairs, _MOST_PAIRS, "or more pairs of a data set and an error vector", _REMEDY)
