"""Ridge regression in integers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from exactcp.conformal.bags import Bag
from exactcp.conformal.linear import LinearScore
from exactcp.conformal.measure import bag_objects, response
from exactcp.core.errors import ModelError
from exactcp.core.integers import IntArray, magnitude, over_common_denominator, product
from exactcp.core.text import counted, literal

_BLOCK = 1 << 14  # this many products of two 24-bit limbs cannot overflow int64


@dataclass(frozen=True, repr=False)
class Ridge(LinearScore):
    """The absolute residual of ridge regression on all n + 1 examples."""

    penalty: Fraction
    intercept: bool

    def of_bag(self, bag: Bag) -> list[Fraction]:
        rows, scale, labels = bag_objects(bag)
        responses, unit = over_common_denominator([Fraction(response(label)) for label in labels])
        targets, counts = (np.array(values, object)[:, None] for values in (responses, list(bag.values())))
        residuals, determinant = self._fit(np.array(rows, object), scale, targets, counts)
        return [Fraction(abs(residual), determinant * unit) for residual in residuals[:, 0].tolist()]

    def residuals(self, points: IntArray, scale: int, targets: IntArray) -> IntArray:
        return self._fit(points, scale, targets, None)[0]

    def _fit(self, points: IntArray, scale: int, targets: IntArray, counts: IntArray | None) -> tuple[IntArray, int]:
        """The residuals' numerators, and their denominator. Each row counts `counts` times, or once."""
        features = points.shape[1]
        design = np.hstack([points, np.ones((len(points), int(self.intercept)), np.int64)])
        table = np.hstack([design, targets])
        moments = _gram(table) if counts is None else table.T @ (table * counts)
        system = moments[: design.shape[1]] * self.penalty.denominator
        system[range(features), range(features)] += self.penalty.numerator * scale**2
        coefficients, determinant = _solve(system.tolist())
        fitted = design.astype(object) @ np.array(coefficients, object).reshape(-1, targets.shape[1])
        return targets.astype(object) * determinant - fitted, determinant

    def __repr__(self) -> str:
        return f"ridge(penalty={literal(self.penalty)}{', intercept=True' * self.intercept})"


def _gram(table: IntArray) -> IntArray:
    """The product of a table's transpose with the table, in Python integers.

    Entries too long for int64 are cut into limbs of 3 bytes, whose products are summed in int64 a block of rows at a
    time. Only those few sums are joined into long integers.
    """
    (rows, columns), limbs = table.shape, magnitude(table).bit_length() // 24 + 1
    if not 1 < limbs < 32 or rows < 32:  # outside this range, cutting gains nothing
        return product(table.T, table).astype(object)
    packed = b"".join([entry.to_bytes(3 * limbs, "little", signed=True) for entry in table.ravel().tolist()])
    digits = np.frombuffer(packed, np.uint8).reshape(rows, -1, 3) @ np.array([1, 1 << 8, 1 << 16], np.int64)
    digits[:, limbs - 1 :: limbs] -= digits[:, limbs - 1 :: limbs] >> 23 << 24  # the top limb carries the sign
    blocks = (digits[start : start + _BLOCK].T.copy() for start in range(0, rows, _BLOCK))
    sums: Any = sum((block @ block.T).astype(object) for block in blocks)
    places = np.array([1 << 24 * limb for limb in range(limbs)], object)
    gram: IntArray = (sums.reshape(columns, limbs, columns, limbs) @ places).transpose(0, 2, 1) @ places
    return gram


def _solve(rows: list[list[int]]) -> tuple[list[list[int]], int]:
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
