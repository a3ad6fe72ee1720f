"""Hypothesis strategies for small models that are degenerate, incoherent or have 40-digit numbers."""

from fractions import Fraction

from hypothesis import strategies as st

import exactcp as ec
from tests import oracles

# Small denominators make ties; the others straddle the int64 bound.
DENOMINATORS = st.sampled_from([2, 3, 4, 6, 10, 1000, 2**31 - 1, 2**61, 2**63 - 1, 10**40])


def shares(denominator):
    rough = st.integers(0, 6).map(lambda sixths: sixths * denominator // 6)
    near = st.tuples(rough, st.integers(-1, 1)).map(lambda pair: min(max(sum(pair), 0), denominator))
    return (rough | near | st.integers(0, denominator)).map(lambda top: Fraction(top, denominator))


def label_lists(most=4, least=1):
    return st.sampled_from(range(most, least - 1, -1)).map(lambda size: list("abcdefgh"[:size]))


LABELS = label_lists()


@st.composite
def points(draw, size, denominator=None):
    cuts = sorted(draw(st.lists(shares(denominator or draw(DENOMINATORS)), min_size=size - 1, max_size=size - 1)))
    return tuple(Fraction(high - low) for low, high in zip([0, *cuts], [*cuts, 1], strict=True))


def gambles(size):
    entries = st.integers(-3, 3) | st.fractions(-2, 2, max_denominator=5) | st.sampled_from([10**40, -(2**63)])
    return st.lists(st.integers(-3, 3), min_size=size, max_size=size) | st.lists(entries, min_size=size, max_size=size)


@st.composite
def contours(draw, labels=LABELS):
    names, values = draw(labels), shares(draw(DENOMINATORS))
    return ec.Contour({name: draw(values) for name in names} | {draw(st.sampled_from(names)): 1})


@st.composite
def tables(draw, labels=LABELS):
    """Lower probabilities: envelopes, convex distortions, belief functions, and any of those with values changed."""
    names, denominator = draw(labels), draw(DENOMINATORS)
    every, kind = oracles.events(names), draw(st.sampled_from(["envelope", "distortion", "belief", "consonant"]))
    some = draw(st.lists(points(len(names), denominator), min_size=2, max_size=4))
    if kind == "envelope":
        values = {event: min(oracles.chance(names, point, event) for point in some) for event in every}
    elif kind == "distortion":
        values = {event: max(0, 3 * oracles.chance(names, some[0], event) - 1) / Fraction(2) for event in every}
    elif kind == "belief":
        focal = [draw(st.sampled_from(every[1:])) for _ in names]
        values = {event: sum(m for m, part in zip(some[0], focal, strict=True) if part <= event) for event in every}
    else:
        contour = draw(contours(st.just(names)))
        values = {event: 1 - max((contour[y] for y in names if y not in event), default=0) for event in every}
    if len(names) > 1 and draw(st.booleans()):
        for event in draw(st.lists(st.sampled_from(every[1:-1]), min_size=1, max_size=3)):
            values[event] = draw(shares(denominator))
    return ec.LowerProbability(names, values)


def capacities(labels=LABELS):
    return tables(labels) | tables(labels).map(lambda lower: lower.conjugate())


@st.composite
def assessments(draw, labels=LABELS, conditional=False):
    """Bounds near the expectations of one point, so that flat, tiny and empty sets are all common."""
    names = draw(labels)
    centre, some = draw(points(len(names))), st.sampled_from(oracles.events(names)[1:])
    subjects = draw(st.sampled_from([some | gambles(len(names)), st.sampled_from([{name} for name in names])]))
    slack = st.sampled_from([None, Fraction(1, 4), Fraction(1, 10), 0, 0, Fraction(1, 10**40), Fraction(-1, 10)])
    bounds = []
    for subject in draw(st.lists(subjects, max_size=4)):
        given = draw(st.none() | some | some) if conditional else None
        gamble = subject if isinstance(subject, list) else [name in subject for name in names]
        weights = [mass * (given is None or name in given) for name, mass in zip(names, centre, strict=True)]
        mean = oracles.dot(gamble, weights) / sum(weights) if any(weights) else draw(shares(4))
        below, above = draw(slack), draw(slack)
        upper = None if above is None else mean + above
        bounds.append(
            ec.Bound(subject, None if below is None and above is not None else mean - (below or 0), upper, given)
        )
    return ec.Assessment(names, bounds)


@st.composite
def hulls(draw, labels=LABELS):
    names = draw(labels)
    return ec.convex_hull(names, draw(st.lists(points(len(names), draw(DENOMINATORS)), min_size=1, max_size=6)))


def bounded_models(labels=LABELS):
    return contours(labels) | capacities(labels) | assessments(labels) | assessments(labels, conditional=True)


def credal_sets(labels=LABELS):
    return bounded_models(labels).map(ec.credal_set) | hulls(labels)


def gain(labels, bound, sign):
    subject, price = bound.event_or_gamble, bound.lower if sign > 0 else bound.upper
    values = subject if isinstance(subject, list) else [label in subject for label in labels]
    inside = [bound.given is None or label in bound.given for label in labels]
    return [sign * (value - price) * on for value, on in zip(values, inside, strict=True)]


def gains(model):
    """The gambles g with E(g) ≥ 0 that a model states."""
    labels = model.labels
    if isinstance(model, ec.Assessment):
        sides = ((bound, sign) for bound in model.bounds for sign in (1, -1))
        return [gain(labels, b, sign) for b, sign in sides if (b.lower if sign > 0 else b.upper) is not None]
    if isinstance(model, ec.LowerProbability):
        return oracles.table_gains(labels, model)
    upper = model if isinstance(model, ec.UpperProbability) else lambda event: max(map(model.get, event), default=0)
    return [[-entry for entry in row] for row in oracles.table_gains(labels, upper)]
