"""Regression scores that are the absolute value of an affine function of the test label."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from exactcp.conformal.examples import response
from exactcp.conformal.lines import Lines
from exactcp.conformal.measure import BagScore, Comparer
from exactcp.conformal.samples import Sample
from exactcp.core.integers import IntArray, integer_array, over_common_denominator
from exactcp.core.labels import Label

Fitter: TypeAlias = Callable[[IntArray], tuple[IntArray, IntArray]]
"""Takes two columns of targets for the first objects. Gives two matrices whose product is a multiple of the residuals.
Each call has more rows than the one before, and the same targets but for that one's last row."""

_LABELS_AT_ONCE = 32


class LinearScore(BagScore):
    """The absolute residual of a fit that is linear in the labels."""

    def fitter(self, points: IntArray, scale: int) -> Fitter:
        """The fits to the first so many of the objects `points / scale`."""
        raise NotImplementedError

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer | None:
        if not len(sample.points):
            return None
        values, _ = over_common_denominator([Fraction(response(label)) for label in labels])
        responses = integer_array(values)[sample.codes]
        candidates = np.array([[1] * len(values), values], object)
        fit = self.fitter(sample.points, sample.scale)

        def compare(row: int) -> Iterator[IntArray]:
            if not row:  # nothing to compare with, even if one object makes a singular design
                yield from np.zeros((len(labels), 0), np.int8)
                return
            lines = residual_lines(fit, responses[:row], 1)
            for start in range(0, len(labels), _LABELS_AT_ONCE):
                signs = lines.signs(candidates[:, start : start + _LABELS_AT_ONCE])
                yield from (signs[:row] * signs[row:]).T

        return compare


def residual_lines(fit: Fitter, responses: IntArray, unit: int) -> Lines:
    """A multiple of the scores, when the first objects have the labels `responses / unit` and the next has y."""
    targets = np.zeros((len(responses) + 1, 2), responses.dtype)
    targets[:-1, 0], targets[-1, 1] = responses, 1
    table, weights = fit(targets)
    return Lines(table, weights * np.array([1, unit], object))
