"""The definitions, done literally and slowly. Nothing here calls exactcp."""

from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import prod


def events(labels):
    return [frozenset(event) for size in range(len(labels) + 1) for event in combinations(labels, size)]


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def eliminate(rows):
    """The non-zero rows of the reduced echelon form, and the product of the pivots."""
    rows, done, pivots = [list(map(Fraction, row)) for row in rows], [], []
    for column in range(len(rows[0]) if rows else 0):
        if row := next((row for row in rows if row[column]), None):
            rows.remove(row)
            pivots.append(row[column])
            row = [entry / row[column] for entry in row]
            rows, done = ([[a - r[column] * b for a, b in zip(r, row, strict=True)] for r in rs] for rs in (rows, done))
            done.append(row)
    return done, prod(pivots)


def rank(rows):
    return len(eliminate(rows)[0])


def vertices(size, gains):
    """Solve every square system of tight rows of {p in the simplex: g·p ≥ 0}."""
    rows = {tuple(int(i == j) for j in range(size)) for i in range(size)} | {tuple(g) for g in gains if min(g) < 0}
    found = set()
    for tight in combinations(rows, size - 1):
        solved, _ = eliminate([[1] * (size + 1), *([*row, 0] for row in tight)])
        if len(solved) == size and solved[-1][-2] == 1:
            point = tuple(row[-1] for row in solved)
            if all(dot(row, point) >= 0 for row in rows):
                found.add(point)
    return found


def table_gains(labels, lower):
    return [[(label in event) - lower(event) for label in labels] for event in events(labels)]


def chance(labels, point, event):
    return sum(mass for label, mass in zip(labels, point, strict=True) if label in event)


def alternating_sum(value, family, join):
    picks = (pick for size in range(1, len(family) + 1) for pick in combinations(family, size))
    return sum((-1) ** (len(pick) + 1) * value(join(*pick)) for pick in picks)


def is_monotone(labels, value, k):
    every = events(labels)
    return all(
        value(top) >= total
        for family in combinations_with_replacement(every, k)
        for total in [alternating_sum(value, family, frozenset.intersection)]
        for top in every
        if top >= frozenset.union(*family)
    )


def is_alternating(labels, value, k):
    every = events(labels)
    return all(
        value(bottom) <= total
        for family in combinations_with_replacement(every, k)
        for total in [alternating_sum(value, family, frozenset.union)]
        for bottom in every
        if bottom <= frozenset.intersection(*family)
    )


def ihdrs(labels, points, alpha, weights):
    enough = [event for event in events(labels) if all(chance(labels, p, event) >= 1 - alpha for p in points)]
    least = min(chance(labels, weights, event) for event in enough)
    return {event for event in enough if chance(labels, weights, event) == least}


def measure(points, gains):
    """Volume and centre, from the barycentric subdivision: a simplex for each full chain of faces."""
    size = len(next(iter(points)))
    rows = [*gains, *([int(i == j) for j in range(size)] for i in range(size))]

    def chains(face):
        middle = [sum(column) / len(face) for column in zip(*face, strict=True)]
        meets = {frozenset(point for point in face if dot(row, point) == 0) for row in rows} - {face, frozenset()}
        facets = [meet for meet in meets if not any(meet < other for other in meets)]
        return [[middle, *chain] for facet in facets for chain in chains(facet)] or [[middle]]

    simplices = [(abs(eliminate(chain)[1]), chain) for chain in chains(frozenset(points))]
    total = sum(weight for weight, _ in simplices)
    centre = [sum(w * sum(p[i] for p in chain) / len(chain) for w, chain in simplices) / total for i in range(size)]
    return total if rank(points) == size else 0, tuple(centre)
