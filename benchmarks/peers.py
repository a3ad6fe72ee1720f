"""The C libraries, each given the rows a·x ≥ b on {x ≥ 0, Σx = total} in its own exact form, on one core.

A peer returns its own objects. Turning them into Python numbers, to compare answers, is not timed.
"""

import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import cdd
import cdd.gmp
import ppl
import PyNormaliz

from exactcp.core.integers import over_common_denominator, primitive


@dataclass(frozen=True)
class Problem:
    """Rows (a, b). The variables are scaled to sum to `total`, which keeps the rows small."""

    size: int
    total: int
    rows: list[tuple[list[int], int]]

    @classmethod
    def of_table(cls, table: list[int], total: int) -> "Problem":
        size = len(table).bit_length() - 1
        masks = (mask for mask in range(1, len(table) - 1) if table[mask])
        return cls(size, total, [([mask >> bit & 1 for bit in range(size)], table[mask]) for mask in masks])

    @classmethod
    def of_contour(cls, caps: list[int], total: int) -> "Problem":
        """Only the nested rows, which are all that is needed."""
        return cls(len(caps), total, [([-(cap <= top) for cap in caps], -top) for top in sorted(set(caps))[:-1]])

    def inequalities(self) -> Iterator[list[int]]:
        """Rows (c, *a) with c + a·x ≥ 0."""
        yield from ([0, *(int(i == j) for j in range(self.size))] for i in range(self.size))
        yield from ([-bound, *row] for row, bound in self.rows)

    def equation(self) -> list[int]:
        return [-self.total, *[1] * self.size]


def fingerprint(points: Iterable[Iterable[Any]]) -> tuple[int, int]:
    """The number of points and a hash of their set, however each is scaled."""
    exact = ([Fraction(int(entry.numerator), int(entry.denominator)) for entry in point] for point in points)
    listed = [primitive(over_common_denominator(point)[0]) for point in exact]
    return len(listed), hash(frozenset(listed))


def _cdd_matrix(problem: Problem, **options: Any) -> Any:
    rows = [problem.equation(), *problem.inequalities()]
    return cdd.gmp.matrix_from_array(rows, lin_set={0}, rep_type=cdd.RepType.INEQUALITY, **options)


def _ppl_rows(problem: Problem) -> Any:
    rows = ppl.Constraint_System(ppl.Linear_Expression([1] * problem.size, -problem.total) == 0)
    for constant, *row in problem.inequalities():
        rows.insert(ppl.Linear_Expression(row, constant) >= 0)
    return rows


def _normaliz_cone(problem: Problem) -> Any:
    """The cone over the polytope, with one more coordinate for the constant."""
    PyNormaliz.NmzSetNumberOfNormalizThreads(1)
    return PyNormaliz.Cone(inequalities=list(problem.inequalities()), equations=[problem.equation()])


def _normaliz_graded(problem: Problem) -> Any:
    """The same cone in the point's own coordinates, which is sometimes faster."""
    PyNormaliz.NmzSetNumberOfNormalizThreads(1)
    rows = [[entry * problem.total + constant for entry in row] for constant, *row in problem.inequalities()]
    return PyNormaliz.Cone(inequalities=rows, grading=[[1] * problem.size])


def _normaliz_volume(cone: Any) -> Any:
    """By triangulation, which is slower than its default. The default sometimes gives a share above 1."""
    PyNormaliz.NmzCompute(cone, ["Volume", "NoDescent", "NoSignedDec"])
    return PyNormaliz.NmzResult(cone, "Volume")


def _lrs(problem: Problem, options: str = "") -> list[str]:
    rows = [problem.equation(), *problem.inequalities()]
    body = "\n".join(" ".join(map(str, row)) for row in rows)
    text = f"p\nH-representation\nlinearity 1 1\nbegin\n{len(rows)} {problem.size + 1} rational\n{body}\nend\n{options}"
    return subprocess.run(["lrs"], input=text, capture_output=True, text=True, check=True).stdout.splitlines()


def _lrs_points(lines: list[str]) -> Iterator[Iterable[Fraction]]:
    start = max(at for at, line in enumerate(lines) if line == "begin")  # it starts again when its integers overflow
    return (map(Fraction, line.split()[1:]) for line in lines[start:] if line.startswith(" 1 "))


def cdd_minima(problem: Problem, objectives: Iterable[list[int]]) -> list[Fraction]:
    matrix, values = _cdd_matrix(problem, obj_type=cdd.LPObjType.MIN), []
    for objective in objectives:
        matrix.obj_func = [0, *objective]
        program = cdd.gmp.linprog_from_matrix(matrix)
        cdd.gmp.linprog_solve(program)
        values.append(program.obj_value / problem.total)
    return values


def ppl_minima(problem: Problem, objectives: Iterable[list[int]]) -> list[Fraction]:
    """Each program starts from the last one's basis."""
    program, values = ppl.MIP_Problem(problem.size, _ppl_rows(problem), 0, "minimization"), []
    for objective in objectives:
        program.set_objective_function(ppl.Linear_Expression(objective, 0))
        value = program.optimal_value()
        values.append(Fraction(int(value.numerator), int(value.denominator) * problem.total))
    return values


def lrs_minima(problem: Problem, objectives: Iterable[list[int]]) -> list[Fraction]:
    outputs = (_lrs(problem, f"minimize 0 {' '.join(map(str, objective))}\nlponly\n") for objective in objectives)
    lines = ([line for line in output if line.startswith("*Obj=")][-1] for output in outputs)
    return [Fraction(line.removeprefix("*Obj=").split()[0]) / problem.total for line in lines]


Peer = tuple[Callable[[Problem], Any], Callable[[Any], Any]]
"""What is timed, and what turns its result into an answer."""

VERTICES: dict[str, Peer] = {
    "cddlib": (
        lambda problem: cdd.gmp.polyhedron_from_matrix(_cdd_matrix(problem)),
        lambda found: fingerprint(row[1:] for row in cdd.gmp.copy_generators(found).array),
    ),
    "PPL": (
        lambda problem: ppl.C_Polyhedron(_ppl_rows(problem)).minimized_generators(),
        lambda found: fingerprint(point.coefficients() for point in found),
    ),
    "Normaliz": (
        lambda problem: _normaliz_cone(problem).ExtremeRays(),
        lambda found: fingerprint(ray[1:] for ray in found),
    ),
    "Normaliz, graded": (lambda problem: _normaliz_graded(problem).ExtremeRays(), fingerprint),
    "lrs": (_lrs, lambda lines: fingerprint(_lrs_points(lines))),
}
MINIMA = {"cddlib": cdd_minima, "PPL": ppl_minima, "lrs": lrs_minima}
VOLUME: dict[str, Peer] = {
    "Normaliz": (
        lambda problem: PyNormaliz.NmzResult(_normaliz_graded(problem).cone, "Volume"),
        lambda found: Fraction(*found),
    ),
    "Normaliz, triangulating": (
        lambda problem: _normaliz_volume(_normaliz_graded(problem).cone),
        lambda found: Fraction(*found),
    ),
}
FACETS: dict[str, Peer] = {
    "cddlib": (
        lambda problem: (matrix := _cdd_matrix(problem), cdd.gmp.matrix_canonicalize(matrix))[0],
        lambda matrix: len(matrix.array) - len(matrix.lin_set),
    ),
    "PPL": (
        lambda problem: ppl.C_Polyhedron(_ppl_rows(problem)).minimized_constraints(),
        lambda rows: sum(row.is_inequality() for row in rows),
    ),
    "Normaliz": (lambda problem: _normaliz_cone(problem).SupportHyperplanes(), len),
}


def _normaliz_hull(points: list[list[int]]) -> Any:
    PyNormaliz.NmzSetNumberOfNormalizThreads(1)
    return PyNormaliz.Cone(cone=points, grading=[[1] * len(points[0])])


def _cdd_extreme(points: list[list[int]]) -> list[list[int]]:
    rays = cdd.gmp.matrix_from_array([[0, *point] for point in points], rep_type=cdd.RepType.GENERATOR)
    inner = cdd.gmp.redundant_rows(rays)
    return [point for row, point in enumerate(points) if row not in inner]


def _ppl_hull(points: list[list[int]]) -> Any:
    generators = ppl.Generator_System()
    for point in points:
        generators.insert(ppl.point(ppl.Linear_Expression(point, 0)))
    return ppl.C_Polyhedron(generators)


HULL: dict[str, dict[str, tuple[Callable[[list[list[int]]], Any], Callable[[Any], Any]]]] = {
    "vertices": {
        "Normaliz": (lambda points: _normaliz_hull(points).ExtremeRays(), fingerprint),
        "PPL": (lambda points: _ppl_hull(points).minimized_generators(), VERTICES["PPL"][1]),
        "cddlib": (_cdd_extreme, fingerprint),
    },
    "facets": {
        "Normaliz": (lambda points: _normaliz_hull(points).SupportHyperplanes(), len),
        "PPL": (lambda points: _ppl_hull(points).minimized_constraints(), FACETS["PPL"][1]),
    },
    "volume": {
        "Normaliz": (lambda points: PyNormaliz.NmzResult(_normaliz_hull(points).cone, "Volume"), VOLUME["Normaliz"][1])
    },
}
