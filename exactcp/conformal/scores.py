"""Nonconformity scores: `ec.scores`.

A score is any function `score(others, example)` that returns an exact number or an infinity; larger is stranger.
`others` is a read-only Counter of the other examples. `frequency`, `distance_to_mean` and `distance_to_median` are
scores. `mean` and `median` are simple predictors for `residual`. The other functions make a score.
"""

from collections.abc import Iterable, Mapping, Set

from exactcp.conformal.adapters import Conformity, Floating, Inclusive
from exactcp.conformal.calls import extended, require_callable
from exactcp.conformal.label_scores import Frequency, Ranking
from exactcp.conformal.measure import Score, ScoreFunction, as_score
from exactcp.conformal.neighbour_ratio import NeighbourRatio
from exactcp.conformal.neighbour_residual import NeighbourResidual
from exactcp.conformal.residuals import Residual, SimplePredictor, mean, median
from exactcp.conformal.ridge import Ridge
from exactcp.core.errors import LabelError, NumberError
from exactcp.core.labels import Label, LabelSpace, is_mapping, plain_label
from exactcp.core.numbers import Number, exact, whole
from exactcp.core.text import quoted

__all__ = [
    "conformity",
    "distance_to_mean",
    "distance_to_median",
    "floating",
    "frequency",
    "inclusive",
    "mean",
    "median",
    "nearest_neighbour",
    "nearest_neighbour_regression",
    "ranking",
    "residual",
    "ridge",
]

frequency: Score = Frequency()
"""One minus the label's frequency in the bag with the test point."""

distance_to_mean: Score = Residual(mean)
"""The distance from a label to the mean of all n + 1."""

distance_to_median: Score = Residual(median)
"""The distance from a label to the median of all n + 1."""


def nearest_neighbour(k: int = 1) -> Score:
    """For classification: the sum of the k least squared distances to the same label, over that to other labels.

    At k = 1 it is the square of the usual ratio of Euclidean distances, and gives the same p-values. A sum with fewer
    than k terms is infinite, and 0/0 and inf/inf are 0.

    >>> nearest_neighbour()({(0, "A"): 1, (5, "B"): 1}, (2, "A"))
    Fraction(4, 9)
    """
    return NeighbourRatio(whole(k, "k", 1))


def nearest_neighbour_regression(k: int = 1) -> Score:
    """The distance from a label to the mean label of the k nearest other examples, or of all if there are fewer.

    Examples tied for the last of the k places share them equally, so the order of the data plays no part.

    >>> nearest_neighbour_regression()({(-1, 0): 1, (1, 3): 1}, (0, 2))
    Fraction(1, 2)
    """
    return NeighbourResidual(whole(k, "k", 1))


def ridge(penalty: Number = 1, intercept: bool = False) -> Score:
    """The absolute residual of ridge regression on all n + 1 examples. A penalty of 0 is least squares.

    The fit minimises |y - Xw|^2 + penalty |w|^2. An intercept, if asked for, is not penalised.

    >>> ridge(penalty=0)({(1, 1): 1}, (1, 2))
    Fraction(1, 2)
    """
    weight = exact(penalty, "the penalty")
    if weight < 0:
        raise NumberError(f"the penalty must be 0 or more, not {quoted(penalty)}")
    return Ridge(weight, bool(intercept))


def residual(predict: SimplePredictor, deleted: bool = False, signed: bool = False) -> Score:
    """The residual |y - predict(bag, x)| of any simple predictor. For bare labels, x is None.

    The bag holds the example itself unless `deleted`. `signed` gives y - predict(bag, x), under which large labels
    are strange; wrap that in `conformity` for small ones.

    >>> residual(mean)({0: 2}, 1), residual(mean, deleted=True)({0: 2}, 1)
    (Fraction(2, 3), Fraction(1, 1))
    """
    require_callable(predict, "predict(bag, x)")
    return Residual(predict, bool(deleted), bool(signed))


def ranking(labels: Iterable[Label] | Mapping[Label, Number]) -> Score:
    """A score that ignores the data: labels from the most to the least conforming, or a score for each label.

    >>> ranking(["A", "B"])({}, "B")
    1
    """
    if isinstance(labels, Set):
        raise LabelError("a set has no order; give the ranking as a list, from the most conforming label on")
    if is_mapping(labels):
        pairs = labels.items()  # type: ignore[attr-defined]
        return Ranking({plain_label(label): extended(value, "a score") for label, value in pairs})
    return Ranking(dict(LabelSpace(labels).index))


def conformity(measure: ScoreFunction) -> Score:
    """The score -B of a conformity measure B. The other usual choice, 1/B, fails when B changes sign."""
    return Conformity(as_score(measure))


def inclusive(score: ScoreFunction) -> Score:
    """Adapt a function `score(bag, example)` whose bag holds the example too, as in Vovk, Gammerman and Shafer."""
    return Inclusive(as_score(score))


def floating(score: ScoreFunction) -> Score:
    """Accept the floats that a score returns. The p-values are then exact for the rounded score, ties lost or not."""
    return Floating(as_score(score))
