"""The double description method (Motzkin, Raiffa, Thompson and Thrall, 1953), with the edge graph kept up to date.

A cut makes one new ray on each edge that it crosses, so adjacency has to be decided only inside the new facet.
"""

from collections.abc import Iterator
from math import gcd

import numpy as np
from numpy.typing import NDArray

from exactcp.core.integers import IntArray, magnitude, unit_floats, widened
from exactcp.core.progress import tracked
from exactcp.polyhedra.adjacency import adjacent_pairs, packed
from exactcp.polyhedra.points import require_listable
from exactcp.polyhedra.systems import Vector


def deepest_first(rows: NDArray[np.float64], cone: "Cone") -> Iterator[int]:
    """The rows by their distance from the middle of what is left, so that later cuts shave small corners, or none.

    Floats only choose the order.
    """
    rows = rows / (rows.std(axis=1, keepdims=True) + 1e-30)

    def order() -> Iterator[int]:
        waiting, batch = np.arange(len(rows)), rows.shape[1]
        while len(waiting) and len(sample := cone.rays(about=100)[:, -rows.shape[1] :]):
            points = unit_floats(sample)
            waiting = waiting[
                np.argsort(rows[waiting] @ (points / (abs(points).sum(axis=1, keepdims=True) + 1e-30)).mean(axis=0))
            ]
            yield from waiting[:batch].tolist()
            waiting, batch = waiting[batch:], batch * 3 // 2 + 1

    return tracked(order(), "Cutting by each constraint", len(rows))


class Cone:
    """A pointed cone, held as its extreme rays. It starts from linearly independent rays, and is then cut.

    Arrays have a column for each ray or edge and room to spare. A cut reuses the columns that it frees.
    """

    def __init__(self, rays: IntArray) -> None:
        self._rays = rays.T.copy()
        self._dimension = self._used = self._rows = len(rays)
        self._magnitude = magnitude(self._rays)
        self._incidence = packed(~np.eye(len(rays), dtype=bool))
        self._edges = np.array(np.triu_indices(len(rays), 1))
        self._edge_count = self._edges.shape[1]
        self._free = np.zeros(0, np.intp)

    def rays(self, about: int | None = None) -> IntArray:
        """The extreme rays, a row each: all of them, or about so many."""
        live = self._live()
        return self._rays.T[live[:: len(live) // about + 1] if about else live]

    def cut(self, row: Vector) -> bool:
        """Keep the part of the cone where row·ray ≥ 0, and say whether that removed anything."""
        slack = self._slacks(row)
        slack[self._free] = 1
        touched = slack <= 0
        reached = touched.nonzero()[0]
        outside = slack[reached] < 0
        if not outside.any():
            return False
        removed, tight = reached[outside], reached[~outside]

        # Sort the touched edges: those with one end strictly inside stay, and the others are found again.
        first, second = (touched.take(ends[: self._edge_count]) for ends in self._edges)
        near = (first | second).nonzero()[0]
        ends = self._edges.take(near, axis=1)
        signs = np.sign(slack.take(ends))
        stale = near[np.maximum(signs[0], signs[1]) <= 0]
        crossing = (signs[0] * signs[1] < 0).nonzero()[0]
        leaving, ends = near.take(crossing), ends.take(crossing, axis=1)
        inner, outer = np.where(signs[0].take(crossing) > 0, ends, ends[::-1])

        rays = self._between(inner, outer, slack)
        incidence = self._incidence.take(inner, axis=1) & self._incidence.take(outer, axis=1)
        new = self._store(rays, incidence, removed)
        self._edges[0][leaving], self._edges[1][leaving] = inner, new

        facet = np.concatenate([tight, new])
        on_facet = np.concatenate([self._incidence.take(tight, axis=1), incidence], axis=1)
        self._replace_edges(stale, facet.take(adjacent_pairs(on_facet, self._dimension - 2)))
        word, bit = divmod(self._rows, 64)
        if word == len(self._incidence):
            self._incidence = np.vstack([self._incidence, np.zeros_like(self._incidence[:1])])
        self._incidence[word][facet] |= np.uint64(1 << bit)
        self._rows += 1
        return True

    def _live(self) -> IntArray:
        return np.delete(np.arange(self._used), self._free)

    def _slacks(self, row: Vector) -> IntArray:
        rays = widened(self._rays[:, : self._used], self._magnitude * (sum(map(abs, row)) + 1))
        slack: IntArray = np.zeros(self._used, rays.dtype)
        for coefficient, coordinate in zip(row, rays, strict=True):
            if coefficient:
                slack += coordinate if coefficient == 1 else coordinate * coefficient
        return slack

    def _between(self, inner: IntArray, outer: IntArray, slack: IntArray) -> IntArray:
        """The rays where the cut crosses these edges."""
        slacks = slack.take([inner, outer])
        bound = 2 * (magnitude(slacks) + 1) * self._magnitude
        above, below = widened(slacks, bound)
        rays = widened(self._rays.take(outer, axis=1), bound) * above
        rays -= widened(self._rays.take(inner, axis=1), bound) * below
        rays //= np.array(list(map(gcd, *rays)), object) if rays.dtype == object else np.gcd.reduce(rays, axis=0)
        self._magnitude = max(self._magnitude, magnitude(rays))
        self._rays = widened(self._rays, self._magnitude)
        return widened(rays, self._magnitude)

    def _store(self, rays: IntArray, incidence: IntArray, removed: IntArray) -> IntArray:
        """Put new rays in place of removed ones, and return their numbers."""
        count, free = rays.shape[1], np.concatenate([self._free, removed])
        used = self._used + max(0, count - len(free))
        require_listable(used, len(rays), counted=False)
        new = np.concatenate([free[:count], np.arange(self._used, used)])
        self._free, self._used = free[count:], used
        self._rays, self._incidence = _with_room(self._rays, used), _with_room(self._incidence, used)
        self._rays[:, new], self._incidence[:, new] = rays, incidence
        return new

    def _replace_edges(self, stale: IntArray, fresh: IntArray) -> None:
        before = self._edge_count
        self._edge_count = after = before + fresh.shape[1] - len(stale)
        if after < before:  # the last edges move into the gaps
            moving = np.delete(self._edges[:, after:before], stale[stale >= after] - after, axis=1)
            fresh, stale = np.concatenate([fresh, moving], axis=1), stale[stale < after]
        self._edges = _with_room(self._edges, after)
        for ends, new in zip(self._edges, fresh, strict=True):
            ends[stale], ends[before:after] = new[: len(stale)], new[len(stale) :]


def _with_room(array: IntArray, columns: int) -> IntArray:
    if columns <= array.shape[1]:
        return array
    larger = np.zeros((len(array), columns * 3 // 2), array.dtype)
    larger[:, : array.shape[1]] = array
    return larger
