"""Asymptotic validity, and what a finite horizon can show of it."""

from math import comb

import exactcp as ec
from proofs_checks._cases import Answers, Predictor, for_all_online_cases, p_values

SOURCE = "Lecture notes, proposition 2.1 and corollary 2.5"


ec.not_checkable(
    "asymptotic_validity",
    "The error rate tends to α for an exact predictor, and its upper limit is at most α for a conservative one.",
    reason="it is a limit, by the law of large numbers",
    source=SOURCE,
)


@ec.claim(
    "Each tail of the number of errors is within the binomial's, for every exchangeable law and every α.",
    source=f"{SOURCE}, finite consequence",
)
def error_count_is_within_the_binomial(deep: bool) -> Answers:
    def holds(predictor: Predictor, urn: ec.Urn, horizon: int) -> bool:
        for alpha in p_values(horizon):  # the law changes only here, and the binomial's tails rise with α
            law = ec.error_law(predictor, urn, horizon, alpha)
            binomial = [comb(horizon, k) * alpha**k * (1 - alpha) ** (horizon - k) for k in range(horizon + 1)]
            for least in range(1, horizon + 1):
                if sum(chance for errors, chance in law.items() if sum(errors) >= least) > sum(binomial[least:]):
                    return False
        return True

    return for_all_online_cases(deep, holds)
