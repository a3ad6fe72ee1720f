"""A transformation makes any transducer consonant."""

from fractions import Fraction
from typing import Any

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Answers, Predictor, always_consonant, for_all_predictors

SOURCE = "Poster, section 4"


def stays_valid(predictor: Predictor, change: Any) -> ec.Verdict:
    """Whether the predictor is valid once each of its contours is changed."""
    return ec.check_valid(lambda data: change(predictor(data)), predictor.labels, predictor.score.n, ignores_order=True)


@ec.claim("Raising the largest values to 1, or dividing by the largest, keeps a transducer valid.", source=SOURCE)
def normalising_keeps_validity(deep: bool) -> Answers:
    def holds(predictor: Predictor) -> ec.Verdict:
        return stays_valid(predictor, lambda pi: pi.normalised("raise")) and stays_valid(
            predictor, lambda pi: pi.normalised("divide")
        )

    return for_all_predictors(deep, holds, given=lambda predictor: not always_consonant(predictor))


@ec.claim("So does dividing by the sum.", source=f"{SOURCE}, with another transformation", expected="refuted")
def dividing_by_the_sum_keeps_validity() -> ec.Outcome:
    def shares(pi: ec.Contour) -> dict[int, Fraction]:
        return {label: value / sum(pi.values()) for label, value in pi.items()}

    return ec.search(families.predictors(range(1, 4), range(1, 3)), lambda predictor: stays_valid(predictor, shares))


@ec.claim("Both give a consonant contour, and the IHDR is then the region of that new contour.", source=SOURCE)
def normalising_gives_consonance(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour, how: str) -> ec.Verdict | bool:
        new = pi.normalised(how)
        return max(new.values()) == 1 and ec.check_cpr_is_ihdr(new, method="definition")

    contours = families.contours(range(1, 6 if deep else 4), 4, consonant=False)
    cases = families.product(contours, families.listed(["raise", "divide"], "transformations"))
    return ec.search(cases, holds, given=lambda pi, _: 0 < max(pi.values()) < 1)
