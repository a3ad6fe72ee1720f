"""Convex hulls of random mass functions, beside Normaliz and cddlib: `python -m benchmarks.hulls`."""

from fractions import Fraction
from random import Random

import exactcp as ec
from benchmarks import instances, peers
from benchmarks.harness import print_table
from benchmarks.polyhedra import HEADER, against_fastest

DIGESTS = {"vertices": peers.fingerprint, "facets": len, "volume": Fraction}
SHAPES = [(4, 10, 3), (4, 2000, 3), (7, 28, 3), (7, 28, 30), (8, 100, 3)]


def row(question: str, size: int, count: int, digits: int) -> list[str]:
    random = Random()
    points = [instances.point(random, size, digits) for _ in range(count)]
    fractions = [[Fraction(entry, 10**digits) for entry in point] for point in points]
    ours = (lambda: getattr(ec.convex_hull(range(size), fractions), question)()), DIGESTS[question]
    _, cells = against_fastest(ours, peers.HULL[question], lambda: points)
    return [f"{question.capitalize()}, hull of {count:,} points", str(size), str(digits), *cells]


if __name__ == "__main__":
    print_table(HEADER, (row(question, *shape) for question in DIGESTS for shape in SHAPES))
