"""Exact probabilities under one law, as sums over bags."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from exactcp.conformal.answers import Answers, Predictor, PValue, error_chance
from exactcp.conformal.bags import Example
from exactcp.conformal.calls import failure, require_callable, truth
from exactcp.conformal.enumeration import Counts, bags, count_cases, shifted
from exactcp.conformal.laws import Chance, Draws, read_law
from exactcp.core import numbers
from exactcp.core.progress import tracked
from exactcp.core.text import quoted


def coverage(
    predictor: Predictor,
    law: Any,
    n: int,
    alpha: numbers.Number,
    *,
    smoothed: bool = False,
    ignores_order: bool = False,
) -> Chance:
    """The probability that the region at alpha, after n examples, holds the next one.

    `law` is {label: probability} for independent draws, or an `Urn`. With sympy expressions as probabilities the
    answer is a polynomial. `smoothed` and `ignores_order` are as in `check_valid`.

    >>> from exactcp import ConformalPredictor, scores
    >>> coverage(ConformalPredictor(scores.frequency, "AB"), {"A": "1/2", "B": "1/2"}, 2, "1/3")
    Fraction(3, 4)
    """
    n, level = numbers.whole(n, "n"), numbers.probability(alpha, "alpha")
    draws = read_law(law, n + 1)
    answers = Answers(predictor, draws.labels, smoothed, ignores_order)
    outcomes = next_p_values(answers, draws, n)
    return draws.total(
        (counts, covered * ways) for value, counts, ways in outcomes if (covered := 1 - error_chance(value, level))
    )


def next_p_values(answers: Answers, draws: Draws, n: int) -> Iterator[tuple[PValue, Counts, int]]:
    """Each p-value that the next example can get, with the counts of all n + 1 and how many sequences give it."""
    with answers.progress("Summing coverage", draws.caps, n) as progress:
        for counts, ways in bags(draws.caps, n):
            for answer, orders in answers.on_bag(counts, progress).items():
                for position, value in enumerate(answer):
                    yield value, shifted(counts, position, 1), ways if answers.ignores_order else orders


def probability(condition: Callable[[Counter[Example]], bool], law: Any, n: int) -> Chance:
    """The probability that `condition(counts)` holds of n examples. `counts` is a Counter without zero counts.

    >>> from exactcp import Urn
    >>> probability(lambda counts: counts["A"] == 1, Urn({"A": 2, "B": 2}), 2)
    Fraction(2, 3)
    """
    require_callable(condition, "condition(counts) -> bool")
    n = numbers.whole(n, "n")
    draws = read_law(law, n)

    def present(counts: Counts) -> dict[Example, int]:
        return {label: count for label, count in zip(draws.labels, counts, strict=True) if count}

    def holds(counts: Counts) -> bool:
        try:
            answer = condition(Counter(present(counts)))
        except (Exception, SystemExit) as error:
            raise failure(error, "the condition", quoted(present(counts))) from error
        return truth(answer, "the condition")

    size = count_cases(draws.caps, n, False, "use a smaller n or fewer labels")
    return draws.total(term for term in tracked(bags(draws.caps, n), "Summing over bags", size) if holds(term[0]))
