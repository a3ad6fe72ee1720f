"""Many linear programs on one system, where each optimal vertex settles several of them."""

from collections.abc import Iterator
from math import lcm

import numpy as np

from exactcp.core import subsets
from exactcp.core.integers import IntArray, dtype_for, primitive
from exactcp.core.progress import Progress
from exactcp.polyhedra.simplex import Basis
from exactcp.polyhedra.systems import SubsetSystem, System, Vector, point_sums


def tight_vertices(system: System) -> Iterator[Vector | int]:
    """Vertices of a feasible system until each row is tight at one. A row that is tight nowhere comes as its index."""
    for index, basis, _ in _sweep(system):
        yield index if basis is None else primitive(basis.point[1:])


def least_subset_sums(system: System) -> tuple[IntArray, int]:
    """The minimum of the sum over each subset, on a feasible system, as numerators with their denominator."""
    waiting = np.ones(1 << system.size, bool)
    found: list[tuple[IntArray, IntArray, int]] = []
    if isinstance(system, SubsetSystem):
        for _, basis, tight in _sweep(system):
            if basis is not None:
                waiting[tight] = False
        masks = np.flatnonzero(~waiting)
        found.append((masks, system.bounds[masks], system.scale))
    with Progress("A linear program for each event", len(waiting)) as progress:
        while waiting[mask := int(waiting.argmax())]:
            basis = Basis(system, [mask >> bit & 1 for bit in range(system.size)])
            basis.restore()
            masks = np.flatnonzero(waiting)
            for edge in basis.edges:  # the vertex is optimal for each subset whose sum falls along no edge
                masks = masks[point_sums(np.array(edge[1:], dtype_for(sum(map(abs, edge)))), masks) >= 0]
            point = primitive(basis.point[1:])
            found.append((masks, point_sums(np.array(point, dtype_for(sum(point))), masks), sum(point)))
            waiting[masks] = False
            progress.advance(len(masks))
    denominator = lcm(*{total for _, _, total in found})
    table: IntArray = np.zeros(len(waiting), dtype_for(denominator))
    for masks, sums, total in found:
        table[masks] = sums.astype(table.dtype) * (denominator // total)
    return table, denominator


def _sweep(system: System) -> Iterator[tuple[int, Basis | None, IntArray]]:
    """For each row not yet seen tight: a basis at which it is (or None), with all the rows that are tight there.

    The row is forced to be tight, which leaves the objective free to pull other waiting rows tight too.
    """
    waiting = np.ones(system.count, bool)
    order = np.arange(system.count)
    if isinstance(system, SubsetSystem):  # a vertex can be tight on few subsets of middle size, so start with them
        order = np.argsort(abs(2 * subsets.sizes(system.size).astype(np.int8) - system.size), kind="stable")
    with Progress("Reaching each bound", system.count) as progress:
        while len(order := order[waiting[order]]):
            index = int(order[0])
            row, bound = system.row(index)
            objective = row
            if isinstance(system, SubsetSystem):
                near = order[np.argsort(np.bitwise_count(order ^ index), kind="stable")[: 2 * system.size]]
                objective = (near[:, None] >> np.arange(system.size) & 1).sum(axis=0).tolist()
            basis = Basis(system, objective)
            reached = basis.restore([(system.count, [-entry for entry in row], -bound)]) is None
            tight = np.flatnonzero(system.price(basis.point[1:], basis.weight) == 0) if reached else order[:1]
            progress.advance(int(waiting[tight].sum()))
            waiting[tight] = False
            yield index, basis if reached else None, tight
