"""Convex hulls of points: membership, extreme points and facets."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactcp.core.integers import (
    IntArray,
    integer_array,
    magnitude,
    normalised,
    primitive,
    product,
    unit_floats,
    widened,
)
from exactcp.core.progress import tracked
from exactcp.polyhedra.double_description import Cone
from exactcp.polyhedra.simplex import Solution, minimise
from exactcp.polyhedra.span import Span, dot
from exactcp.polyhedra.systems import MatrixSystem, Vector

_FEW_COORDINATES = 8


@dataclass(frozen=True)
class Location:
    """Either `weights` by row that mix some points into a target, or a `form` that is higher on all of them."""

    weights: dict[int, Fraction] | None = None
    form: Vector | None = None


def locate(points: IntArray, target: Vector) -> Location:
    """Is the target in the hull of the points? One linear program, in as many variables as there are coordinates.

    It maximises e subject to g·(p - target) ≥ e for each point p, with (g, e) in the simplex. Adding a constant to
    g changes nothing, so g ≥ 0 loses no form. If the maximum is 0, the multipliers are the weights.
    """
    if not len(points):
        return Location(form=[0] * len(target))
    bound = (magnitude(points) + 1) * sum(target) * (len(target) + 1)
    points = widened(points, bound)
    totals = points.sum(axis=1, keepdims=True)
    gaps = points * sum(target) - totals * np.array(target, points.dtype)
    rows = np.hstack([gaps, -totals * sum(target)])
    best = minimise(MatrixSystem(len(target) + 1, rows), [*[0] * len(target), -1])
    assert isinstance(best, Solution)  # a constant g with e = 0 is feasible
    if best.value:
        return Location(form=best.point[:-1])
    weights = {row: multiplier * int(totals[row, 0]) for row, multiplier in best.multipliers.items()}
    total = sum(weights.values())
    return Location(weights={row: weight / total for row, weight in weights.items()})


def extreme_rows(points: IntArray) -> list[int]:
    """The rows that are extreme points of the hull, in order. Of equal points, the first counts.

    Each point is tested against the extreme points found so far, and a form that separates it leads to another one
    (Clarkson, 1994). So the programs stay as small as the answer.
    """
    rows = {primitive(point): row for row, point in reversed(list(enumerate(points.tolist())))}
    distinct, numbers = integer_array(list(rows)), list(rows.values())
    totals = [sum(point) for point in rows]
    extreme: dict[int, None] = {}
    rough = unit_floats(distinct)
    rough /= rough.sum(axis=1, keepdims=True)
    inward = ((rough.mean(axis=0) - rough) * 2**20).astype(np.int64).tolist()
    for place, point in enumerate(tracked(rows, "Testing each point", len(rows))):
        if len(point) > _FEW_COORDINATES:  # a point is then often the farthest in its own direction
            extreme[lowest_row(distinct, totals, inward[place])] = None
        while place not in extreme and (form := locate(distinct[list(extreme)], point).form) is not None:
            extreme[lowest_row(distinct, totals, form)] = None
    return sorted(numbers[place] for place in extreme)


def lowest_row(points: IntArray, totals: Sequence[int], form: Vector) -> int:
    """The row that minimises a form. Ties go to the lexicographically least point, which is an extreme one."""
    values = product(points, integer_array(form)).tolist()
    tied = [0]
    for row in range(1, len(values)):
        gap = values[row] * totals[tied[0]] - values[tied[0]] * totals[row]
        if gap < 0:
            tied = [row]
        elif not gap:
            tied.append(row)
    if len(tied) == 1:
        return tied[0]
    return min(tied, key=lambda row: normalised(points[row].tolist()))


def span_of(points: IntArray) -> Span:
    """The span of the rows of an array."""

    def off(form: Vector) -> Vector | None:
        rows = np.flatnonzero(product(points, integer_array(form)))
        return points[rows[0]].tolist() if len(rows) else None

    return Span(points.shape[1], off)


def hull_facets(points: IntArray, span: Span) -> list[Vector]:
    """Forms that are zero on a facet and positive inside: the extreme rays of the dual cone."""
    if len(span.points) < 2:
        return []
    cone = Cone(integer_array(span.sides))
    for point in tracked(sorted(points.tolist(), key=normalised), "Adding each point to the hull", len(points)):
        cone.cut(point)
    forms: list[Vector] = cone.rays().tolist()
    return forms


def polytope_vertices(rows: Sequence[Vector]) -> list[tuple[Fraction, ...]]:
    """The vertices of a bounded {x : b + a·x ≥ 0}, anywhere in space, from integer rows (b, *a).

    >>> sorted(polytope_vertices([(1, 2), (3, -1)]))
    [(Fraction(-1, 2),), (Fraction(3, 1),)]
    """
    every = [[1, *[0] * (len(rows[0]) - 1)], *rows]
    span = Span(len(rows[0]), lambda form: next((row for row in every if dot(row, form)), None))
    cone = Cone(integer_array(span.sides))
    for row in tracked(every, "Cutting by each constraint", len(every)):
        cone.cut(row)
    return [tuple(Fraction(entry, weight) for entry in point) for weight, *point in cone.rays().tolist()]
