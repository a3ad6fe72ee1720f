"""Residuals of a simple predictor as scores."""

from itertools import product
from typing import Any

import exactcp as ec
from exactcp import families

SOURCE = "Lecture notes, on ways of measuring deviation"


@ec.claim(
    "Plain, deleted and signed residuals of the mean and median give valid predictors, in any order of the data.",
    source=SOURCE,
)
def residuals_are_valid(deep: bool) -> ec.Outcome:
    def holds(n: int, centre: str, deleted: bool, sign: int) -> ec.Verdict:
        residual = ec.scores.residual(getattr(ec.scores, centre), deleted, signed=bool(sign))

        def score(others: Any, label: int) -> Any:
            return residual(others, label) * (sign or 1)

        return ec.check_valid(lambda data: ec.transducer(data, labels, score), labels, n)

    labels, most = (0, 1, 3), 5 if deep else 3
    cases = product(range(1, most + 1), ("mean", "median"), (False, True), (0, 1, -1))
    return ec.search(families.listed(cases, f"these residuals on the labels 0, 1, 3 with n = 1 to {most}"), holds)


@ec.claim(
    "Plain and deleted residuals of the median give the same p-values.",
    source=f"{SOURCE}, compared",
    expected="refuted",
)
def deleting_changes_nothing() -> ec.Outcome:
    plain, deleted = (ec.scores.residual(ec.scores.median, deleted) for deleted in (False, True))
    return ec.search(
        families.bags(3, range(1, 5)), lambda bag: ec.transducer(bag, score=plain) == ec.transducer(bag, score=deleted)
    )
