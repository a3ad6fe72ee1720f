"""Certificates for optima, vertex lists, membership and inclusion. They are made only when asked for."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from exactcp.core.certificate import Certificate
from exactcp.core.integers import over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.limits import ENTRIES, require_within
from exactcp.credal.conditioning import called_off
from exactcp.credal.statements import HullStatement, Statement
from exactcp.polyhedra.hull import locate
from exactcp.polyhedra.polytope import Minimum, indicator


def floor_evidence(statement: Statement, gamble: Point) -> dict[str, Any]:
    """What proves the least expectation of a gamble. A hull needs nothing, since its points can be tried."""
    if isinstance(statement, HullStatement):
        return {}
    return {"stakes": statement.numbered(statement.stakes(statement.stated.multipliers(gamble)))}


def place_evidence(statement: Statement, point: Point, without_itself: bool = False) -> dict[str, Any]:
    """What proves that a point is in a hull, or outside it. Other models need nothing: their rows can be tried."""
    if not isinstance(statement, HullStatement):
        return {}
    rows = np.flatnonzero([not without_itself or other != point for other in statement.hull.points])
    found = locate(statement.stated.points[rows], over_common_denominator(point)[0])
    if found.weights is None:
        return {"gamble": list(map(Fraction, found.form or ()))}
    return {"weights": [[int(rows[row]), weight] for row, weight in found.weights.items()]}


def empty_evidence(statement: Statement) -> dict[str, Any]:
    """What proves that the credal set is empty."""
    return {"stakes": statement.numbered(statement.stakes(statement.stated.farkas or {}))}


def peak_evidence(statement: Statement) -> dict[str, Any]:
    """For each label, a point of the non-empty credal set that gives it the most."""
    size = len(statement.space)
    require_within(size * size, ENTRIES, "numbers in a certificate", "the verdict stands without one")
    forms = (tuple(-entry for entry in indicator(size, [at])) for at in range(size))
    return {"points": [best.point for best in map(statement.fastest.minimum, forms) if best]}


def certify_optimum(
    statement: Statement, sign: int, gamble: Point, given: Sequence[int] | None, best: Minimum
) -> Certificate:
    """`best` minimises `sign` times the gamble."""
    signed = tuple(sign * value for value in gamble)
    gain = called_off(signed, best.value, range(len(gamble)) if given is None else given)
    claim = {
        "kind": "minimum" if sign > 0 else "maximum",
        "gamble": gamble,
        "given": given and sorted(given),
        "value": sign * best.value,
    }
    evidence = {"point": best.point, **place_evidence(statement, best.point), **floor_evidence(statement, gain)}
    return Certificate.of(statement.model, claim, evidence)


def certify_vertices(statement: Statement, vertices: list[Point]) -> Certificate:
    """For inequalities, the checker walks the edges itself. For a hull, each of its points is placed."""
    evidence = {} if vertices else empty_evidence(statement)
    if isinstance(statement, HullStatement):
        evidence = {"places": [place_evidence(statement, point, True) for point in statement.hull.points]}
    return Certificate.of(statement.model, {"kind": "vertices", "points": vertices}, evidence)
