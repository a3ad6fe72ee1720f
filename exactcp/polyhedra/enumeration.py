"""The vertices of a system and the facets of a hull, each by the method that suits the length of its numbers."""

import numpy as np

from exactcp.core.integers import IntArray, integer_array, normalised, primitive, unit_floats
from exactcp.core.progress import tracked
from exactcp.polyhedra.cofactors import cofactor_bits, cofactors
from exactcp.polyhedra.double_description import Cone, deepest_first
from exactcp.polyhedra.points import require_listable
from exactcp.polyhedra.proposal import confirmed_rays, proposed_bases
from exactcp.polyhedra.span import Span
from exactcp.polyhedra.systems import System, Vector

_FEW_COORDINATES, _SHORT_BITS = 5, 45


def enumerate_vertices(system: System) -> IntArray:
    """The vertices of a system, a row each.

    >>> from exactcp.polyhedra.systems import MatrixSystem
    >>> sorted(enumerate_vertices(MatrixSystem(2, [[1, 0]], [1], scale=3)).tolist())
    [[1, 2], [3, 0]]
    """
    size, rows = system.size, system.homogeneous()
    require_listable(size, size, counted=False)
    # A ray is (weight, *point). The weight is small, which keeps determinants short and common divisors quick.
    corners, total = np.eye(size + 1, dtype=np.int64)[1:], integer_array([-system.scale, *[1] * size])
    weighted = np.vstack([corners, np.column_stack([-system.bounds, system.matrix()]), total])
    every = np.vstack([corners[:, 1:], rows])
    if _is_long(weighted, size) and (bases := proposed_bases(every[:size], every)) is not None:
        rays = cofactors(weighted, np.insert(bases, 0, len(every), axis=1))
        if rays is not None and (vertices := confirmed_rays(every, bases, rays[:, 1:])) is not None:
            return vertices
    cone = Cone(integer_array([[1, *(system.scale * (i == j) for j in range(size))] for i in range(size)]))
    for index in deepest_first(unit_floats(rows), cone):
        cone.cut(weighted[size + index].tolist())
    return cone.rays()[:, 1:]


def hull_facets(points: IntArray, span: Span) -> list[Vector]:
    """Forms that are zero on a facet and positive inside: the extreme rays of the dual cone."""
    if len(span.points) < 2:
        return []
    sides, every = integer_array(span.sides), integer_array([*span.points, *points.tolist()])
    if not span.equations and _is_long(every, len(sides)) and (bases := proposed_bases(sides, every)) is not None:
        rays = cofactors(every, bases)
        if rays is not None and (confirmed := confirmed_rays(every, bases, rays)) is not None:
            return list(map(primitive, confirmed.tolist()))
    cone = Cone(sides)
    for point in tracked(sorted(points.tolist(), key=normalised), "Adding each point to the hull", len(points)):
        cone.cut(point)
    forms: list[Vector] = cone.rays().tolist()
    return forms


def _is_long(rows: IntArray, size: int) -> bool:
    """Whether the exact method would have much to do outside int64, judging by the last rows."""
    last = rows[1 - rows.shape[1] :]
    return size > _FEW_COORDINATES and int(cofactor_bits(last, np.arange(len(last))[None])[0]) > _SHORT_BITS
