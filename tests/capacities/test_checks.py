from fractions import Fraction as F
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from tests import models, oracles

METHODS = ("auto", "definition")


def any_model(most):
    consonant = models.contours(models.label_lists(most)).map(ec.plausibility)
    return models.capacities(models.label_lists(most)) | consonant | consonant.map(lambda upper: upper.conjugate())


@given(st.tuples(any_model(3), st.integers(1, 4)) | st.tuples(any_model(4), st.integers(1, 2)), st.booleans())
def test_k_order_checks_agree_with_every_family_of_events(case, monotone):
    model, k = case
    check, oracle = (
        (ec.check_monotone, oracles.is_monotone) if monotone else (ec.check_alternating, oracles.is_alternating)
    )
    expected = oracle(model.labels, {event: model(event) for event in model.events()}.get, k)
    for method in METHODS:
        verdict = check(model, k, method)
        assert bool(verdict) == expected
        if k >= len(model.labels):
            assert bool(check(model, method=method)) == expected
        if broken := verdict.witness:
            join = frozenset.intersection if monotone else frozenset.union
            assert (broken.left, broken.right) == (
                model(broken.event),
                oracles.alternating_sum(model, broken.events, join),
            )
            assert broken.left < broken.right if monotone else broken.left > broken.right
            assert all(event <= broken.event if monotone else event >= broken.event for event in broken.events)
            assert len(broken.events) <= k


@given(models.tables(models.label_lists(5)))
def test_the_order_is_that_of_the_mobius_sums(lower):
    every, masses = oracles.events(lower.labels), lower.mobius()
    broken = [
        len(c) for c in every[1:] for b in every if c <= b and sum(m for a, m in masses.items() if c <= a <= b) < 0
    ]
    assert ec.monotonicity_order(lower) == ec.monotonicity_order(lower.conjugate()) == min(broken, default=inf) - 1


@pytest.mark.parametrize("k", range(2, 8))
def test_each_order_differs_from_the_next(k):
    lower = ec.LowerProbability(range(k + 1), [{k: 1, k + 1: k}.get(m.bit_count(), 0) for m in range(2 << k)], k)
    assert ec.check_monotone(lower, k)
    assert not ec.check_monotone(lower, k + 1)
    assert not ec.check_alternating(lower.conjugate(), 10**30)


@given(any_model(4))
def test_maxitivity_consonance_and_precision(model):
    every, upper = oracles.events(model.labels), model.as_lower().conjugate()
    additive = all(model(a | b) == model(a) + model(b) for a in every for b in every if not a & b)
    for method in METHODS:
        for check, value in ((ec.check_maxitive, model), (ec.check_consonant, upper)):
            verdict = check(model, method)
            assert bool(verdict) == all(value(a | b) == max(value(a), value(b)) for a in every for b in every)
            if broken := verdict.witness:
                first, second = broken.events
                assert value(first | second) == broken.left != broken.right == max(value(first), value(second))
        verdict = ec.check_precise(model, method)
        assert bool(verdict) == additive
        if broken := verdict.witness:
            assert model(broken.event) == broken.left != broken.right == sum(model({y}) for y in broken.event)


def test_a_large_contour_is_checked_without_a_table():
    upper = ec.plausibility(ec.Contour({label: F(1, label + 1) for label in range(1000)}))
    assert ec.check_alternating(upper)
    assert ec.check_maxitive(upper)
    assert ec.check_coherent(upper)
    assert not ec.classify(upper)["precise"]


def test_refusals():
    contour = ec.Contour({"a": 1})
    for k in (0, 1.5, "two"):
        with pytest.raises(ec.NumberError, match="k must"):
            ec.check_alternating(contour, k)
    with pytest.raises(ec.ModelError, match="conjugate"):
        ec.check_monotone(contour)
    with pytest.raises(ec.InputError, match="method"):
        ec.check_maxitive(contour, "fast")


def test_a_contour_below_1_is_not_consonant():
    verdict = ec.check_consonant(ec.Contour({"a": "1/2", "b": 0}))
    assert (verdict.holds, verdict.witness) == (False, F(1, 2))


def test_a_model_is_monotone_of_its_own_order():
    coin = ec.LowerProbability("ab", [0, 1, 1, 2], 2)
    assert "∞-monotone" in ec.check_monotone(coin, ec.monotonicity_order(coin)).message
