"""One-off prediction. As printed, its definition repeats the paragraph before; it means one prediction at a fixed n."""

import exactcp as ec
from proofs_checks._cases import Answers, for_all_predictors

SOURCE = "Lecture notes, on one-off conformal predictors"


@ec.claim(
    "A single smoothed prediction errs with probability exactly α, for every exchangeable law and every α.",
    source=SOURCE,
)
def one_off_is_exact(deep: bool) -> Answers:
    return for_all_predictors(
        deep, lambda predictor: ec.check_exactly_valid(predictor, predictor.labels, predictor.score.n)
    )
