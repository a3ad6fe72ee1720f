"""The extreme points of the set of k-monotone lower probabilities."""

import numpy as np

from exactcp.capacities.capacity import LowerProbability
from exactcp.core.errors import LimitError
from exactcp.core.numbers import whole
from exactcp.polyhedra.hull import polytope_vertices
from exactcp.proving.differences import differences
from exactcp.proving.families.base import Family, listed
from exactcp.proving.families.sizes import numbered, show_labels


def extreme_lower_probabilities(labels: int, k: int) -> Family:
    """The k-monotone lower probabilities that are no mixture of others, by denominator and then in dictionary order.

    Every k-monotone lower probability is a mixture of these. So a claim that survives mixing, such as a linear
    inequality, holds for all real values if it holds here.

    >>> [extreme_lower_probabilities(4, k).size for k in (1, 2, 3, 4)]
    [166, 41, 16, 15]

    These are the counts of Quaeghebeur and de Cooman.
    """
    size, k = whole(labels, "labels", least=1), whole(k, "k", least=1)
    if size > 5 or (size == 5 and k < 4):
        raise LimitError(
            "extreme lower probabilities are listed on up to 4 labels, or on 5 with k ≥ 4; "
            "ec.prove decides a linear claim without the list"
        )
    # A row holds the constant, which multiplies the whole space's value of 1, and then a coefficient for each event.
    units = np.eye((1 << size) - 1, dtype=np.int64)
    rows = [row.tolist() for row in differences([units[0] * 0, *units[1:], units[0]], k)]
    rows.sort(key=lambda row: (bool(row[0]), max(np.flatnonzero(row))))  # event by event, so the cones stay small
    models = [LowerProbability(numbered(size), [0, *vertex, 1]) for vertex in polytope_vertices(rows)]
    models.sort(key=lambda low: (low.denominator, low.numerators.tolist()))
    return listed(models, f"extreme {k}-monotone lower probabilities on {show_labels([size])}")
