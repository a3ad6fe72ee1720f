"""The residual of nearest-neighbour regression."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm
from operator import mul

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.distances import Distances, roots, smallest
from exactcp.conformal.examples import bag_objects, response, squared_distances
from exactcp.conformal.linear import Fitter, LinearScore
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
            weights = list(map(mul, _shares(distances, counts, self.k), counts))
            total, fitted = sum(weights) or 1, sum([w * y for w, y in zip(weights, responses, strict=True)])
            scores.append(abs(responses[own] - Fraction(fitted, total)))
        return scores

    def fitter(self, points: IntArray, scale: int) -> Fitter:
        return _Fitter(points, min(self.k, len(points)))

    def __repr__(self) -> str:
        return f"nearest_neighbour_regression(k={self.k})"


class _Fitter:
    """Keeps each example's residual, and finds it anew only when a later object may be among its neighbours."""

    def __init__(self, points: IntArray, k: int) -> None:
        self.k, self.exact = k, Distances(points, 1)
        self.coarse, self.error = self.exact.coarse()
        self.residuals, self.totals = np.zeros((len(points), 2), object), np.ones(len(points), object)
        self.reach = np.zeros(len(points), np.int64)  # no neighbour is further, in coarse squared distance
        self.size = 0

    def __call__(self, targets: IntArray) -> tuple[IntArray, IntArray]:
        targets, size = targets.astype(object), len(targets)
        kept = max(self.size - 1, 0)  # the last test object has a label now
        stale = np.arange(size) >= kept
        for row in range(kept, size if kept else 0):
            stale[:kept] |= self.coarse.between(row, slice(kept)) <= self.reach[:kept]
        twins = defaultdict(list)
        for row in np.flatnonzero(stale).tolist():
            twins[tuple(self.exact.points[row].tolist())].append(row)
        for rows in tracked(twins.values(), "Finding nearest neighbours", len(twins)):
            self._fit(rows, targets)
        self.size, totals = size, self.totals[:size]
        return self.residuals[:size] * (lcm(*set(totals)) // totals)[:, None], np.eye(2, dtype=object)

    def _fit(self, rows: list[int], targets: IntArray) -> None:
        """Some rows with one object. They have the same neighbours, except that none is its own."""
        rough = self.coarse.between(rows[0], slice(len(targets)))
        last = int(roots(smallest(rough, self.k + 1)[-1:])[0])  # the row itself is among the k + 1
        reach = (last + 2 * self.error) ** 2 if len(targets) > self.k else self.coarse.far
        near = np.flatnonzero(rough <= reach)
        shares = _shares(self.exact.between(rows[0], near).tolist(), (near != rows[0]).tolist(), self.k)
        weight, fitted = sum(shares), np.array(shares, object) @ targets[near]
        self.residuals[rows] = targets[rows] * weight - fitted  # a row's own share cancels
        self.totals[rows], self.reach[rows] = weight - shares[int(np.searchsorted(near, rows[0]))] or 1, reach


def _shares(distances: list[int], counts: list[int], k: int) -> list[int]:
    """The whole weight of one example at each distance. Those tied for the last of the k places share them."""
    rising, wanted = sorted(zip(distances, counts, strict=True)), min(k, sum(counts))
    last = rising[bisect_left(list(accumulate([count for _, count in rising])), wanted)][0]
    tied = sum([count for distance, count in rising if distance == last])
    left = wanted - sum([count for distance, count in rising if distance < last])
    return [tied if distance < last else left if distance == last else 0 for distance in distances]
