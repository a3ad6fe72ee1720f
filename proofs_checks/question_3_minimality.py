"""Is the credal set minimal? It is the largest of its kind, and not the smallest."""

from fractions import Fraction
from itertools import combinations_with_replacement

import exactcp as ec
from exactcp import families
from proofs_checks._cases import (
    Answers,
    Predictor,
    all_data,
    always_consonant,
    corners,
    same_set,
    small_contours,
    subsets,
)

SOURCE = "Poster, third open question"


def without_ties(predictor: Predictor) -> ec.ConformalPredictor:
    """The predictor in which, of two labels that tie, the later is the stranger."""
    size = len(predictor.labels)
    return ec.ConformalPredictor(lambda others, label: predictor.score(others, label) * size + label, predictor.labels)


@ec.claim("M is the largest set of laws P with P(R(α)) ≥ 1 − α for every α.", source=SOURCE)
def largest_with_that_coverage(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour) -> bool:
        # The region stays the same up to the next value of π, while the bound only weakens.
        bounds = [ec.Bound(pi.region(alpha), lower=1 - alpha) for alpha in {Fraction(0), *pi.values()}]
        return same_set(pi, ec.Assessment(pi.labels, bounds))

    return ec.search(small_contours(deep), holds)


@ec.claim("No hull of fewer vertices of M has the same IHDRs.", source=SOURCE, expected="refuted")
def smallest_with_those_ihdrs() -> ec.Outcome:
    def holds(pi: ec.Contour) -> ec.Outcome | bool:
        path, parts = ec.ihdr_path(ec.credal_set(pi), method="definition"), subsets(corners(pi))[1:-1]
        return not parts or ec.search(
            parts, lambda part: ec.ihdr_path(ec.convex_hull(pi, sorted(part)), method="definition") != path
        )

    return ec.search(families.order_types(range(1, 5)), holds)


@ec.claim("Breaking ties never raises a p-value, and lowers one if two labels tie in some bag.", source=SOURCE)
def breaking_ties_lowers_p_values(deep: bool) -> Answers:
    def has_a_tie(predictor: Predictor) -> bool:
        bags = map(ec.Bag, combinations_with_replacement(predictor.labels, predictor.score.n + 1))
        return any(len({predictor.score(bag.minus(label), label) for label in bag}) < len(bag) for bag in bags)

    def holds(predictor: Predictor) -> bool:
        strict = without_ties(predictor)
        gaps: list[Fraction] = [
            old - new
            for data in all_data(predictor)
            for old, new in zip(predictor(data).values(), strict(data).values(), strict=True)
        ]
        return min(gaps) >= 0 and max(gaps) > 0

    for labels, most in [(2, 7), (3, 2)] if deep else [(2, 4), (3, 1)]:
        yield ec.search(families.predictors(labels, range(1, most + 1)), holds, given=has_a_tie)


@ec.claim("Breaking ties keeps a transducer consonant.", source=SOURCE, expected="refuted")
def breaking_ties_keeps_consonance() -> ec.Outcome:
    def holds(predictor: Predictor) -> bool:
        return all(without_ties(predictor)(data).is_consonant for data in all_data(predictor))

    return ec.search(families.predictors(range(2, 4), range(1, 3)), holds, given=always_consonant)
