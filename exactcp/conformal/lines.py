"""Scores |a + b y| of a real label y, and where they cross the test example's.

A score is above the test example's where their difference and their sum have the same sign. So each of the n examples
has two *factors*, affine in y: number i is its difference, and number n + i is its sum.

The exact coefficients can have thousands of digits. Their leading bits settle most signs. Floats sort the roots, and
those that are too close for a proven bound on the rounding are compared in integers.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactcp.conformal.decimals import FloatArray
from exactcp.core.integers import IntArray, leading_bits, magnitude, unit_floats

_UNDERFLOW = 2.0**-1000  # far more than any one operation loses below the normal range of floats


@dataclass(frozen=True, eq=False)
class Lines:
    """The rows (a, b) of `table @ weights`, the test example's last. The weights are Python integers."""

    table: IntArray
    weights: IntArray

    def exact(self, factors: IntArray) -> IntArray:
        """The constant and the gradient of some factors, in Python integers."""
        sums, rows = np.divmod(factors, len(self.table) - 1)
        lines = self.table[np.append(rows, -1)].astype(object) @ self.weights
        exact: IntArray = lines[:-1] + (2 * sums - 1)[:, None] * lines[-1]
        return exact

    def signs(self, directions: IntArray) -> IntArray:
        """For each factor and each column (u, v), the sign of u * constant + v * gradient."""
        terms = len(self.weights)
        bits, lengths = (60 - terms.bit_length()) // 2, [[magnitude(column).bit_length()] for column in self.table.T]
        weights = self.weights @ directions << np.array(lengths, object)  # makes up for each column's own scale
        values = _factors(leading_bits(self.table.T, bits).T @ leading_bits(weights.T, bits).T)
        error = terms << bits + 3
        signs = (values > error).view(np.int8) - (values < -error).view(np.int8)
        if len(open_factors := np.flatnonzero(~signs.all(axis=1))):
            signs[open_factors] = np.sign(self.exact(open_factors) @ directions)
        return signs

    def distinct_roots(self, factors: IntArray) -> tuple[IntArray, IntArray]:
        """Of factors with a gradient, one for each distinct root, rising, and the place of each one's root there."""
        low, high = (ends[factors] for ends in self._root_bounds())
        order = np.argsort(low)
        apart = np.ones(len(order) + 1, bool)  # whether all roots before this one are certainly below all the rest
        apart[1:-1] = np.maximum.accumulate(high[order])[:-1] < low[order][1:]
        crowded = np.flatnonzero(~(apart[:-1] & apart[1:]))
        # Sorting the crowded roots all together leaves each in its own crowd.
        ranks = _root_ranks(self.exact(factors[order[crowded]]).tolist())
        order[crowded] = order[crowded[np.argsort(ranks)]]
        apart[crowded[1:]] = np.diff(np.sort(ranks)) > 0
        places = np.empty_like(order)
        places[order] = np.cumsum(apart[:-1]) - 1
        return factors[order[apart[:-1]]], places

    def _estimates(self) -> tuple[FloatArray, FloatArray]:
        """The factors' constants and gradients, each kind on a positive scale of its own, and bounds on their errors.

        With m columns, a term is rounded at most m + 3 times, each by at most 2^-53 of the sum of all terms' sizes.
        The bound is over twice that, which covers its own rounding. An overflow makes it infinite or NaN.
        """
        try:
            table = self.table.astype(np.float64)
        except OverflowError:
            table = np.full(self.table.shape, np.nan)  # sorts nothing
        scaled = unit_floats(self.weights.T).T
        with np.errstate(all="ignore"):
            values, sizes = table @ scaled, np.abs(table) @ (np.abs(scaled) + _UNDERFLOW * 2.0**52)
            errors = (sizes[:-1] + sizes[-1]) * 2 * ((len(scaled) + 4) * 2.0**-53)
            return _factors(values), np.vstack([errors, errors])

    def _root_bounds(self) -> tuple[FloatArray, FloatArray]:
        """An interval round each root, all on one positive scale. It is the whole line if the gradient is in doubt."""
        (constants, gradients), (constant_errors, gradient_errors) = (part.T for part in self._estimates())
        with np.errstate(all="ignore"):
            roots, steepness = -constants / gradients, np.abs(gradients)
            # The true gradient is at least half as steep. The other factor of 2 covers the rounding here.
            radii = 4 * (constant_errors + np.abs(roots) * gradient_errors) / steepness + _UNDERFLOW
            known = (steepness > 2 * gradient_errors) & np.isfinite(radii)
            return np.where(known, roots - radii, -np.inf), np.where(known, roots + radii, np.inf)


def _factors(lines: IntArray) -> IntArray:
    return np.vstack([lines[:-1] - lines[-1], lines[:-1] + lines[-1]])


def _root_ranks(lines: list[list[int]]) -> IntArray:
    """The place of each root of (constant, gradient) among the distinct ones. Reducing a fraction costs most."""
    pairs = [(a, b) for a, b in lines]
    roots = {(a, b): ((a << 64) // -b, Fraction(-a, b)) for a, b in set(pairs)}  # the integer compares quicker
    places = {root: place for place, root in enumerate(sorted(set(roots.values())))}
    return np.array([places[roots[pair]] for pair in pairs], np.int64)
