"""Regression scores that are the absolute value of an affine function of the test label."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.distances import Distances, roots, smallest
from exactcp.conformal.measure import BagScore, Comparer, bag_objects, response, squared_distances
from exactcp.conformal.samples import Sample
from exactcp.core.errors import ModelError
from exactcp.core.integers import IntArray, integer_array, over_common_denominator, product
from exactcp.core.labels import Label
from exactcp.core.progress import tracked
from exactcp.core.text import counted, literal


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


@dataclass(frozen=True, repr=False)
class Ridge(LinearScore):
    """The absolute residual of ridge regression on all n + 1 examples."""

    penalty: Fraction
    intercept: bool

    def of_bag(self, bag: Bag) -> list[Fraction]:
        rows, scale, labels = bag_objects(bag)
        responses, unit = over_common_denominator([Fraction(response(label)) for label in labels])
        targets, counts = (np.array(values, object)[:, None] for values in (responses, list(bag.values())))
        residuals, determinant = self._fit(np.array(rows, object), scale, targets, counts)
        return [Fraction(abs(residual), determinant * unit) for residual in residuals[:, 0].tolist()]

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> IntArray:
        return self._fit(points, scale, targets, None)[0]

    def _fit(self, points: IntArray, scale: int, targets: IntArray, counts: IntArray | None) -> tuple[IntArray, int]:
        """The residuals' numerators, and their denominator. Each row counts `counts` times, or once."""
        features = points.shape[1]
        design = np.hstack([points, np.ones((len(points), int(self.intercept)), np.int64)])
        weighted = design if counts is None else design * counts
        system = product(weighted.T, np.hstack([design, targets])).astype(object) * self.penalty.denominator
        system[range(features), range(features)] += self.penalty.numerator * scale**2
        coefficients, determinant = _solve(system.tolist())
        fitted = design.astype(object) @ np.array(coefficients, object).reshape(-1, targets.shape[1])
        return targets.astype(object) * determinant - fitted, determinant

    def __repr__(self) -> str:
        return f"ridge(penalty={literal(self.penalty)}{', intercept=True' * self.intercept})"


def _solve(rows: list[list[int]]) -> tuple[list[list[int]], int]:
    """Solve [G | B] for a positive semidefinite G, by fraction-free elimination. Returns det(G) G^-1 B and det(G).

    A zero pivot of such a matrix makes it singular, so no rows are swapped. Symmetry spares the lower triangle.
    """
    size, determinant = len(rows), 1
    for step, pivot_row in enumerate(rows):
        pivot = pivot_row[step]
        if not pivot:
            raise ModelError(
                f"the design is singular: with the test object, its {counted(size, 'column')} are linearly dependent; "
                "use a positive penalty, more examples or fewer features"
            )
        for below in range(step + 1, size):
            factor, pairs = pivot_row[below], zip(rows[below][below:], pivot_row[below:], strict=True)
            rows[below][below:] = [(pivot * entry - factor * above) // determinant for entry, above in pairs]
        determinant = pivot
    solution: list[list[int]] = []
    for step in reversed(range(size)):
        row, values = rows[step], [determinant * entry for entry in rows[step][size:]]
        for factor, known in zip(row[step + 1 : size], solution, strict=True):
            values = [value - factor * entry for value, entry in zip(values, known, strict=True)]
        solution.insert(0, [value // row[step] for value in values])
    return solution, determinant


@dataclass(frozen=True, repr=False)
class NeighbourResidual(LinearScore):
    """The distance from a label to the mean label of the k nearest other examples."""

    k: int

    def of_bag(self, bag: Bag) -> list[Fraction]:
        points, _, labels = bag_objects(bag)
        responses, scores = list(map(response, labels)), []
        for own, distances in enumerate(squared_distances(points)):
            counts = [count - (other == own) for other, count in enumerate(bag.values())]
            weights = self._weights(distances, counts)
            total, fitted = sum(weights) or 1, sum([w * y for w, y in zip(weights, responses, strict=True)])
            scores.append(abs(responses[own] - Fraction(fitted, total)))
        return scores

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> IntArray:
        size, k = len(points), min(self.k, len(points))
        exact = Distances(points, 1)
        coarse, error = exact.coarse()
        targets, residuals, totals = targets.astype(object), [], []
        for row in tracked(range(size), "Finding nearest neighbours", size):
            rough = coarse.between(row, slice(size))
            reach = int(roots(smallest(rough, k + 1)[-1:])[0]) + 2 * error  # the row itself is among the k + 1
            near = np.flatnonzero(rough <= reach**2)
            weights = self._weights(exact.between(row, near).tolist(), (near != row).tolist())
            totals.append(sum(weights) or 1)
            residuals.append(targets[row] * totals[-1] - np.array(weights, object) @ targets[near])
        common = lcm(*totals)
        return np.array([residual * (common // total) for residual, total in zip(residuals, totals, strict=True)])

    def _weights(self, distances: list[int], counts: list[int]) -> list[int]:
        """Whole weights for the k nearest. Those tied for the last places share them, whatever their order."""
        pairs, wanted = list(zip(distances, counts, strict=True)), min(self.k, sum(counts))
        rising = sorted(pairs)
        last = rising[bisect_left(list(accumulate(count for _, count in rising)), wanted)][0]
        tied = sum([count for distance, count in pairs if distance == last])
        left = wanted - sum([count for distance, count in pairs if distance < last])
        return [count * (tied if distance < last else left if distance == last else 0) for distance, count in pairs]

    def __repr__(self) -> str:
        return f"nearest_neighbour_regression(k={self.k})"
