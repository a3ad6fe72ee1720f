"""Unknowns and connectives for `prove`: `ec.symbolic`."""

from exactcp.proving.symbolic.classes import is_a
from exactcp.proving.symbolic.models import member, size, total
from exactcp.proving.symbolic.terms import all_of, any_of, if_then, maximum, minimum, negation, where
from exactcp.proving.symbolic.unknowns import contour, event, gamble, level, lower_probability, point

__all__ = [
    "all_of",
    "any_of",
    "contour",
    "event",
    "gamble",
    "if_then",
    "is_a",
    "level",
    "lower_probability",
    "maximum",
    "member",
    "minimum",
    "negation",
    "point",
    "size",
    "total",
    "where",
]
