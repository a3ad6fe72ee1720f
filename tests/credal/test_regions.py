from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.polyhedra.nested import Nested
from exactcp.polyhedra.supermodular import Supermodular
from tests import models, oracles

POSTER = ec.Contour({"A": "21/101", "B": "51/101", "C": 1})


@given(models.credal_sets() | models.hulls(models.label_lists(7, 7)), st.data())
def test_ihdrs_and_their_path_are_those_of_the_definition(credal, data):
    labels, points = credal.labels, list(credal.vertices())
    assume(points)
    weights = data.draw(st.none() | st.lists(st.sampled_from([1, 2, F(1, 2), 10**40]), min_size=7, max_size=7))
    weights = weights and weights[: len(labels)]
    for method in ("auto", "definition"):
        path = ec.ihdr_path(credal, weights, method)
        assert [step.start for step in path] == [0, *(step.stop for step in path[:-1])]
        assert path[-1].start == path[-1].stop == 1
        assert len({step.events for step in path}) == len(path)
        for step in path[:3] + path[3:][-3:]:
            for alpha in (step.start, step.stop - (step.stop - step.start) / 10**60):
                expected = oracles.ihdrs(labels, points, alpha, weights or [1] * len(labels))
                assert list(step.events) == ec.ihdrs(credal, alpha, weights, method)
                assert set(step.events) == expected


def test_ihdrs_can_be_several_and_need_not_nest():
    assert ec.ihdrs(ec.convex_hull("AB", [["1/2", "1/2"]]), "1/2") == [{"A"}, {"B"}]
    hull = ec.convex_hull("ABC", [[0, "1/5", "4/5"], ["3/5", "2/5", 0]])
    assert (ec.ihdrs(hull, "2/5"), ec.ihdrs(hull, "4/5")) == ([{"A", "C"}], [{"B"}])


@given(models.contours(models.label_lists(5)))
def test_the_conformal_region_is_the_ihdr(contour):
    assert ec.check_cpr_is_ihdr(contour)
    assert ec.check_cpr_is_ihdr(contour, region=contour.region)
    assert ec.check_cpr_is_ihdr(contour, alpha=contour["a"])


@pytest.mark.parametrize(
    "region",
    [
        lambda alpha: {label for label in POSTER if POSTER[label] >= alpha},
        lambda alpha: POSTER.region(min(1, alpha + F(1, 10**40))),
        lambda alpha: POSTER.region(alpha if alpha.denominator in (1, 101) else 0),
        lambda alpha: POSTER.region(alpha) or {"C"},
    ],
)
def test_a_wrong_region_fails(region):
    verdict = ec.check_cpr_is_ihdr(POSTER, region=region)
    assert not verdict
    assert verdict.witness.region == region(verdict.witness.alpha) != POSTER.region(verdict.witness.alpha)
    assert verdict.witness.ihdrs == (POSTER.region(verdict.witness.alpha),)


@pytest.mark.parametrize("size", [3, 20])
def test_a_fault_in_the_conformal_region_is_caught(size, monkeypatch):
    monkeypatch.setattr(ec.Contour, "region", lambda pi, alpha: frozenset(y for y in pi if pi[y] >= alpha))
    assert not ec.check_cpr_is_ihdr(ec.Contour({label: F(label + 1, size) for label in range(size)}))


def test_the_definition_needs_no_fast_route(monkeypatch):
    def broken(*_):
        raise AssertionError("a fast route was taken")

    monkeypatch.setattr(Nested, "__init__", broken)
    monkeypatch.setattr(Supermodular, "__init__", broken)
    monkeypatch.setattr("exactcp.core.subsets.mobius", broken)
    monkeypatch.setattr("exactcp.capacities.maxitivity._first_split", broken)
    checks = (ec.check_alternating, ec.check_maxitive, ec.check_coherent, ec.check_avoids_sure_loss)
    assert all(check(POSTER, method="definition") for check in (*checks, ec.check_cpr_is_ihdr))
    credal = ec.credal_set(POSTER)
    assert credal.lower({"C"}, method="definition") == F(50, 101)
    assert ec.ihdrs(credal, "1/4", method="definition") == [{"B", "C"}]
    assert len(credal.vertices("lp")) == 4
    with pytest.raises(AssertionError, match="fast route"):
        ec.credal_set(POSTER).lower({"C"})


def test_a_large_contour_needs_no_table():
    size = 20_000
    contour = ec.Contour({label: F(1, label + 1) for label in range(size)})
    assert ec.ihdrs(ec.credal_set(contour), "1/100") == [set(range(99))]
    assert ec.credal_set(contour).upper([int(label > 9) for label in range(size)]) == F(1, 11)
    assert "closed-form" in ec.check_cpr_is_ihdr(contour, "1/100").scope
    with pytest.raises(ec.LimitError, match="one alpha"):
        ec.check_cpr_is_ihdr(contour)
    with pytest.raises(ec.LimitError, match="default method"):
        ec.check_cpr_is_ihdr(contour, method="definition")


def test_refusals():
    with pytest.raises(ec.NumberError, match="alpha"):
        ec.check_cpr_is_ihdr(POSTER, "3/2")
    with pytest.raises(ec.NotConsonantError):
        ec.check_cpr_is_ihdr(ec.Contour({"A": "1/2"}))
    with pytest.raises(ec.ScoreError, match="alpha = 0"):
        ec.check_cpr_is_ihdr(POSTER, region=lambda alpha: 1 / alpha)
    with pytest.raises(ec.NumberError, match="positive"):
        ec.ihdrs(ec.credal_set(POSTER), 0, weights=[1, 0, 1])


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=8))
def test_ihdrs_of_intervals_are_those_of_the_definition(rows):
    total = sum(count for count, _, _ in rows)
    assume(total)
    lows = [F(max(0, count - below), total) for count, below, _ in rows]
    highs = [F(min(total, count + above), total) for count, _, above in rows]
    credal = ec.credal_set(ec.probability_intervals(range(len(rows)), lows, highs))
    for step in ec.ihdr_path(credal, method="definition"):
        assert ec.ihdrs(credal, step.start) == ec.ihdrs(credal, (step.start + step.stop) / 2) == list(step.events)


def test_ihdrs_of_intervals_need_no_table():
    model = ec.imprecise_dirichlet({label: 1 if label else 99 for label in range(100)})
    assert ec.ihdrs(model, "1/2") == [{0, label} for label in range(1, 100)]


@pytest.mark.parametrize("method", ["auto", "definition"])
def test_too_many_ihdrs_are_refused(method, monkeypatch):
    monkeypatch.setattr("exactcp.credal.ihdr.ENTRIES", 59)  # there are 20 of 3 labels
    with pytest.raises(ec.LimitError, match="60 labels in the IHDRs"):
        ec.ihdrs(ec.linear_vacuous(dict.fromkeys(range(6), "1/6"), 0), "1/2", method=method)
