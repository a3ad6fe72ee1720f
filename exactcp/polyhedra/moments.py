"""Volume and centre of mass of a supermodular table's base polytope, without listing its vertices.

Take any form c with distinct entries. Each order of the K elements has a marginal vector v, and the product of the
steps in c between consecutive elements. Let Mₙ be the sum of (c·v)ⁿ / product over all orders. By Brion's formula,
as in Postnikov (2009), the share of the simplex is M(K-1), and c·centre is M(K) / (K M(K-1)). Orders that begin with
the same set and reach the same element are summed together, so the work grows as 2^K and not as K!.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import lcm

import numpy as np

from exactcp.core import subsets
from exactcp.core.integers import IntArray
from exactcp.core.labels import Point
from exactcp.core.limits import require_within
from exactcp.core.progress import tracked


def share(table: IntArray, scale: int) -> Fraction:
    """The share of the standard simplex."""
    return _moments(table, scale, range(subsets.dimension(table)))[0]


def centre(table: IntArray, scale: int) -> Point:
    """The centre of mass. Raising one entry of the form reveals one coordinate."""
    size = subsets.dimension(table)
    if len(fixed := np.flatnonzero(table[1:-1] == table[-1] - table[-2:0:-1])):
        # Some set has the same sum everywhere, so the polytope is the product of those on it and on the rest.
        parts = [subsets.members(mask) for mask in (int(fixed[0]) + 1, len(table) - 2 - int(fixed[0]))]
        centres = (centre(table[subsets.subset_sums([1 << at for at in part])], scale) for part in parts)
        return tuple(value for _, value in sorted(zip(chain(*parts), chain(*centres), strict=True)))
    volume, moment = _moments(table, scale, range(0, 2 * size, 2))
    forms = ([2 * at + (at == raised) for at in range(size)] for raised in range(size))
    return tuple((_moments(table, scale, form)[1] - moment) / (size * volume) for form in forms)


def _moments(table: IntArray, scale: int, entries: Sequence[int]) -> tuple[Fraction, Fraction]:
    """M(K-1) and M(K). `sums` holds M₀ to M(K) of the orders so far, by set and by which member came last."""
    size, form, sizes = len(entries), np.array(entries), subsets.sizes(len(entries))
    require_within(
        size, 17, "labels in the volume of a 2-monotone set", "its vertex count and Shapley value still work"
    )
    multiple = lcm(*range(1, max(entries) + 1))
    masks, members = 1 << np.arange(size), np.arange(size)[:, None]
    sums = (table[masks].astype(object) * form)[:, None, None] ** np.arange(size + 1).astype(object)
    for count in tracked(range(2, size + 1), "Summing over orders", size - 1):
        larger = np.flatnonzero(sizes == count)
        elements = np.nonzero(larger[:, None] >> np.arange(size) & 1)[1].reshape(-1, count)
        grown = np.empty((len(larger), count, size + 1), object)
        for place, last in enumerate(elements.T):
            before = np.searchsorted(masks, larger ^ 1 << last)
            weights = multiple // (form[last, None] - form[members[before]])
            powers = (sums[before] * weights[..., None]).sum(axis=1)
            gain = ((table[larger] - table[masks[before]]).astype(object) * form[last])[:, None]
            for degree in range(size):  # from the powers of x to those of x + gain, by Pascal's rule
                powers[:, degree + 1 :] += gain * powers[:, degree:-1]
            grown[:, place] = powers
        masks, members, sums = larger, elements, grown
    *_, volume, moment = sums[0].sum(axis=0)
    denominator = (multiple * scale) ** (size - 1)
    return Fraction(volume, denominator), Fraction(moment, denominator * scale)
