"""Kernels on tables with an entry for every subset. Bit i of an index says whether element i is in the subset."""

from collections.abc import Sequence

import numpy as np

from exactcp.core.integers import IntArray, dtype_for, magnitude, widened


def members(mask: int) -> list[int]:
    """The positions of the set bits.

    >>> members(0b1101)
    [0, 2, 3]
    """
    return [position for position, bit in enumerate(bin(mask)[:1:-1]) if bit == "1"]


def dimension(table: IntArray) -> int:
    """The number of elements of the set whose subsets index the table."""
    return len(table).bit_length() - 1


def sizes(elements: int) -> IntArray:
    """The size of each subset."""
    return np.bitwise_count(np.arange(1 << elements, dtype=np.uint32))


def subset_sums(weights: Sequence[int]) -> IntArray:
    """The total weight of each subset."""
    return _doubled(np.add, weights, sum(map(abs, weights)))


def subset_maxima(weights: Sequence[int]) -> IntArray:
    """The largest of the non-negative weights in each subset, and 0 for the empty one."""
    return _doubled(np.maximum, weights, max(weights))


def halves(table: IntArray, bit: int) -> tuple[IntArray, IntArray]:
    """Matching views of the subsets without and with an element."""
    pairs = table.reshape(-1, 2, 1 << bit)
    return pairs[:, 0], pairs[:, 1]


def difference(table: IntArray, bit: int) -> IntArray:
    """The gain from adding an element, as a table on the other elements. The caller bounds the magnitude."""
    without, within = halves(table, bit)
    gain: IntArray = (within - without).ravel()
    return gain


def zeta(table: IntArray) -> IntArray:
    """For each set, the sum of the entries of its subsets."""
    return _transform(np.add, table)


def mobius(table: IntArray) -> IntArray:
    """The inverse of `zeta`."""
    return _transform(np.subtract, table)


def _doubled(operation: np.ufunc, weights: Sequence[int], bound: int) -> IntArray:
    table: IntArray = np.zeros(1 << len(weights), dtype_for(bound))
    for bit, weight in enumerate(weights):
        operation(table[: 1 << bit], weight, out=table[1 << bit : 2 << bit])
    return table


def _transform(operation: np.ufunc, table: IntArray) -> IntArray:
    result = widened(table, magnitude(table) * len(table)).copy()
    for bit in range(dimension(table)):
        without, within = halves(result, bit)
        operation(within, without, out=within)
    return result
