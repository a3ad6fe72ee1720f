"""Smoothed conformal predictors are exactly valid."""

from fractions import Fraction
from itertools import pairwise

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Answers, Predictor, all_data, for_all_online_cases, p_values

SOURCE = "Lecture notes, propositions 2.4 and 2.6"


@ec.claim(
    "With an independent uniform τ in each trial, the errors are independent Bernoulli(α) trials, "
    "for every exchangeable law and every α.",
    source=SOURCE,
)
def smoothed_is_exact(deep: bool) -> Answers:
    def holds(predictor: Predictor, urn: ec.Urn, horizon: int) -> ec.Outcome:
        # From one unsmoothed p-value to the next, both laws are polynomials in α of degree at most the horizon.
        # So they are equal there if they agree at one more point than that.
        gaps = pairwise(p_values(horizon))
        levels = {low + (high - low) * step / horizon for low, high in gaps for step in range(horizon + 1)}
        return ec.search(
            sorted(levels),
            lambda alpha: ec.check_exact(ec.error_law(predictor, urn, horizon, alpha, smoothed=True), alpha),
        )

    return for_all_online_cases(deep, holds)


@ec.claim("A smoothed contour with τ < 1 is never consonant.", source=f"{SOURCE}, a consequence")
def smoothed_is_not_consonant(deep: bool) -> ec.Outcome:
    def holds(predictor: Predictor, tau: Fraction) -> bool:
        return not any(predictor(data, tau).is_consonant for data in all_data(predictor))

    cases = families.product(families.predictors(2, range(1, 7 if deep else 4)), families.levels(6))
    return ec.search(cases, holds, given=lambda _, tau: tau < 1)
