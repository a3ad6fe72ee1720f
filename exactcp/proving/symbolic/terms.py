"""Real terms and conditions for z3, and connectives that serve ordinary numbers and booleans as well.

One claim is thus run twice: on unknowns, to give a formula, and on exact objects, to confirm a counterexample. Whatever
could mean one thing in the first run and another in the second is refused.
"""

import operator
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from fractions import Fraction
from functools import reduce
from numbers import Rational
from typing import Any, NoReturn, TypeAlias

import numpy as np

from exactcp.core.errors import InputError, NumberError
from exactcp.core.text import quoted, show
from exactcp.core.verdict import Verdict

Truth: TypeAlias = Any
"""A `Condition`, a bool or a `Verdict`."""
Real: TypeAlias = Any
"""A `Term`, an int or a Fraction."""

refusals: ContextVar[list[InputError] | None] = ContextVar("refusals", default=None)
"""Where a proof collects them. A claim that catches one goes on down a branch that its unknowns did not choose."""


def refuse(message: str, kind: type[InputError] = InputError) -> NoReturn:
    """Raise an error about a use of unknowns, in a way that a claim cannot hide."""
    error = kind(message)
    if (collected := refusals.get()) is not None:
        collected.append(error)
    raise error


class Symbolic:
    """Something that depends on unknowns, so that Python cannot branch on it."""

    __array_ufunc__ = None  # numpy's numbers then leave each operation to us

    def __bool__(self) -> NoReturn:
        refuse(
            "an unknown has no truth value, so if, and, or, not, in, all, any, max, min and a < b < c cannot use it; "
            "use all_of, any_of, negation, if_then, where, member, maximum and minimum from ec.symbolic"
        )

    def __eq__(self, other: object) -> Any:
        refuse("unknown models cannot be compared as a whole; compare their values")

    def __ne__(self, other: object) -> Any:
        return negation(self == other)


class Condition(Symbolic):
    """A statement about unknowns. Conditions join with `&`, `|` and `==`."""

    def __init__(self, formula: Any) -> None:
        self.formula = formula

    def __and__(self, other: Truth) -> Truth:
        return all_of([self, other])

    def __or__(self, other: Truth) -> Truth:
        return any_of([self, other])

    def __eq__(self, other: Truth) -> Truth:
        other = _truth(other)
        if isinstance(other, Condition):
            return Condition(self.formula == other.formula)
        return self if other else negation(self)

    def __invert__(self) -> NoReturn:
        refuse("~ does not negate Python's own booleans; use ec.symbolic.negation")

    __rand__, __ror__ = __and__, __or__


def _lifted(operation: Callable[[Any, Any], Any], kind: Callable[[Any], Any]) -> Callable[[Any, Real], Any]:
    return lambda term, other: kind(operation(term.formula, _formula(other, term.formula.ctx)))


class Term(Symbolic):
    """A piecewise-linear function of unknowns."""

    def __init__(self, formula: Any) -> None:
        self.formula = formula

    __lt__, __le__ = _lifted(operator.lt, Condition), _lifted(operator.le, Condition)
    __gt__, __ge__ = _lifted(operator.gt, Condition), _lifted(operator.ge, Condition)

    def __eq__(self, other: Real) -> Truth:
        return Condition(self.formula == _formula(other, self.formula.ctx))

    def __add__(self, other: Real) -> "Term":
        return Term(self.formula + _formula(other, self.formula.ctx))

    def __sub__(self, other: Real) -> "Term":
        return Term(self.formula - _formula(other, self.formula.ctx))

    def __rsub__(self, other: Real) -> "Term":
        return Term(_formula(other, self.formula.ctx) - self.formula)

    def __mul__(self, other: Real) -> "Term":
        return Term(self.formula * _formula(_constant(other), self.formula.ctx))

    def __truediv__(self, other: Real) -> "Term":
        return self * (1 / _constant(other))

    def __rtruediv__(self, other: Real) -> Fraction:
        return _constant(self)

    def __neg__(self) -> "Term":
        return Term(-self.formula)

    def __abs__(self) -> Real:
        return maximum([self, -self])

    __radd__, __rmul__, __pow__ = __add__, __mul__, __rtruediv__


def all_of(conditions: Iterable[Truth]) -> Truth:
    """Whether every condition holds."""
    return _joined("And", conditions, deciding=False)


def any_of(conditions: Iterable[Truth]) -> Truth:
    """Whether some condition holds."""
    return _joined("Or", conditions, deciding=True)


def negation(condition: Truth) -> Truth:
    """Whether a condition fails."""
    import z3

    condition = _truth(condition)
    return Condition(z3.Not(condition.formula)) if isinstance(condition, Condition) else not condition


def if_then(premise: Truth, conclusion: Truth) -> Truth:
    """Whether the premise fails or the conclusion holds."""
    return any_of([negation(premise), conclusion])


def where(condition: Truth, then: Real, otherwise: Real) -> Real:
    """The first number where the condition holds, and the second elsewhere."""
    import z3

    condition, then, otherwise = _truth(condition), _real(then), _real(otherwise)
    if not isinstance(condition, Condition):
        return then if condition else otherwise
    context = condition.formula.ctx
    return Term(z3.If(condition.formula, _formula(then, context), _formula(otherwise, context)))


def maximum(values: Iterable[Real]) -> Real:
    """The largest of one or more numbers.

    >>> maximum([Fraction(1, 2), 0])
    Fraction(1, 2)
    """
    return reduce(lambda best, value: where(best >= value, best, value), _several(values))


def minimum(values: Iterable[Real]) -> Real:
    """The smallest of one or more numbers."""
    return reduce(lambda best, value: where(best <= value, best, value), _several(values))


def as_formula(condition: Truth, context: Any) -> Any:
    """A condition as z3 takes it."""
    import z3

    condition = _truth(condition)
    return condition.formula if isinstance(condition, Condition) else z3.BoolVal(condition, context)


def _joined(connective: str, conditions: Iterable[Truth], deciding: bool) -> Truth:
    import z3

    truths = list(map(_truth, conditions))
    if any(truth is deciding for truth in truths):
        return deciding
    formulas = [truth.formula for truth in truths if isinstance(truth, Condition)]
    return Condition(getattr(z3, connective)(formulas)) if formulas else not deciding


def _several(values: Iterable[Real]) -> list[Real]:
    if not (numbers := list(map(_real, values))):
        raise InputError("a maximum or minimum needs at least one number; add a default to the list")
    return numbers


def _truth(value: Truth) -> Condition | bool:
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool | np.bool_ | Verdict):
        return bool(value)
    refuse(f"a condition such as x <= y is needed, not {'a number' if type(value) is Term else quoted(value)}")


def _real(value: Real) -> Term | Fraction:
    if isinstance(value, Term):
        return value
    if isinstance(value, Condition):
        refuse("a condition is not a number; use ec.symbolic.where(condition, 1, 0)", NumberError)
    if not isinstance(value, Rational):  # a float would be rounded when the counterexample is confirmed
        refuse(f"a symbolic claim takes only ints and Fractions, not {quoted(value)}; write a Fraction", NumberError)
    return Fraction(int(value.numerator), int(value.denominator))


def _constant(value: Real) -> Fraction:
    if isinstance(number := _real(value), Term):
        refuse("the claim must be piecewise linear; multiply and divide only by constants")
    return number


def _formula(value: Real, context: Any) -> Any:
    import z3

    return number.formula if isinstance(number := _real(value), Term) else z3.RealVal(show(number), context)
