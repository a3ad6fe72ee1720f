"""The scopes and the literal definitions that several claims share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from typing import Any

import exactcp as ec

Answers = Iterator[ec.Outcome]
Event = frozenset[int]
Counts = Mapping[int, int]
Predictor = Any
"""A case of `ec.families.predictors`. Its n is `predictor.score.n`."""


def small_contours(deep: bool) -> ec.families.Family:
    """Consonant contours with ties and zeros."""
    return ec.families.contours(range(1, 6 if deep else 5), range(1, 6) if deep else 4)


def for_all_predictors(
    deep: bool, holds: Callable[[Predictor], Any], given: Callable[[Predictor], Any] | None = None
) -> Answers:
    """Search the conformal predictors for a claim that names no label."""
    for labels, most in [(2, 7), (3, 2)] if deep else [(2, 4), (3, 2)]:
        yield ec.search(ec.families.predictors(labels, range(1, most + 1), up_to_relabelling=not deep), holds, given)


def for_all_online_cases(deep: bool, holds: Callable[[Predictor, ec.Urn, int], Any], longest: int = 3) -> Answers:
    """Search the conformal predictors of a horizon under each urn, and so under every exchangeable law."""
    for labels, horizon in [(2, 4), (3, 2), (4, 2)] if deep else [(2, longest), (3, 2)]:
        cases = ec.families.product(ec.families.predictors(labels, horizon=horizon), ec.families.bags(labels, horizon))
        yield ec.search(cases, lambda predictor, bag: holds(predictor, ec.Urn(bag), sum(bag.values())))


def subsets(items: Iterable[Any]) -> list[frozenset[Any]]:
    """Every subset, the smaller ones first."""
    pool = list(items)
    return [frozenset(subset) for size in range(len(pool) + 1) for subset in combinations(pool, size)]


def all_data(predictor: Predictor) -> Iterator[tuple[int, ...]]:
    """Every data set of the predictor's size, in one order each."""
    return combinations_with_replacement(predictor.labels, predictor.score.n)


def always_consonant(predictor: Predictor) -> bool:
    """Whether the predictor's contour reaches 1 on all data."""
    return all(max(predictor(data).values()) == 1 for data in all_data(predictor))


def p_values(horizon: int) -> list[Fraction]:
    """0, and every unsmoothed p-value that can occur up to a horizon, in rising order."""
    return sorted(ec.families.levels(range(1, horizon + 1)))


def lower_envelope(pi: ec.Contour) -> ec.LowerProbability:
    """The least probability of each event over the contour's credal set, by linear programs."""
    return ec.credal_set(pi).lower_probability("definition")


def corners(pi: ec.Contour) -> list[tuple[Fraction, ...]]:
    """The extreme points of the contour's credal set, with no use of its structure."""
    return list(ec.credal_set(pi).vertices("definition"))


def same_set(first: Any, second: Any) -> bool:
    """Whether two models have the same credal set."""
    one, other = ec.credal_set(first), ec.credal_set(second)
    return bool(ec.check_subset(one, other, "definition") and ec.check_subset(other, one, "definition"))
