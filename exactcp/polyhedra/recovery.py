"""Vertices from linear programs alone: HiGHS proposes each optimum through cvxpy, and the exact simplex has the say."""

import warnings
from collections.abc import Sequence

import numpy as np

from exactcp.core.integers import IntArray, integer_array, product, unit_floats
from exactcp.core.progress import Progress
from exactcp.polyhedra.double_description import Cone
from exactcp.polyhedra.simplex import Solution, minimise
from exactcp.polyhedra.span import Span
from exactcp.polyhedra.systems import System, Vector


def recover_vertices(system: System) -> IntArray:
    """Grow the hull of the optima until a linear program confirms each of its equations and facets.

    The hull lies inside the polytope, because the optima do. Once every inequality of the hull holds on the whole
    polytope the two are equal, so no vertex is missing. This is the convex hull method of Lassez and Lassez (1992).
    """
    solver = FloatSolver(system)

    def below(form: Vector) -> Vector | None:
        """A vertex where the form is negative, if there is one."""
        best = minimise(system, form, solver.propose(form))
        return best.point if isinstance(best, Solution) and best.value < 0 else None

    span = Span(system.size, lambda form: below([-entry for entry in form]) or below(form))
    vertices = list(span.points)
    if len(vertices) > 1:
        cone, confirmed = Cone(integer_array(span.sides)), set[tuple[int, ...]]()
        with Progress("Recovering vertices", None) as progress:
            while open_forms := [form for form in map(tuple, cone.rays().tolist()) if form not in confirmed]:
                forms = integer_array(open_forms)
                while len(forms):
                    form, forms = forms[0].tolist(), forms[1:]
                    if (vertex := below(form)) is None:
                        confirmed.add(tuple(form))
                    else:
                        vertices.append(vertex)
                        cone.cut(vertex)
                        forms = forms[product(forms, integer_array(vertex)) >= 0]
                        progress.advance()
    return integer_array(vertices).reshape(-1, system.size)


class FloatSolver:
    """The system as a cvxpy problem in floats. It only ever guesses which rows are tight."""

    def __init__(self, system: System) -> None:
        import cvxpy

        point = cvxpy.Variable(system.size, nonneg=True)
        self._objective = cvxpy.Parameter(system.size)
        self._rows = [unit_floats(system.homogeneous()) @ point >= 0] if system.count else []
        self._problem = cvxpy.Problem(cvxpy.Minimize(self._objective @ point), [*self._rows, cvxpy.sum(point) == 1])

    def propose(self, objective: Vector) -> Sequence[int]:
        """The rows that have a positive multiplier at HiGHS's optimum, or none if it fails."""
        import cvxpy

        self._objective.value = unit_floats(integer_array([objective]))[0]
        try:
            with warnings.catch_warnings(action="ignore"):
                self._problem.solve(solver=cvxpy.HIGHS)
        except (cvxpy.SolverError, ValueError):
            return ()
        if not self._rows or self._rows[0].dual_value is None:
            return ()
        rows: list[int] = np.flatnonzero(self._rows[0].dual_value > 0).tolist()
        return rows
