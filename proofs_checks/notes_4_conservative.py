"""Conformal predictors are conservatively valid."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import Any

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Answers, Counts, Predictor, for_all_online_cases, p_values

SOURCE = "Lecture notes, propositions 2.3 and 2.6"


def p_values_met(predictor: Predictor, urn: ec.Urn) -> frozenset[Any]:
    """The p-value of each label that the urn can give after some data.

    The errors depend on nothing else, so the many predictors that agree on these share one check.
    """
    balls = [label for label in sorted(urn) for _ in range(urn[label])]
    contours = {data: predictor(data) for n in range(len(balls)) for data in set(combinations(balls, n))}
    return frozenset(((data, y), pi[y]) for data, pi in contours.items() for y in urn if data.count(y) < urn[y])


@ec.claim(
    "The errors are jointly dominated by independent Bernoulli(α) trials, for every exchangeable law and every α.",
    source=SOURCE,
)
def conservative(deep: bool) -> Answers:
    @cache
    def dominated(urn: ec.Urn, horizon: int, met: frozenset[Any]) -> ec.Outcome:
        table = dict(met)

        def predictor(data: tuple[int, ...]) -> dict[int, Fraction]:
            return {label: table.get((tuple(sorted(data)), label), Fraction(1)) for label in urn}

        def holds(alpha: Fraction) -> ec.Verdict:
            return ec.check_conservative(ec.error_law(predictor, urn, horizon, alpha), alpha)

        # The law of the errors changes only at a p-value, and the trials dominate more as α rises.
        return ec.search(p_values(horizon), holds)

    return for_all_online_cases(
        deep, lambda predictor, urn, horizon: dominated(urn, horizon, p_values_met(predictor, urn)), longest=4
    )


@ec.claim("P(error | the earlier errors) ≤ α.", source=f"{SOURCE}, read one trial at a time", expected="refuted")
def conservative_given_past_errors() -> ec.Outcome:
    def holds(predictor: Predictor, bag: Counts, alpha: Fraction) -> bool:
        law = ec.error_law(predictor, ec.Urn(bag), 4, alpha)
        return all(
            chance <= alpha * (chance + law.get((*errors[:-1], 0), 0)) for errors, chance in law.items() if errors[-1]
        )

    cases = families.product(families.predictors(2, horizon=4), families.bags(2, 4), families.levels(range(1, 5)))
    return ec.search(cases, holds)


@ec.claim(
    "For any law of three trials, domination at α = 1/2 follows from that of each trial and of the number of errors.",
    source=f"{SOURCE}, a shortcut",
    expected="refuted",
)
def marginals_and_count_suffice() -> ec.Outcome:
    vectors = list(product((0, 1), repeat=3))

    def law(bag: Counts) -> dict[tuple[int, ...], Fraction]:
        return {vectors[index]: Fraction(count, sum(bag.values())) for index, count in bag.items()}

    def passes_the_shortcut(bag: Counts) -> bool:
        events = [[errors for errors in vectors if errors[trial]] for trial in range(3)]
        events += [[errors for errors in vectors if sum(errors) >= least] for least in (1, 2, 3)]
        return all(sum(map(law(bag).__getitem__, event)) <= Fraction(len(event), 8) for event in events)

    return ec.search(
        families.bags(8, range(1, 4)), lambda bag: ec.check_conservative(law(bag), "1/2"), passes_the_shortcut
    )
