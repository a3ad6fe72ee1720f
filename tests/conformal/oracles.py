"""The definitions, done literally on lists and sequences."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import inf, prod

import sympy


def ranks(data, candidate, score, taxonomy=lambda example: 0):
    """(greater, tied, total) of Algorithm 1, for a score on (list of others, example)."""
    full = [*data, candidate]
    scores = [score(full[:i] + full[i + 1 :], z) for i, z in enumerate(full) if taxonomy(z) == taxonomy(candidate)]
    return sum(s > scores[-1] for s in scores), sum(s == scores[-1] for s in scores), len(scores)


def p_value(data, candidate, score, tau=1):
    greater, tied, total = ranks(data, candidate, score)
    return Fraction(greater + tau * tied) / total


def on_counter(score):
    return lambda others, example: score(Counter(others), example)


def frequency(others, z):
    return 1 - Fraction(others.count(z) + 1, len(others) + 1)


def mean(values):
    return Fraction(sum(values), len(values)) if values else 0


def median(values):
    values = sorted(values)
    return Fraction(values[(len(values) - 1) // 2] + values[len(values) // 2], 2) if values else 0


def residual(centre, deleted, signed):
    def score(others, z):
        value = z - centre(others if deleted else [*others, z])
        return value if signed else abs(value)

    return score


def squared_distance(a, b):
    return sum((s - t) ** 2 for s, t in zip(a, b, strict=True))


def neighbour_ratio(k):
    def score(others, z):
        sides = [sorted(squared_distance(x, z[0]) for x, y in others if (y == z[1]) == same) for same in (True, False)]
        top, bottom = (sum(side[:k]) if len(side) >= k else inf for side in sides)
        if bottom == inf or top == 0:
            return 0
        return inf if top == inf or bottom == 0 else Fraction(top) / bottom

    return score


def neighbour_residual(k):
    """The prediction is the average over every way to break ties."""

    def score(others, z):
        orders = (sorted(order, key=lambda other: squared_distance(other[0], z[0])) for order in permutations(others))
        return abs(z[1] - mean([mean([y for _, y in order[:k]]) for order in orders]))

    return score


def ridge_residuals(examples, penalty, intercept):
    """None if the design is singular."""
    design = sympy.Matrix([[*x, *[1] * intercept] for x, _ in examples])
    labels = sympy.Matrix([y for _, y in examples])
    gram = design.T * design + sympy.diag(*[penalty] * len(examples[0][0]), *[0] * intercept)
    if gram.det() == 0:
        return None
    return [Fraction(abs(r).p, abs(r).q) for r in labels - design * gram.inv() * design.T * labels]


def iid_sequences(law, size):
    return [(order, prod(law[label] for label in order)) for order in product(law, repeat=size)]


def urn_sequences(counts, size):
    orders = list(permutations(Counter(counts).elements(), size))
    return [(order, Fraction(times, len(orders))) for order, times in Counter(orders).items()]


def error_probability(predictor, sequences, alpha):
    return sum(chance for order, chance in sequences if predictor(order[:-1])[order[-1]] <= alpha)


def error_law(chance_of_error, sequences):
    law = Counter()
    for order, weight in sequences:
        chances = [chance_of_error(order[:i], order[i]) for i in range(len(order))]
        for errors in product((0, 1), repeat=len(order)):
            law[errors] += weight * prod(c if e else 1 - c for c, e in zip(chances, errors, strict=True))
    return dict(+law)


def up_sets(horizon):
    cube = list(product((0, 1), repeat=horizon))
    for chosen in product((False, True), repeat=len(cube)):
        vectors = {x for x, taken in zip(cube, chosen, strict=True) if taken}
        if all(y in vectors for x in vectors for y in cube if below(x, y)):
            yield vectors


def below(x, y):
    return all(a <= b for a, b in zip(x, y, strict=True))


def bernoulli(vector, alpha):
    return prod(alpha if error else 1 - alpha for error in vector)


def fields(witness):
    return tuple(vars(witness).values())
