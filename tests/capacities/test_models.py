import pickle
from fractions import Fraction as F
from itertools import pairwise, permutations
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from tests import models, oracles

POSTER = ec.Contour({"A": "21/101", "B": "51/101", "C": 1})
ANY = (
    models.capacities()
    | models.contours().map(ec.plausibility)
    | models.contours().map(lambda pi: ec.plausibility(pi).conjugate())
)


def test_the_posters_contour():
    assert {"A": F(21, 101), "B": F(51, 101), "C": 1} == POSTER
    assert [POSTER.region(alpha) for alpha in (0, "21/101", "1/2", 1)] == [set("ABC"), set("BC"), set("BC"), set()]
    assert ec.plausibility(POSTER).conjugate().mobius() == {
        frozenset("C"): F(50, 101),
        frozenset("BC"): F(30, 101),
        frozenset("ABC"): F(21, 101),
    }
    assert ec.plausibility(POSTER).shapley() == (F(7, 101), F(22, 101), F(72, 101))
    assert "Z" not in POSTER


def test_a_contour_is_made_consonant_only_on_request():
    contour = ec.Contour({"A": "2/5", "B": "1/5", "C": "2/5"})
    assert (contour.upper({"A", "B"}), contour.upper(set())) == (F(2, 5), 0)
    assert (contour.credibility, contour.confidence) == (F(2, 5), F(3, 5))
    assert list(contour.normalised("raise").values()) == [1, F(1, 5), 1]
    assert list(contour.normalised("divide").values()) == [1, F(1, 2), 1]
    with pytest.raises(ec.NotConsonantError, match=r"2/5.*'raise'.*'divide'"):
        ec.plausibility(contour)
    assert (POSTER.confidence, ec.Contour({"A": 0}).confidence) == (F(50, 101), 1)


@given(ANY, st.data())
def test_transforms_are_those_of_the_definitions(model, data):
    labels, every, lower = model.labels, oracles.events(model.labels), model.as_lower()
    masses = {a: sum((-1) ** len(a - b) * lower(b) for b in every if b <= a) for a in every}
    assert model.mobius() == {event: mass for event, mass in masses.items() if mass}
    assert type(model).from_mass(labels, model.mobius()) == model
    for event in every:
        assert model.conjugate()(event) == 1 - model(every[-1] - event)
        assert model.commonality(event) == sum(masses[other] for other in every if other >= event)
    orders = list(permutations(labels))
    gains = [[model({*o[: o.index(y) + 1]}) - model({*o[: o.index(y)]}) for o in orders] for y in labels]
    assert model.shapley() == tuple(sum(gain) / factorial(len(labels)) for gain in gains)
    gamble = dict(zip(labels, data.draw(models.gambles(len(labels))), strict=True))
    heights = sorted(set(gamble.values()))
    layers = ((high - low) * model({y for y in labels if gamble[y] >= high}) for low, high in pairwise(heights))
    assert model.choquet(gamble) == heights[0] + sum(layers)


@given(ANY)
def test_models_are_immutable_comparable_and_picklable(model):
    by_event = {event: model(event) for event in model.events()}
    reordered = type(model)(model.labels[::-1], by_event)
    assert model == reordered == pickle.loads(pickle.dumps(model)) == eval(repr(model), {**vars(ec), "Fraction": F})
    assert hash(model) == hash(reordered)
    assert model != model.conjugate()
    with pytest.raises(AttributeError):
        model.space = None
    with pytest.raises(ValueError, match="read-only"):
        model.numerators[0] = 1


def test_tables_differ_on_any_event():
    assert ec.UpperProbability("abc", [0, 1, 1, 1, 1, 1, 1, 2], 2) != ec.UpperProbability(
        "abc", [0, 1, 1, 2, 1, 1, 1, 2], 2
    )


def test_every_form_of_a_table_reads_the_same_and_is_copied():
    array = np.array([0, 2, 4, 8])
    expected = ec.LowerProbability("ab", array, denominator=8)
    forms = [array.astype(np.uint64), array.astype(object), array * 1.0, list(array), iter([0, "2", 4.0, F(8)])]
    assert all(ec.LowerProbability("ab", values, 8) == expected for values in forms)
    assert ec.LowerProbability("ab", {("a",): 2, frozenset("b"): 4}, 8) == expected
    assert ec.LowerProbability("ab", [0, 2**61, 2**62, 2**63], 2**63) == expected
    array[1] = 0
    assert expected({"a"}) == F(1, 4)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: ec.Contour({"a": 2}), "at 'a'.*between 0 and 1"),
        (lambda: ec.Contour({"a": float("nan")}), "NaN"),
        (lambda: ec.Contour({}), "no labels"),
        (lambda: ec.Contour([1]), "mapping"),
        (lambda: ec.Contour({"a": 0}).normalised("divide"), "raise"),
        (lambda: POSTER.normalised("sum"), "'raise' or 'divide'"),
        (lambda: POSTER.region(2), "alpha"),
        (lambda: POSTER.upper({"Z"}), "'Z'"),
        (lambda: ec.LowerProbability("ab", {("a",): 0}), r"lacks 1 .*\{b\}"),
        (lambda: ec.LowerProbability("ab", {"a": 0, "b": 0}), "not an event"),
        (lambda: ec.LowerProbability("ab", {("a", "b"): 1, ("b", "a"): 1}), "twice"),
        (lambda: ec.LowerProbability("ab", [0, 0, 1]), "4 values"),
        (lambda: ec.LowerProbability("ab", [0, 0, 0, "1/2"]), "must be 1"),
        (lambda: ec.LowerProbability("ab", [1, 0, 0, 1]), "must be 0"),
        (lambda: ec.LowerProbability("ab", [0, -1, 0, 1]), "between"),
        (lambda: ec.UpperProbability("ab", [0, 0, 2, 1]), "between"),
        (lambda: ec.UpperProbability("ab", [0, 0, 0, 0], 0), "denominator"),
        (lambda: ec.LowerProbability(range(27), []), "limit of 26"),
        (lambda: ec.LowerProbability.from_mass("ab", {("a",): "1/2"}), "sum to 1"),
        (lambda: ec.LowerProbability.from_mass("ab", {(): 1}), "empty event"),
    ],
)
def test_refusals(build, cause):
    with pytest.raises(ec.ExactCPError, match=cause):
        build()


def test_masses_are_one_kind_of_mapping_for_contours_and_tables():
    from_contour = ec.plausibility(ec.Contour({"a": "1/4", "b": 1})).mobius()
    from_table = ec.UpperProbability("ab", [0, 1, 4, 4], 4).mobius()
    assert from_contour.summary() == from_table.summary()
    for masses in (from_contour, from_table):
        assert (masses[{"b"}], masses.get(frozenset("a")), "b" in masses) == (F(3, 4), None, False)
