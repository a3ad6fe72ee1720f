"""Ridge regression in integers."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.examples import bag_objects, response
from exactcp.conformal.linear import Fitter, LinearScore
from exactcp.conformal.normal_equations import gram, solve
from exactcp.core.integers import IntArray, over_common_denominator
from exactcp.core.text import literal


@dataclass(frozen=True, repr=False)
class Ridge(LinearScore):
    """The absolute residual of ridge regression on all n + 1 examples."""

    penalty: Fraction
    intercept: bool

    def of_bag(self, bag: Bag) -> list[Fraction]:
        rows, scale, labels = bag_objects(bag)
        responses, unit = over_common_denominator([Fraction(response(label)) for label in labels])
        targets, counts = (np.array(values, object)[:, None] for values in (responses, list(bag.values())))
        table, weights = self._fit(np.array(rows, object), scale, targets, counts)
        return [Fraction(abs(residual), weights[-1, 0] * unit) for residual in (table @ weights)[:, 0].tolist()]

    def fitter(self, points: IntArray, scale: int) -> Fitter:
        return lambda targets: self._fit(points[: len(targets)], scale, targets, None)

    def _fit(
        self, points: IntArray, scale: int, targets: IntArray, counts: IntArray | None
    ) -> tuple[IntArray, IntArray]:
        """The design beside the targets, and weights that turn it into the residuals times the last weight.

        Each row counts `counts` times, or once.
        """
        features, fits = points.shape[1], targets.shape[1]
        table = np.hstack([points, np.ones((len(points), int(self.intercept)), np.int64), targets])
        moments = gram(table) if counts is None else table.T @ (table * counts)
        system = moments[:-fits] * self.penalty.denominator
        system[range(features), range(features)] += self.penalty.numerator * scale**2
        coefficients, determinant = solve(system.tolist())
        fitted = np.array(coefficients, object).reshape(-1, fits)
        return table, np.vstack([-fitted, np.eye(fits, dtype=object) * determinant])

    def __repr__(self) -> str:
        return f"ridge(penalty={literal(self.penalty)}{', intercept=True' * self.intercept})"
