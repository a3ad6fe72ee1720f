"""Regression scores that are the absolute value of an affine function of the test label."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exactcp.conformal.examples import response
from exactcp.conformal.lines import Lines
from exactcp.conformal.measure import BagScore, Comparer
from exactcp.conformal.samples import Sample
from exactcp.core.integers import IntArray, integer_array, over_common_denominator
from exactcp.core.labels import Label

_LABELS_AT_ONCE = 32


class LinearScore(BagScore):
    """The absolute residual of a fit that is linear in the labels."""

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> tuple[IntArray, IntArray]:
        """Two matrices whose product is a multiple of the targets' residuals, for the objects `points / scale`."""
        raise NotImplementedError

    def lines(self, points: IntArray, scale: int, responses: IntArray, unit: int) -> Lines:
        """A multiple of the scores, when the last object has the label y and the others have `responses / unit`."""
        targets = np.zeros((len(points), 2), responses.dtype)
        targets[:-1, 0], targets[-1, 1] = responses, 1
        table, weights = self.residuals(points, scale, targets)
        return Lines(table, weights * np.array([1, unit], object))

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer:
        values, _ = over_common_denominator([Fraction(response(label)) for label in labels])
        responses = integer_array(values)[sample.codes]
        candidates = np.array([[1] * len(values), values], object)

        def compare(row: int) -> Iterator[IntArray]:
            if not row:  # nothing to compare with, even if one object makes a singular design
                yield from np.zeros((len(labels), 0), np.int8)
                return
            lines = self.lines(sample.points[: row + 1], sample.scale, responses[:row], 1)
            for start in range(0, len(labels), _LABELS_AT_ONCE):
                signs = lines.signs(candidates[:, start : start + _LABELS_AT_ONCE])
                yield from (signs[:row] * signs[row:]).T

        return compare
