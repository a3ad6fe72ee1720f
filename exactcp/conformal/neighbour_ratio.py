"""The nearest-neighbour ratio, for classification."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.calls import Extended
from exactcp.conformal.distances import Distances, roots, smallest
from exactcp.conformal.examples import bag_objects, squared_distances
from exactcp.conformal.measure import BagScore, Comparer
from exactcp.conformal.samples import Sample
from exactcp.core.integers import INT64_BOUND, IntArray, widened
from exactcp.core.labels import Label
from exactcp.core.progress import tracked

_BLOCK = 1 << 16  # pairs of a candidate label and an example that are compared at once


@dataclass(frozen=True, repr=False)
class NeighbourRatio(BagScore):
    """The sum of the k least squared distances to the same label, over that to other labels."""

    k: int

    def of_bag(self, bag: Bag) -> list[Extended]:
        points, _, labels = bag_objects(bag)
        counts, ratios = list(bag.values()), []
        for own, distances in enumerate(squared_distances(points)):
            sums, wanted = [0, 0], [self.k, self.k]
            for other in sorted(range(len(counts)), key=distances.__getitem__):
                side = 0 if labels[other] == labels[own] else 1
                if wanted[side]:
                    taken = min(counts[other] - (other == own), wanted[side])
                    sums[side] += taken * distances[other]
                    wanted[side] -= taken
            ratios.append(_ratio(inf if wanted[0] else sums[0], inf if wanted[1] else sums[1]))
        return ratios

    def comparer(self, sample: Sample, labels: Sequence[Label]) -> Comparer | None:
        return _Comparer(sample, len(labels), min(self.k, len(sample.points))) if len(sample.points) else None

    def __repr__(self) -> str:
        return f"nearest_neighbour(k={self.k})"


def _ratio(same: int | float, other: int | float) -> Extended:
    if same == 0 or other == inf:
        return 0
    return inf if same == inf or other == 0 else Fraction(int(same), int(other))


class _Table:
    """For each of the first `size` examples, its k least distances to its own label (side 0) and to others (side 1)."""

    def __init__(self, distances: Distances, codes: IntArray) -> None:
        self.distances, self.codes, self.size = distances, codes, 0
        self.far = np.array(distances.far, distances.points.dtype)
        self.nearest = np.full((2, len(distances.points), distances.k), self.far)
        self._row, self._to_row = 0, distances.between(0, slice(0))

    def sums(self, row: int, labels: IntArray) -> tuple[IntArray, IntArray]:
        """Both sides' sums, with a line for each label that `row` might have and a column for each example up to it."""
        for earlier in tracked(range(self.size, row), "Finding nearest neighbours", row - self.size):
            self._add(earlier)
        distances, nearest = self._earlier(row), self.nearest[:, :row]
        without = nearest.sum(axis=2)
        within = without - np.maximum(nearest[:, :, -1] - distances, 0)
        match = self.codes[:row] == labels[:, None]
        sums = np.empty((2, len(labels), row + 1), nearest.dtype)
        sums[0, :, :row] = np.where(match, within[0], without[0])
        sums[1, :, :row] = np.where(match, without[1], within[1])
        sums[:, :, row] = self._least(distances, match).sum(axis=-1)
        return sums[0], sums[1]

    def ratio(self, example: int, row: int, label: int) -> Extended:
        """One example's score from scratch, when `row` has this label. The table may be behind."""
        others = np.delete(np.arange(row + 1), example)
        codes = np.append(self.codes[:row], label)
        sums = self._least(self.distances.between(example, others), codes[others] == codes[example]).sum(axis=-1)
        return _ratio(*(int(total) if total < self.far else inf for total in sums))

    def _earlier(self, row: int) -> IntArray:
        if row != self._row:
            self._row, self._to_row = row, self.distances.between(row, slice(row))
        return self._to_row

    def _least(self, distances: IntArray, match: IntArray) -> IntArray:
        """The k least distances where `match` holds and where it does not, with `far` for any that are missing."""
        k, size = self.distances.k, len(distances)
        sides = np.full((2, *match.shape[:-1], max(size, k)), self.far)
        np.copyto(sides[0, ..., :size], distances, where=match)
        np.copyto(sides[1, ..., :size], distances, where=~match)
        return smallest(sides, k)

    def _add(self, row: int) -> None:
        distances, match = self._earlier(row), self.codes[:row] == self.codes[row]
        changed = (distances < np.where(match, *self.nearest[:, :row, -1])).nonzero()[0]
        sides = 1 - match[changed]
        self.nearest[sides, changed, -1] = distances[changed]
        if self.distances.k > 1:
            self.nearest[sides, changed] = np.sort(self.nearest[sides, changed])
        self.nearest[:, row] = self._least(distances, match)
        self.size = row + 1


class _Comparer:
    """Compares ratios by cross-multiplying.

    Where the products pass int64, a coarse table first bounds each ratio between two fractions. Only a comparison
    that those leave open is made with the long integers.
    """

    def __init__(self, sample: Sample, labels: int, k: int) -> None:
        self.labels, self.exact = labels, _Table(Distances(sample.points, k), sample.codes)
        self.product_bound = (k * self.exact.distances.far) ** 2
        self.from_scratch = 0

    @cached_property
    def coarse(self) -> tuple[_Table, int]:
        distances, error = self.exact.distances.coarse()
        return _Table(distances, self.exact.codes), error

    def __call__(self, row: int) -> Iterator[IntArray]:
        route = self._exact_signs if self.product_bound < INT64_BOUND else self._filtered_signs
        step = _BLOCK // (row + 1) + 1
        for start in range(0, self.labels, step):
            yield from route(row, np.arange(start, min(start + step, self.labels)))

    def _exact_signs(self, row: int, labels: IntArray) -> IntArray:
        same, other = (widened(sums, self.product_bound) for sums in self.exact.sums(row, labels))
        far = self.exact.far
        top, bottom = _limits(same, other, (other >= far) | (same == 0), same >= far)
        signs: IntArray = np.sign(top[:, :-1] * bottom[:, -1:] - top[:, -1:] * bottom[:, :-1]).astype(np.int8)
        return signs

    def _filtered_signs(self, row: int, labels: IntArray) -> IntArray:
        table, error = self.coarse
        same, other = table.sums(row, labels)
        zero, infinite, top, bottom = other >= table.far, same >= table.far, roots(same), roots(other)
        low_top, low_bottom = _limits(top - error, bottom + error, zero, infinite)
        high_top, high_bottom = _limits(top + error, np.maximum(bottom - error, 0), zero, infinite)
        above = low_top[:, :-1] * high_bottom[:, -1:] > high_top[:, -1:] * low_bottom[:, :-1]
        below = high_top[:, :-1] * low_bottom[:, -1:] < low_top[:, -1:] * high_bottom[:, :-1]
        signs: IntArray = above.view(np.int8) - below.view(np.int8)
        if undecided := signs.size - int(np.count_nonzero(signs)):
            # A score from scratch costs about what one more row of the exact table does. Pay for the cheaper.
            self.from_scratch += 2 * undecided
            if self.from_scratch >= row - self.exact.size:
                self.from_scratch = 0
                return self._exact_signs(row, labels)
            for line, example in np.argwhere(signs == 0):
                score, own = (self.exact.ratio(which, row, labels[line]) for which in (example, row))
                signs[line, example] = (score > own) - (score < own)
        return signs


def _limits(top: IntArray, bottom: IntArray, zero: IntArray, infinite: IntArray) -> tuple[IntArray, IntArray]:
    """Write 1/0 where a ratio is infinite and then 0/1 where it is zero, so that cross-multiplying orders them too."""
    top[infinite], bottom[infinite] = 1, 0
    top[zero], bottom[zero] = 0, 1
    return top, bottom
