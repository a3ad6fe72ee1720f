"""Extreme rays with long coordinates: floats propose which rows meet at each, and integers confirm the whole list.

The exact method would spend most of its time on rays that later cuts remove. A basis here is K - 1 rows of length K.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from exactcp.core.integers import IntArray, leading_bits, unit_floats
from exactcp.polyhedra.adjacency import row_hashes
from exactcp.polyhedra.cofactors import cofactor_bits
from exactcp.polyhedra.double_description import Cone, deepest_first

_SIGNS_AT_A_TIME = 1 << 17
_ROUGH_BITS = 27
_FEW_COORDINATES, _SHORT_BITS = 5, 45


@dataclass(frozen=True)
class Confirmed:
    """Every extreme ray, its tight rows as packed bits, and the least number of bases that gave any one ray."""

    rays: IntArray
    tight: IntArray
    fewest_bases: int


def is_long(rows: IntArray, size: int) -> bool:
    """Whether the exact method would have much to do outside int64, judging by the last rows."""
    last = rows[1 - rows.shape[1] :]
    return size > _FEW_COORDINATES and int(cofactor_bits(last, np.arange(len(last))[None])[0]) > _SHORT_BITS


def proposed_bases(sides: IntArray, rows: IntArray) -> IntArray | None:
    """A guess at the bases of {x : rows·x ≥ 0}, whose first K rows alone have the rays `sides`. None is no guess."""
    cone, floats, made = _RoughCone(unit_floats(sides)), unit_floats(rows), list(range(len(sides)))
    for index in deepest_first(floats, cone):
        if index >= len(sides) and cone.cut(floats[index]):
            made.append(index)
            if not cone.is_simple() or (len(made) % 8 == 0 and cone.is_crowded()):
                return None
    bases = np.array(made)[cone.bases()]
    return bases if len(bases) and not cone.is_crowded() else None


def confirmed_rays(rows: IntArray, bases: IntArray, cofactors: IntArray) -> Confirmed | None:
    """The extreme rays of the same cone, if they are just those of the bases. Otherwise None.

    `cofactors` has each basis's cofactor vector, times a factor that has the same sign for all of them. It or its
    negative must meet every row, and is then an extreme ray. Next, what is left of a basis without one row must be
    left as often from one side as from the other. The cones that the bases span then have no boundary, so they cover
    all objectives. Each objective is therefore least at a listed ray, and none is missing.
    """
    step = _SIGNS_AT_A_TIME // len(rows) + 1
    leading, orientations, patterns = leading_bits(rows, _ROUGH_BITS), [], []
    for start in range(0, len(bases), step):
        signs = _signs(rows, leading, cofactors[start : start + step], bases[start : start + step])
        forward, backward = (signs > 0).any(axis=0), (signs < 0).any(axis=0)
        if (forward == backward).any():
            return None
        orientations.append(forward)
        patterns.append(np.packbits(signs.T == 0, axis=1))
    forward, tight = np.concatenate(orientations), np.ascontiguousarray(np.concatenate(patterns))
    if not _has_no_boundary(bases, forward):
        return None
    _, distinct, counts = np.unique(tight.view(f"V{tight.shape[1]}"), return_index=True, return_counts=True)
    rays: IntArray = cofactors[distinct]
    np.negative(rays, out=rays, where=~forward[distinct, None])
    return Confirmed(rays, tight[distinct], int(counts.min()))


def _has_no_boundary(bases: IntArray, forward: IntArray) -> bool:
    """Whether the remainders on the two sides are the same. A hash only lines them up to be compared."""
    length = bases.shape[1]
    others = np.nonzero(~np.eye(length, dtype=bool))[1]
    remainders = bases.astype(np.min_scalar_type(bases.max())).take(others, axis=1).reshape(-1, length - 1)
    hashes = np.einsum("nk,k->n", remainders, row_hashes(length)[: length - 1])
    side = (forward[:, None] ^ (np.arange(length) % 2 == 0)).ravel()
    ahead, behind = (half[np.argsort(hashes[half])] for half in map(np.flatnonzero, (side, ~side)))
    return np.array_equal(remainders.take(ahead, axis=0), remainders.take(behind, axis=0))


def _signs(rows: IntArray, leading: IntArray, rays: IntArray, bases: IntArray) -> IntArray:
    """Numbers with the sign of each row at each ray. Leading bits settle most, and a basis is zero at its own ray."""
    signs: IntArray = np.einsum("rk,kn->rn", leading, leading_bits(rays, _ROUGH_BITS).T.copy())
    doubtful = abs(signs) <= rows.shape[1] << _ROUGH_BITS + 2
    own = bases.T, np.arange(len(rays))
    signs[own], doubtful[own] = 0, False
    row, ray = np.divmod(np.flatnonzero(doubtful), len(rays))
    signs[row, ray] = np.sign((rays[ray] * rows[row]).sum(axis=1))
    return signs


class _RoughCone(Cone):
    """A cone in floats. A ray on a cut counts as just inside it, so each ray keeps K - 1 tight rows."""

    def is_simple(self) -> bool:
        """Whether each ray has K - 1 edges. Rounding can give signs that no cut could, and then there are more."""
        return bool(2 * self._edge_count == (self._used - len(self._free)) * (self._dimension - 1))

    def is_crowded(self) -> bool:
        """Whether many bases share each ray, which the exact method avoids."""
        places = self.rays() @ np.sqrt(np.arange(2, self._dimension + 2) + np.pi)
        return len(places) > 8 * len(np.unique(places.round(10)))

    def bases(self) -> IntArray:
        """The tight rows of each ray, numbered as they were cut."""
        octets = np.ascontiguousarray(self._incidence.take(self._live(), axis=1).T).view(np.uint8)
        bits = np.unpackbits(octets, axis=1, bitorder="little")
        rows: IntArray = np.flatnonzero(bits.view(bool)) % bits.shape[1]
        return rows.reshape(len(bits), self._dimension - 1)

    def _slacks(self, row: Any) -> IntArray:
        slack: IntArray = np.einsum("k,kn->n", row, self._rays[:, : self._used])
        slack[abs(slack) < 1e-12] = 1e-100
        return slack

    def _between(self, inner: IntArray, outer: IntArray, slack: IntArray) -> IntArray:
        above, start = slack.take(inner), self._rays.take(inner, axis=1)
        rays: IntArray = start + (self._rays.take(outer, axis=1) - start) * (above / (above - slack.take(outer)))
        return rays
