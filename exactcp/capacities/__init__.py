"""Contours, lower and upper probabilities, their transforms, and the checks that need no linear program."""

from exactcp.capacities.additivity import check_precise
from exactcp.capacities.capacity import LowerProbability, UpperProbability, plausibility
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_consonant, check_maxitive
from exactcp.capacities.monotonicity import check_alternating, check_monotone, monotonicity_order

__all__ = [
    "Contour",
    "LowerProbability",
    "UpperProbability",
    "check_alternating",
    "check_consonant",
    "check_maxitive",
    "check_monotone",
    "check_precise",
    "monotonicity_order",
    "plausibility",
]
