"""Faces of a polytope, as sets of its vertices."""

import numpy as np

from exactcp.core.integers import IntArray, magnitude

_BLOCK = 1 << 18
_MODULUS = 1 << 64


def vanishing(points: IntArray, forms: IntArray) -> IntArray:
    """A Boolean array: is form j zero at point i?

    Unsigned products wrap modulo 2^64. A non-zero residue settles the matter, and so does a zero one when the product
    cannot reach 2^64. Only the others need long integers.
    """
    small = magnitude(points) * magnitude(forms) * points.shape[1] < _MODULUS
    left, right = (
        (array % _MODULUS if array.dtype == object else array).astype(np.uint64) for array in (points, forms)
    )
    zero = np.empty((len(forms), len(points)), bool)
    step = max(1, _BLOCK // max(1, len(forms)))
    for start in range(0, len(points), step):
        block = np.ascontiguousarray(left[start : start + step].T)
        zero[:, start : start + step] = np.einsum("fk,kp->fp", right, block) == 0
    if not small:
        for row, form in zip(zero, forms.astype(object), strict=True):
            row[row] = points[row] @ form == 0
    return zero.T


def bit_sets(tight: IntArray) -> list[int]:
    """Each column of a Boolean array, as an integer with a bit for each row."""
    columns = np.packbits(tight.T, axis=1, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in columns]


def facets_among(face: int, others: list[int]) -> list[int]:
    """The largest proper parts that a face shares with others, which are its facets if the others include them."""
    facets: list[int] = []
    for meet in sorted({face & other for other in others} - {face}, key=int.bit_count, reverse=True):
        for facet in facets:
            if meet & facet == meet:
                break
        else:
            facets.append(meet)
    return facets
