"""Regression scores that are the absolute value of an affine function of the test label."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exactcp.conformal.measure import BagScore, Comparer, response
from exactcp.conformal.samples import Sample
from exactcp.core.integers import IntArray, integer_array, over_common_denominator
from exactcp.core.labels import Label


class LinearScore(BagScore):
    """The absolute residual of a fit that is linear in the labels."""

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> IntArray:
        """For the objects `points / scale`, a common multiple of the residuals of each column of targets."""
        raise NotImplementedError

    def lines(self, points: IntArray, scale: int, responses: IntArray, unit: int) -> tuple[IntArray, IntArray]:
        """Long integers a and b such that the scores are proportional to |a + b y|.

        The last object has the label y, and the others have `responses / unit`.
        """
        targets = np.zeros((len(points), 2), responses.dtype)
        targets[:-1, 0], targets[-1, 1] = responses, 1
        residuals = self.residuals(points, scale, targets).astype(object)
        return residuals[:, 0], residuals[:, 1] * unit

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer:
        values, _ = over_common_denominator([Fraction(response(label)) for label in labels])
        responses = integer_array(values)[sample.codes]

        def compare(row: int) -> Iterator[IntArray]:
            if not row:  # nothing to compare with, even if one object makes a singular design
                yield from np.zeros((len(labels), 0), np.int8)
                return
            offsets, slopes = self.lines(sample.points[: row + 1], sample.scale, responses[:row], 1)
            for value in values:
                scores = np.abs(offsets + slopes * value)
                yield np.sign(scores[:-1] - scores[-1]).astype(np.int8)

        return compare
