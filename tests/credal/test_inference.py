from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import exactcp as ec
from tests import models, oracles

METHODS = ("auto", "definition")


def corners(credal):
    hull = getattr(credal.model, "points", None)
    return hull or oracles.vertices(len(credal.labels), models.gains(credal.model))


@pytest.mark.usefixtures("every_route")
@given(models.credal_sets(), st.data())
def test_expectations_are_the_extremes_over_the_vertices(credal, data):
    points, gamble = corners(credal), data.draw(models.gambles(len(credal.labels)))
    assume(points)
    means = [oracles.dot(gamble, point) for point in points]
    for method in METHODS:
        assert (credal.lower(gamble, method=method), credal.upper(gamble, method=method)) == (min(means), max(means))
        best = credal.maximise(dict(zip(credal.labels, gamble, strict=True)), method=method)
        assert best.point in credal.vertices()
        assert oracles.dot(gamble, best.point) == best.value == max(means)
        envelope = credal.lower_probability(method)
        for event in oracles.events(credal.labels):
            chances = [oracles.chance(credal.labels, point, event) for point in points]
            assert envelope(event) == credal.lower(event, method=method) == min(chances)
            assert credal.upper(event, method=method) == max(chances)


@given((models.contours() | models.capacities() | models.assessments()).map(ec.credal_set) | models.hulls(), st.data())
def test_conditioning_is_bayes_rule_on_the_vertices(credal, data):
    labels, points, gamble = credal.labels, corners(credal), data.draw(models.gambles(len(credal.labels)))
    assume(points)
    for event in oracles.events(labels)[1:]:
        inside = [value * (label in event) for label, value in zip(labels, gamble, strict=True)]
        ratios = [oracles.dot(inside, p) / mass for p in points if (mass := oracles.chance(labels, p, event))]
        vacuous = [value for label, value in zip(labels, gamble, strict=True) if label in event]
        natural = ratios if len(ratios) == len(points) else vacuous
        assert (credal.lower(gamble, given=event), credal.upper(gamble, given=event)) == (min(natural), max(natural))
        if ratios:
            assert credal.lower(gamble, given=event, regular=True) == min(ratios)
        else:
            with pytest.raises(ec.ModelError, match="upper probability zero"):
                credal.lower(gamble, given=event, regular=True)
        if natural is vacuous:
            with pytest.raises(ec.ModelError, match="lower probability zero"):
                credal.minimise(gamble, given=event)


def assert_loses(labels, witness):
    gains = [(s, models.gain(labels, bound, -1 if bound.lower is None else 1)) for bound, s in witness.stakes.items()]
    totals = [sum(stake * gain[at] for stake, gain in gains) for at, label in enumerate(labels) if label in witness.on]
    assert min(witness.stakes.values()) > 0
    assert max(totals) == -witness.loss < 0


@pytest.mark.usefixtures("every_route")
@given(models.contours() | models.capacities() | models.capacities() | models.assessments())
def test_coherence_is_that_each_bound_is_reached(model):
    gains = models.gains(model)
    points = oracles.vertices(len(model.labels), gains)
    reached = bool(points) and all(any(not oracles.dot(gain, point) for point in points) for gain in gains)
    for method in METHODS:
        avoids, coherent = ec.check_avoids_sure_loss(model, method), ec.check_coherent(model, method)
        assert (bool(avoids), bool(coherent)) == (bool(points), reached)
        if not points:
            assert_loses(model.labels, avoids.witness)
            assert_loses(model.labels, coherent.witness)
        elif not reached:
            bound, implied = coherent.witness.bound, coherent.witness.implied
            gain = models.gain(model.labels, bound, -1 if bound.lower is None else 1)
            stated = bound.upper if bound.lower is None else bound.lower
            assert abs(implied - stated) == min(oracles.dot(gain, point) for point in points) > 0
    if points:
        corrected = ec.natural_extension(model)
        assert type(corrected) is type(model)
        assert oracles.vertices(len(model.labels), models.gains(corrected)) == points
        assert ec.check_coherent(corrected)
        assert (corrected == model) == reached


def avoids_partial_loss(labels, bounds):
    """Each non-empty family of one-sided bounds is met by some point on the union of their conditions."""
    for family in oracles.events(range(len(bounds)))[1:]:
        on = [at for at, label in enumerate(labels) if any(label in (bounds[i][1] or labels) for i in family)]
        if not oracles.vertices(len(on), [[bounds[i][0][at] for at in on] for i in family]):
            return False
    return True


@given(models.assessments(models.label_lists(3, 2), conditional=True), st.data())
def test_conditional_bounds_against_every_family_of_them(model, data):
    assume(len(model.sides) <= 5)
    labels = model.labels
    bounds = list(zip(models.gains(model), (side.bound.given for side in model.sides), strict=True))
    avoids = ec.check_avoids_sure_loss(model)
    assert bool(avoids) == avoids_partial_loss(labels, bounds)
    reached = all(avoids_partial_loss(labels, [*bounds, ([-value for value in gain], on)]) for gain, on in bounds)
    assert bool(ec.check_coherent(model)) == (bool(avoids) and reached)
    if not avoids:
        assert_loses(labels, avoids.witness)
        return
    # The natural extension is the least upper bound that can be added without partial loss.
    gamble, event = data.draw(models.gambles(len(labels))), data.draw(st.sampled_from(oracles.events(labels)[1:]))
    value = ec.credal_set(model).lower(gamble, given=event)
    for gap in (0, F(1, 10**200)):
        added = models.gain(labels, ec.Bound(gamble, upper=value - gap, given=event), -1)
        assert avoids_partial_loss(labels, [*bounds, (added, event)]) == (not gap)
    assert ec.check_coherent(ec.natural_extension(model))


def test_a_non_empty_credal_set_can_incur_partial_loss():
    model = ec.Assessment("abc", [ec.Bound({label}, lower="3/4", given={"a", "b"}) for label in "ab"])
    assert list(ec.credal_set(model).vertices()) == [(0, 0, 1)]
    assert "partial loss" in str(ec.check_avoids_sure_loss(model))
    assert not ec.check_coherent(model)
    with pytest.raises(ec.ModelError, match="partial loss"):
        ec.credal_set(model).lower({"a"}, given={"a", "b"})
    with pytest.raises(ec.ModelError, match="no coherent correction"):
        ec.natural_extension(model)


def test_a_conditional_bound_holds_where_its_condition_has_lower_probability_zero():
    model = ec.Assessment("abc", [ec.Bound({"a"}, lower="3/4", given={"a", "b"})])
    assert ec.check_coherent(model)
    assert ec.credal_set(model).lower({"a"}, given={"a", "b"}) == F(3, 4)


def test_a_contour_that_is_not_consonant_incurs_sure_loss():
    verdict = ec.check_coherent(ec.Contour({"a": "2/5", "b": "1/5"}))
    assert not verdict
    assert_loses("ab", verdict.witness)


def test_constructors():
    box = ec.credal_set(ec.p_box("abc", [0, "1/2", 1], ["1/4", "3/4", 1]))
    assert (box.lower({"b"}), box.upper({"b"})) == (F(1, 4), F(3, 4))
    mixture = ec.linear_vacuous({"a": "1/2", "b": "1/4", "c": "1/4"}, "1/5")
    assert ec.credal_set(mixture).lower([4, 8, 2]) == F(4, 5) * F(9, 2) + F(1, 5) * 2
    dirichlet = ec.imprecise_dirichlet({"a": 20, "b": 30, "c": 50})
    assert ec.credal_set(dirichlet).upper({"a", "b"}) == F(52, 102)
    assert all(map(ec.check_coherent, [mixture, dirichlet, ec.imprecise_dirichlet({"a": 0})]))
    assert ec.credal_set(ec.imprecise_dirichlet({"a": 0, "b": 0})).volume() == 1
    assert ec.credal_set(ec.imprecise_dirichlet(dict.fromkeys(range(5000), 1), s=1)).lower({0}) == F(1, 5001)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: ec.Bound({"a"}), "says nothing"),
        (lambda: ec.Bound(("a", "b"), 0), "ambiguous"),
        (lambda: ec.Bound("a", 0), "ambiguous"),
        (lambda: ec.Bound(3, 0), "event"),
        (lambda: ec.Bound({"a"}, 1 / 3), "1/3"),
        (lambda: ec.Bound({"a"}, 0, given=set()), "non-empty"),
        (lambda: ec.Assessment("ab", [ec.Bound({"c"}, 0)]), "label space"),
        (lambda: ec.Assessment("ab", [ec.Bound({"a"}, 0, given={"c"})]), "label space"),
        (lambda: ec.Assessment("ab", [ec.Bound([1], 0)]), "each of the 2 labels"),
        (lambda: ec.Assessment("ab", [ec.Bound({"a": 1}, 0)]), "no value for 'b'"),
        (lambda: ec.Assessment("ab", ec.Bound({"a"}, 0)), "list"),
        (lambda: ec.p_box("ab", ["1/2", "1/4"], [1, 1]), "never fall"),
        (lambda: ec.probability_intervals("ab", [0, 0], [1, 20]), "between 0 and 1"),
        (lambda: ec.imprecise_dirichlet({"a": 1}, s=0), "positive"),
        (lambda: ec.credal_set({"a": 1}), "Contour"),
    ],
)
def test_refusals(build, cause):
    with pytest.raises(ec.ExactCPError, match=cause):
        build()


@given(models.bounded_models() | models.hulls())
def test_the_repr_of_a_model_rebuilds_it(model):
    assert eval(repr(model), {**vars(ec), "Fraction": F}) == model
    assert model._repr_html_().startswith("<table")


def test_the_correction_of_a_credal_set_is_the_same_set_and_coherent():
    loose = ec.credal_set(ec.probability_intervals("ab", ["1/2", 0], [1, 1]))
    assert not ec.check_coherent(loose)
    assert ec.check_coherent(ec.natural_extension(loose))
    assert ec.natural_extension(loose) == loose


def test_a_class_with_no_verdict_is_refused_by_name():
    with pytest.raises(ec.InputError, match="'avoids sure loss', 'coherent'"):
        ec.classify(ec.probability_intervals("ab", [1, 1], [1, 1]))["belief"]
