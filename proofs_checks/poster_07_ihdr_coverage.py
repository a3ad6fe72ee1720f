"""Imprecise highest density regions cover the next label."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import exactcp as ec
from proofs_checks._cases import Answers, Predictor, all_data, always_consonant, for_all_predictors

SOURCE = "Poster, second proposition, with ≥ in the definition"


@ec.claim("For a consonant transducer, P(Y in IHDR(α)) ≥ 1 − α for every exchangeable law and every α.", source=SOURCE)
def ihdr_coverage(deep: bool) -> Answers:
    @cache  # thousands of predictors give only a few contours
    def path(pi: ec.Contour) -> list[Any]:
        return ec.ihdr_path(ec.credal_set(pi), method="definition")

    def covers(steps: list[Any], label: int, alpha: Fraction) -> bool:
        return all(label in event for event in [step for step in steps if step.start <= alpha][-1].events)

    def holds(predictor: Predictor) -> bool:
        after = {data: path(predictor(data)) for data in all_data(predictor)}
        # The urns decide all laws. Coverage is constant on a step, and the bound is highest where the step starts.
        for urn in combinations_with_replacement(predictor.labels, predictor.score.n + 1):
            draws = [(after[urn[:last] + urn[last + 1 :]], label) for last, label in enumerate(urn)]
            for alpha in {step.start for steps, _ in draws for step in steps}:
                if sum(covers(steps, label, alpha) for steps, label in draws) < (1 - alpha) * len(urn):
                    return False
        return True

    return for_all_predictors(deep, holds, given=always_consonant)
