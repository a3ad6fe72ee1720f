"""Volume and centre of mass, from a pulling triangulation in which each face is measured once.

A face is the union of the pyramids from one of its vertices over the facets that miss it (Cohen and Hickey, 1979;
Büeler, Enge and Fukuda, 2000, for remembering faces). A face is measured in the pivot coordinates of its span.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import gcd, lcm

import numpy as np

from exactcp.core.integers import IntArray, normalised
from exactcp.core.progress import Progress
from exactcp.polyhedra.faces import bit_sets, facets_among


@dataclass(slots=True, eq=False)
class _Face:
    apex: int
    rows: dict[int, list[int]]
    """The reduced echelon form of the span, by pivot, times `scale`."""
    scale: int
    pivots: int
    volume: Fraction
    pyramids: list[tuple["_Face", int, int]]
    """Each base, with its pyramid's volume as a numerator and a denominator."""


class Triangulation:
    """A non-empty polytope, from its vertices and a Boolean array of which facets (columns) each is on."""

    def __init__(self, vertices: IntArray, tight: IntArray) -> None:
        order = np.argsort(tight.sum(axis=1), kind="stable")  # an apex on many facets leaves few pyramids
        self._vertices: list[list[int]] = vertices[order].tolist()
        facets = bit_sets(tight[order])
        self._faces = {0: _Face(-1, {}, 1, 0, Fraction(1), [])}
        with Progress("Measuring faces", None) as self._progress:
            self._whole = self._measure((1 << len(order)) - 1, facets)

    def volume(self) -> Fraction:
        """The share of the standard simplex."""
        return self._whole.volume if len(self._whole.rows) == len(self._vertices[0]) else Fraction(0)

    def centre(self) -> tuple[Fraction, ...]:
        """The centre of mass, in the polytope's own dimension.

        A simplex of the triangulation is a chain of faces, and its centre is the average of their apexes.
        """
        shares = {self._whole: Fraction(1)}
        weights = [Fraction(0)] * len(self._vertices)
        for face in reversed(self._faces.values()):  # each face comes before its own faces
            if face.pyramids:
                share = shares.pop(face)
                weights[face.apex] += share
                density = share / face.volume
                for base, top, bottom in face.pyramids:
                    shares[base] = shares.get(base, 0) + density * Fraction(top, bottom)
        used = [(weight, normalised(vertex)) for weight, vertex in zip(weights, self._vertices, strict=True) if weight]
        corners = Fraction(len(self._whole.rows))
        return tuple(sum(weight * point[i] for weight, point in used) / corners for i in range(len(used[0][1])))

    def _measure(self, members: int, neighbours: list[int]) -> _Face:
        """`members` is a face as a bit set of vertices, and its facets are among its meets with `neighbours`."""
        facets = facets_among(members, neighbours)
        apex = members.bit_length() - 1
        bases = [self._faces.get(base) or self._measure(base, facets) for base in facets or [0] if not base >> apex]
        point = self._vertices[apex]
        face = _spanned(bases[0], apex, point)
        for base in bases:
            pivot = (face.pivots ^ base.pivots).bit_length() - 1
            height = point[pivot] * base.scale - sum([point[at] * row[pivot] for at, row in base.rows.items()])
            top, bottom = base.volume.as_integer_ratio()
            face.pyramids.append((base, top * abs(height), bottom * base.scale * sum(point)))
        common = lcm(*[bottom for _, _, bottom in face.pyramids])
        face.volume = Fraction(sum([top * (common // bottom) for _, top, bottom in face.pyramids]), common)
        self._faces[members] = face
        self._progress.advance()
        return face


def _spanned(base: _Face, apex: int, point: list[int]) -> _Face:
    """The face that a base and a point span, not yet measured."""
    rest = [entry * base.scale for entry in point]
    for at, row in base.rows.items():
        if factor := point[at]:
            rest = [entry - factor * step for entry, step in zip(rest, row, strict=False)]
    pivot = next(at for at, entry in enumerate(rest) if entry)
    divisor = gcd(*rest) if rest[pivot] > 0 else -gcd(*rest)
    rest = [entry // divisor for entry in rest]
    lead = rest[pivot]
    rows = {
        at: [entry * lead - row[pivot] * step for entry, step in zip(row, rest, strict=False)]
        for at, row in base.rows.items()
    }
    rows[pivot] = [entry * base.scale for entry in rest]
    divisor = 1 if lead == 1 else gcd(*chain.from_iterable(rows.values()))
    if divisor > 1:
        rows = {at: [entry // divisor for entry in row] for at, row in rows.items()}
    return _Face(apex, rows, base.scale * lead // divisor, base.pivots | 1 << pivot, base.volume, [])
