"""Forming and solving the normal equations of least squares, in integers."""

from itertools import repeat
from typing import Any

import numpy as np

from exactcp.core.errors import ModelError
from exactcp.core.integers import INT64_BOUND, IntArray, magnitude, product
from exactcp.core.text import counted

_BLOCK = 1 << 14  # rows at a time: their products of 16-bit limbs sum to far less than 2^53


def gram(table: IntArray) -> IntArray:
    """The product of a table's transpose with the table, in Python integers.

    Where int64 is too short, entries are cut into limbs of 2 bytes. Sums of their products are whole numbers that a
    float holds exactly, so one float product finds them all. Only those few sums are joined into long integers.
    """
    (rows, columns), largest = table.shape, magnitude(table)
    limbs = largest.bit_length() // 16 + 1
    if rows * largest**2 < INT64_BOUND or limbs > 48 or rows < 8 * limbs:  # cutting would gain nothing
        return product(table.T, table).astype(object)
    places = np.array([1 << 16 * limb for limb in reversed(range(limbs))], object)
    sums: Any = 0
    for start in range(0, rows, _BLOCK):
        # Half the range is added to make every entry positive, and then taken off its top limb.
        entries = table[start : start + _BLOCK].ravel().astype(object, copy=False) + (places[0] << 15)
        packed = b"".join(map(int.to_bytes, entries.tolist(), repeat(2 * limbs)))
        digits = np.frombuffer(packed, ">u2").reshape(-1, columns * limbs).astype(np.float64)
        digits[:, ::limbs] -= 1 << 15
        # Not `@`, which starts threads that cost more than a product of this size does.
        sums += np.einsum("ij,ik->jk", digits, digits).astype(np.int64).astype(object)
    result: IntArray = (sums.reshape(columns, limbs, columns, limbs) @ places).transpose(0, 2, 1) @ places
    return result


def solve(rows: list[list[int]]) -> tuple[list[list[int]], int]:
    """Solve [G | B] for a positive semidefinite G, by fraction-free elimination. Returns det(G) G^-1 B and det(G).

    A zero pivot of such a matrix makes it singular, so no rows are swapped. Symmetry spares the lower triangle.
    """
    size, determinant = len(rows), 1
    for step, pivot_row in enumerate(rows):
        pivot = pivot_row[step]
        if not pivot:
            raise ModelError(
                f"the design is singular: with the test object, its {counted(size, 'column')} are linearly dependent; "
                "use a positive penalty, more examples or fewer features"
            )
        for below in range(step + 1, size):
            factor, pairs = pivot_row[below], zip(rows[below][below:], pivot_row[below:], strict=True)
            rows[below][below:] = [(pivot * entry - factor * above) // determinant for entry, above in pairs]
        determinant = pivot
    solution: list[list[int]] = []
    for step in reversed(range(size)):
        row, values = rows[step], [determinant * entry for entry in rows[step][size:]]
        for factor, known in zip(row[step + 1 : size], solution, strict=True):
            values = [value - factor * entry for value, entry in zip(values, known, strict=True)]
        solution.insert(0, [value // row[step] for value in values])
    return solution, determinant
