"""Inclusion and intersection of credal sets, whose labels may stand in different orders."""

import numpy as np

from exactcp.capacities.capacity import Capacity, LowerProbability, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.core.integers import widened
from exactcp.core.labels import LabelSpace, Point
from exactcp.core.model import Model
from exactcp.credal.assessment import Assessment
from exactcp.credal.hull import Hull
from exactcp.credal.statements import ContourStatement, Statement, TableStatement, statement_of


def escaping_point(inner: Statement, outer: Statement) -> Point | None:
    """A point of the first credal set that is not in the second, or None."""
    outer = aligned(outer, inner.space)
    return None if inner.fastest.farkas is not None else inner.fastest.escape(outer.fastest)


def intersection(first: Statement, second: Statement) -> Model:
    """A model with the bounds of both, on the labels of the first."""
    second = aligned(second, first.space)
    kinds = {type(first), type(second)}
    if TableStatement in kinds and kinds <= {TableStatement, ContourStatement}:
        lowers = [as_capacity(statement.model).as_lower() for statement in (first, second)]
        common = lowers[0].denominator * lowers[1].denominator
        one, other = (widened(lower.numerators, common) * (common // lower.denominator) for lower in lowers)
        return LowerProbability.unchecked(first.space, np.maximum(one, other), common)
    return Assessment(first.space, dict.fromkeys([*first.bounds(), *second.bounds()]))


def aligned(statement: Statement, space: LabelSpace) -> Statement:
    """The same statement, with its labels in another order."""
    model, order = statement.model, space.positions_in(statement.space)
    if order == sorted(order):
        return statement
    if isinstance(statement, ContourStatement):
        return statement_of(Contour.unchecked(space, [statement.contour.ordered_values[at] for at in order]))
    if isinstance(model, Capacity):
        return statement_of(type(model).unchecked(space, model.numerators_for(space), model.denominator))
    if isinstance(model, Hull):
        return statement_of(Hull(space, [[point[at] for at in order] for point in model.points]))
    return statement_of(Assessment(space, statement.bounds()))
