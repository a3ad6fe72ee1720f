"""Hypothesis strategies for exactcp's models: `ec.strategies`. Use them with `ec.random_search` or `@given`."""

from exactcp.proving.strategies import (
    belief_functions,
    coherent_lower_probabilities,
    consonant_lower_probabilities,
    contours,
    events,
    k_monotone_lower_probabilities,
    levels,
    lower_probabilities,
    points,
)

__all__ = [
    "belief_functions",
    "coherent_lower_probabilities",
    "consonant_lower_probabilities",
    "contours",
    "events",
    "k_monotone_lower_probabilities",
    "levels",
    "lower_probabilities",
    "points",
]
