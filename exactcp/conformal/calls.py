"""Calling users' functions, and reading what they return."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from exactcp.core.errors import InputError, NumberError, ScoreError
from exactcp.core.numbers import measured
from exactcp.core.text import quoted

Extended: TypeAlias = int | Fraction | float
"""An exact number, or `math.inf` or `-math.inf`. No other float."""


def require_callable(function: object, what: str) -> None:
    """Refuse anything but a function. `what` gives its name and signature."""
    if not callable(function):
        raise InputError(f"expected a function {what}, not {quoted(function)}")


def ask(function: Callable[..., Any], what: str, *arguments: Any) -> Any:
    """Call a user's function. If it raises, refuse with the input that made it."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        raise failure(error, what, ", ".join(map(quoted, arguments))) from error


def failure(error: BaseException, what: str, arguments: str) -> ScoreError:
    """The refusal for an exception in a user's function."""
    return ScoreError(f"{what} failed on ({arguments}) with {type(error).__name__}: {' '.join(str(error).split())}")


def truth(value: Any, what: str) -> bool:
    """Read a yes or no. None, a set or a p-value would pass for one in an `if`, so they are refused."""
    if isinstance(value, Integral | np.bool_) and value in (0, 1):
        return bool(value)
    if type(value).__name__ in ("BooleanTrue", "BooleanFalse"):  # sympy's
        return bool(value)
    raise ScoreError(f"{what} must return True or False, not {quoted(value)}")


def is_float(value: Any) -> bool:
    """Whether a value is a binary float of Python's, numpy's or sympy's."""
    return isinstance(value, float | np.floating) or getattr(value, "is_Float", False) is True


def extended(value: Any, what: str) -> Extended:
    """Read a measurement that may be infinite."""
    if isinstance(value, float | np.floating):
        infinite = abs(value) == inf
    elif isinstance(value, Decimal):
        infinite = value.is_infinite()
    else:
        infinite = getattr(value, "is_infinite", False) is True and value in (inf, -inf)  # sympy's
    return float(value) if infinite else measured(value, what)


def score_value(value: Any) -> Extended:
    """Read what a score returned: an exact number or an infinity."""
    try:
        number = extended(value, "a score")
    except NumberError as error:
        raise ScoreError(f"{error}; return an int, a Fraction or math.inf (square a root: only order counts)") from None
    if type(number) is Fraction and is_float(value):
        raise ScoreError(
            f"the score returned the float {value}, and rounding breaks ties; compute with Fraction in place of /, "
            "or accept the rounding with ec.scores.floating(score)"
        )
    return number
