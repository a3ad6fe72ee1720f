"""Families of finite cases, for `search`: `ec.families`.

Each lists its cases smallest first, each once, and knows its size or a bound on it. Labels are 0, 1, 2, ... A size is a
whole number or a range of them.
"""

from exactcp.proving.families.base import Family, indexed, listed, product
from exactcp.proving.families.conformal import bags, predictors
from exactcp.proving.families.extreme import extreme_lower_probabilities
from exactcp.proving.families.grids import belief_functions, contours, levels, lower_probabilities, order_types

__all__ = [
    "Family",
    "bags",
    "belief_functions",
    "contours",
    "extreme_lower_probabilities",
    "indexed",
    "levels",
    "listed",
    "lower_probabilities",
    "order_types",
    "predictors",
    "product",
]
