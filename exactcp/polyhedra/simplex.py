"""The exact simplex method: minimise c·x over the points of the standard simplex that meet a system.

It is the dual method on a square basis, so the rows are only ever priced and there may be millions of them. Pivots are
fraction-free (Edmonds, 1967). Ties are broken lexicographically (Dantzig, Orden and Wolfe, 1955): each pivot strictly
raises the vector (c·x, x₁, x₂, ...), so no basis comes back and the method cannot cycle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import mul

from exactcp.core.integers import primitive
from exactcp.polyhedra.systems import SubsetSystem, System, Vector


@dataclass(frozen=True)
class Solution:
    """An optimal vertex, its value, and multipliers y ≥ 0 by row.

    On the whole simplex c·x - value ≥ Σ yᵢ (aᵢ·x - bᵢ / scale), which proves that no feasible point does better.
    """

    point: tuple[int, ...]
    value: Fraction
    multipliers: dict[int, Fraction]


@dataclass(frozen=True)
class Infeasible:
    """A Farkas proof: multipliers y ≥ 0 by row with Σ yᵢ (aᵢ·x - bᵢ / scale) < 0 on the whole simplex."""

    multipliers: dict[int, Fraction]


def minimise(system: System, objective: Vector, proposal: Sequence[int] = ()) -> Solution | Infeasible:
    """Solve the program. Rows in `proposal` enter first, so a right guess at the tight rows needs one pricing.

    >>> from exactcp.polyhedra.systems import MatrixSystem
    >>> minimise(MatrixSystem(2, [[1, 0]], [1], scale=3), [1, 0])
    Solution(point=(1, 2), value=Fraction(1, 3), multipliers={0: Fraction(1, 1)})
    """
    basis = Basis(system, objective)
    return basis.restore([(index, *system.row(index)) for index in proposal]) or basis.solution()


class Basis:
    """size - 1 tight rows, the point where they meet, and the direction that leaves each of them.

    `point` and each of `edges` are `weight` times the true vectors, where `weight` is the determinant, and each
    starts with its objective value. Row ~i stands for xᵢ ≥ 0. Every edge is lexicographically positive.
    """

    def __init__(self, system: System, objective: Vector) -> None:
        size = system.size
        order = sorted(range(size), key=objective.__getitem__, reverse=True)
        *others, best = order
        self.system, self.weight, point = system, 1, [0] * size
        if isinstance(system, SubsetSystem):  # the objective's level sets are a much closer start than a corner
            self.rows, towards = list(accumulate(1 << at for at in others)), order[1:]
            for at, (low, high) in zip(others, pairwise([0, *system.bounds[self.rows].tolist()]), strict=False):
                point[at] = high - low
        else:
            self.rows, towards = [~at for at in others], [best] * len(others)
        point[best] = system.scale - sum(point)
        self.point, self.edges = [sum(map(mul, objective, point)), *point], []
        for rising, falling in zip(others, towards, strict=True):
            self.edges.append(edge := [objective[rising] - objective[falling], *[0] * size])
            edge[rising + 1], edge[falling + 1] = 1, -1

    def restore(self, first: Sequence[tuple[int, list[int], int]] = ()) -> Infeasible | None:
        """Pivot until the point meets the system and the rows (index, a, b) of `first`, or prove that none can."""
        system = self.system
        while True:
            point = self.point[1:]
            if (slack := min(point)) < 0:
                index = ~point.index(slack)
                rates = [edge[~index + 1] for edge in self.edges]
            else:
                for index, row, bound in first:  # noqa: B007
                    if (slack := sum(map(mul, row, point)) - bound * self.weight) < 0:
                        break
                else:
                    if (violated := system.violated(point, self.weight)) is None:
                        return None
                    index, (row, bound) = violated, system.row(violated)
                    slack = sum(map(mul, row, point)) - bound * self.weight
                padded = [0, *row]
                rates = [sum(map(mul, padded, edge)) for edge in self.edges]
            leaving = self._leaving(rates)
            if leaving is None:
                stakes = [(index, self.weight), *zip(self.rows, (-rate for rate in rates), strict=True)]
                return Infeasible({row: Fraction(stake) for row, stake in stakes if row >= 0 and stake})
            self._pivot(leaving, rates, slack)
            self.rows[leaving] = index

    def solution(self) -> Solution:
        """The optimum, once `restore` has found a feasible point."""
        costs = zip(self.rows, self.edges, strict=True)
        multipliers = {row: Fraction(edge[0], self.weight) for row, edge in costs if row >= 0 and edge[0]}
        value = Fraction(self.point[0], self.weight * self.system.scale)
        return Solution(primitive(self.point[1:]), value, multipliers)

    def _leaving(self, rates: list[int]) -> int | None:
        """Among the edges that lessen the violation, the one whose edge / rate is lexicographically least."""
        best, best_edge, best_rate = None, self.point, 0
        for place, rate in enumerate(rates):
            if rate > 0:
                edge, gap = self.edges[place], -1
                if best is not None:
                    for mine, theirs in zip(edge, best_edge, strict=False):
                        if gap := mine * best_rate - theirs * rate:
                            break
                if gap < 0:
                    best, best_edge, best_rate = place, edge, rate
        return best

    def _pivot(self, leaving: int, rates: list[int], slack: int) -> None:
        along, new, old = self.edges[leaving], rates[leaving], self.weight

        def moved(vector: list[int], rate: int) -> list[int]:
            if not rate:
                return vector if new == old else [entry * new // old for entry in vector]
            return [(entry * new - step * rate) // old for entry, step in zip(vector, along, strict=False)]

        self.point = moved(self.point, slack)
        self.edges = [
            edge if edge is along else moved(edge, rate) for edge, rate in zip(self.edges, rates, strict=True)
        ]
        self.weight = new
