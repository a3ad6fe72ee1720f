"""The upper probability of a conformal transducer is valid on every event."""

import exactcp as ec
from proofs_checks._cases import Answers, for_all_predictors

SOURCE = "Cella and Martin, on whose work the poster builds"


@ec.claim("P(pl(A) ≤ α and Y in A) ≤ α for every event A, every exchangeable law and every α.", source=SOURCE)
def type_2_validity(deep: bool) -> Answers:
    return for_all_predictors(
        deep, lambda predictor: ec.check_type2_valid(predictor, predictor.labels, predictor.score.n)
    )
