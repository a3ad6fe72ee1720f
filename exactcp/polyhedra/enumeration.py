"""The vertices of a system, by the method that suits the length of its numbers."""

import numpy as np

from exactcp.core.integers import IntArray, integer_array, unit_floats
from exactcp.polyhedra.cofactors import cofactors
from exactcp.polyhedra.double_description import Cone, deepest_first
from exactcp.polyhedra.points import require_listable
from exactcp.polyhedra.proposal import confirmed_rays, is_long, proposed_bases
from exactcp.polyhedra.systems import System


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
    if is_long(weighted, size) and (bases := proposed_bases(every[:size], every)) is not None:
        rays = cofactors(weighted, np.insert(bases, 0, len(every), axis=1))
        if rays is not None and (confirmed := confirmed_rays(every, bases, rays[:, 1:])) is not None:
            return confirmed.rays
    cone = Cone(integer_array([[1, *(system.scale * (i == j) for j in range(size))] for i in range(size)]))
    for index in deepest_first(unit_floats(rows), cone):
        cone.cut(weighted[size + index].tolist())
    return cone.rays()[:, 1:]
