"""Turning a conformity measure B into a nonconformity measure."""

from fractions import Fraction
from itertools import product
from typing import Any

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Counts

SOURCE = "Lecture notes, on conformity measures"


def cases(values: list[int], deep: bool) -> families.Family:
    """A value of B for each of two labels, and a bag."""
    measures = families.listed(product(values, repeat=2), f"measures B with values in {values}")
    return families.product(families.bags(2, range(1, 12 if deep else 5)), measures)


def agrees(bag: Counts, measure: tuple[int, int], score: Any) -> bool:
    """Whether a score gives each label the share of examples that conform no better than it does."""
    worse = {y: 1 + sum(count for seen, count in bag.items() if measure[seen] <= measure[y]) for y in bag}
    return ec.transducer(bag, score=score) == {y: Fraction(worse[y], sum(bag.values()) + 1) for y in bag}


def reciprocal_agrees(bag: Counts, measure: tuple[int, int]) -> bool:
    """`agrees`, for the score 1/B."""
    return agrees(bag, measure, lambda _, label: Fraction(1, measure[label]))


@ec.claim("A := 1/B gives the p-values of B, as printed.", source=SOURCE, expected="refuted")
def reciprocal_as_printed() -> ec.Outcome:
    return ec.search(cases([-1, 1, -2, 2], deep=False), reciprocal_agrees)


@ec.claim("A := 1/B gives them when B is positive.", source=f"{SOURCE}, corrected")
def reciprocal_of_a_positive_measure(deep: bool) -> ec.Outcome:
    return ec.search(cases([1, 2, 3], deep), reciprocal_agrees)


@ec.claim("A := −B gives them for any B.", source=SOURCE)
def negated_measure(deep: bool) -> ec.Outcome:
    return ec.search(
        cases([0, -1, 1, -2, 2], deep),
        lambda bag, measure: agrees(bag, measure, ec.scores.conformity(lambda _, label: measure[label])),
    )
