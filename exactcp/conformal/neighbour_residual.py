"""The residual of nearest-neighbour regression."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.distances import Distances, roots, smallest
from exactcp.conformal.examples import bag_objects, response, squared_distances
from exactcp.conformal.linear import LinearScore
from exactcp.core.integers import IntArray
from exactcp.core.progress import tracked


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

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> tuple[IntArray, IntArray]:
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
        table = np.array([residual * (common // total) for residual, total in zip(residuals, totals, strict=True)])
        return table, np.eye(targets.shape[1], dtype=object)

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
