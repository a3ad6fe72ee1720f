"""Conformal regions cover the next label."""

from fractions import Fraction

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Answers

SOURCE = "Poster, section 2"


@ec.claim("P(Y in R(α)) ≥ 1 − α for every score, every exchangeable law and every α.", source=SOURCE)
def coverage(deep: bool) -> Answers:
    for labels, most in [(2, 8), (3, 2), (4, 1)] if deep else [(2, 4), (3, 2)]:
        predictors = families.predictors(labels, range(1, most + 1))
        yield ec.search(predictors, lambda predictor: ec.check_valid(predictor, predictor.labels, predictor.score.n))


@ec.claim(
    "The same bound holds given the data, for the frequency score and a fair coin.",
    source=f"{SOURCE}, read conditionally",
    expected="refuted",
)
def coverage_given_the_data() -> ec.Outcome:
    cases = families.product(families.bags(2, range(1, 5)), families.levels(range(1, 6)))
    return ec.search(cases, lambda bag, alpha: Fraction(len(ec.transducer(bag).region(alpha)), 2) >= 1 - alpha)
