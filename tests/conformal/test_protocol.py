from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import scores
from exactcp.conformal import protocol
from tests.conformal import oracles
from tests.conformal.oracles import fields

LAW = {0: F(1, 5), 1: F(3, 10), 2: F(1, 2)}
URN = {0: 1, 1: 2, 2: 2}
MEAN = ec.ConformalPredictor(scores.distance_to_mean, range(3))
UP_SETS = list(oracles.up_sets(3))
levels = st.fractions(0, 1, max_denominator=12)


def assert_evidence(law, alpha, verdict):
    cube = list(product((0, 1), repeat=len(next(iter(law)))))
    if verdict:
        errors, trials = Counter(), Counter()
        for (x, y), mass in verdict.witness.items():
            assert mass > 0
            assert oracles.below(x, y)
            errors[x] += mass
            trials[y] += mass
        assert errors == Counter(law)
        assert trials == Counter({y: oracles.bernoulli(y, alpha) for y in cube})
    else:
        vectors, mass, bound = fields(verdict.witness)
        assert all((*x[:i], 1, *x[i + 1 :]) in vectors for x in vectors for i in range(len(x)))
        assert sum(law.get(x, 0) for x in vectors) == mass > bound == sum(oracles.bernoulli(x, alpha) for x in vectors)


def test_a_fair_coin():
    law = ec.error_law(ec.ConformalPredictor(scores.frequency, "AB"), {"A": 0.5, "B": 0.5}, 4, "1/3")
    assert law == {(0, 0, 0, 0): F(5, 8), (0, 0, 0, 1): F(1, 8), (0, 0, 1, 0): F(1, 4)}
    assert ec.check_conservative(law, "1/3")
    assert fields(ec.check_exact(law, "1/3").witness) == ((0, 0, 0, 0), F(5, 8), F(16, 81))


@given(levels, st.booleans())
def test_error_laws_match_the_sum_over_sequences(alpha, from_urn):
    def last_label(data):
        return {label: F(1, 1 + abs(label - data[-1])) if data else 1 for label in range(3)}

    def smoothed(data, label):
        greater, tied, total = oracles.ranks(data, label, oracles.residual(oracles.mean, False, False))
        return min(max((total * alpha - greater) / tied, 0), 1)

    law, sequences = (ec.Urn(URN), oracles.urn_sequences(URN, 3)) if from_urn else (LAW, oracles.iid_sequences(LAW, 3))
    for predictor in (MEAN, last_label):
        literal = oracles.error_law(lambda data, label, p=predictor: int(p(data)[label] <= alpha), sequences)
        assert ec.error_law(predictor, law, 3, alpha) == literal
    assert ec.error_law(MEAN, law, 3, alpha, smoothed=True) == oracles.error_law(smoothed, sequences)


def test_horizon_10_with_3_labels():
    assert ec.check_exact(ec.error_law(MEAN, LAW, 10, "3/10", smoothed=True), "3/10")
    law = ec.error_law(MEAN, LAW, 10, "3/10")
    for alpha, holds in [(F(3, 10), True), (F(1, 10), False)]:
        verdict = ec.check_conservative(law, alpha)
        assert bool(verdict) == holds
        assert_evidence(law, alpha, verdict)


def test_a_hopeless_horizon_is_refused_before_any_error_vector_is_formed(monkeypatch):
    monkeypatch.delattr(protocol, "_carry")
    with pytest.raises(ec.LimitError, match="pairs"):
        ec.error_law(MEAN, {0: "1/2", 1: "1/2"}, 1000, "3/10")


def test_a_long_horizon_with_few_error_vectors():
    law = ec.error_law(MEAN, {0: "1/2", 1: "1/2"}, 60, "1/60")
    assert law == {(0,) * 60: 1 - F(1, 2**59), (0,) * 59 + (1,): F(1, 2**59)}


def test_smoothed_errors_are_exact_for_every_iid_law():
    p, q = sympy.symbols("p q")
    law = {0: p, 1: q, 2: 1 - p - q}
    assert ec.check_exact(ec.error_law(MEAN, law, 4, "1/3", smoothed=True), "1/3")
    assert not ec.check_exact(ec.error_law(MEAN, law, 4, "1/3"), "1/3")
    with pytest.raises(ec.NumberError, match="substitute"):
        ec.check_conservative(ec.error_law(MEAN, law, 4, "1/3"), "1/3")


@given(st.lists(st.integers(0, 4), min_size=8, max_size=8).filter(any), levels)
def test_domination_matches_the_up_sets(weights, alpha):
    law = {x: F(weight, sum(weights)) for x, weight in zip(product((0, 1), repeat=3), weights, strict=True)}
    excess = max(sum(law[x] - oracles.bernoulli(x, alpha) for x in vectors) for vectors in UP_SETS)
    verdict = ec.check_conservative(law, alpha)
    assert excess == (0 if verdict else verdict.witness.probability - verdict.witness.bound)
    assert_evidence(law, alpha, verdict)


@given(st.dictionaries(st.tuples(*[st.integers(0, 1)] * 6), st.integers(1, 9), min_size=1), levels)
def test_the_evidence_on_larger_cubes(weights, alpha):
    law = {x: F(weight, sum(weights.values())) for x, weight in weights.items()}
    assert_evidence(law, alpha, ec.check_conservative(law, alpha))


@pytest.mark.parametrize("errors", [(1, 1), (1, 1, 0)])
def test_marginals_and_error_counts_are_not_enough(errors):
    assert not ec.check_conservative({(0,) * len(errors): "1/2", errors: "1/2"}, "1/2")


def test_errors_may_be_likely_given_the_past():
    law = ec.error_law(ec.ConformalPredictor(scores.ranking(range(3)), range(3)), LAW, 4, "1/2")
    given_the_past = [chance / (chance + law.get((*x[:-1], 0), 0)) for x, chance in law.items() if x[-1]]
    assert max(given_the_past) > F(1, 2)
    assert ec.check_conservative(law, "1/2")


def test_the_smallest_excess_counts():
    tiny = F(1, 10**40)
    assert not ec.check_conservative({(0,): F(1, 2) - tiny, (1,): F(1, 2) + tiny}, "1/2")
    assert ec.check_conservative(ec.error_law(MEAN, LAW, 0, 0), 0)


@pytest.mark.parametrize("law", [{}, {(0,): "1/2"}, {(0,): 0.5, (0, 1): 0.5}, {(2,): 1}, {"01": 1}, [1]])
def test_bad_error_laws(law):
    with pytest.raises(ec.InputError):
        ec.check_conservative(law, 0.5)
