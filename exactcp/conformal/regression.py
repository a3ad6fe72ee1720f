"""Full conformal regression without a grid."""

from typing import Any

import numpy as np

from exactcp.conformal.decimals import scaled
from exactcp.conformal.linear import LinearScore, residual_lines
from exactcp.conformal.measure import ScoreFunction, as_score
from exactcp.conformal.ranks import read_tau
from exactcp.conformal.samples import number_column, read_objects
from exactcp.conformal.scores import distance_to_mean, ridge
from exactcp.conformal.steps import RegressionContour
from exactcp.core.errors import InputError
from exactcp.core.numbers import Number


def regression_transducer(
    y: Any, *, objects: Any = None, at: Any = None, score: ScoreFunction, tau: Number = None
) -> RegressionContour:
    """The p-value of every real label for the object `at`, as an exact step function.

    The score is `scores.ridge(...)` or `scores.nearest_neighbour_regression(...)`, or `scores.distance_to_mean`, which
    needs no objects. Under each, every score is |a + b y|, so it crosses the test example's at two labels at most
    (Vovk, Gammerman and Shafer, Algorithmic Learning in a Random World, chapter 2).

    >>> rho = regression_transducer([1, 3, 2], objects=[1, 2, 3], at=4, score=ridge(penalty=1))
    >>> rho(4), rho.region("1/4")
    (Fraction(3, 4), Interval(-15/7, 29/3))
    """
    responses, unit = scaled(number_column(y, "y"), "a response")
    measure, draw = as_score(score), read_tau(tau)
    if measure == distance_to_mean:
        measure, points, scale = ridge(0, intercept=True), np.zeros((len(responses) + 1, 0), np.int64), 1
    elif isinstance(measure, LinearScore):
        if objects is None or at is None:
            raise InputError(f"{measure!r} needs objects=, one for each response, and the test object at=")
        points, scale = read_objects(objects, y, len(responses), at)
    if not isinstance(measure, LinearScore):
        raise InputError(
            f"{measure!r} has no exact step function; use ridge, nearest_neighbour_regression or distance_to_mean of "
            "ec.scores, or give ec.transducer a grid of labels"
        )
    return RegressionContour(residual_lines(measure.fitter(points, scale), responses, unit), draw)
