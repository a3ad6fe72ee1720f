from fractions import Fraction as F
from math import inf, prod

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.credal.logarithms import sign
from tests import models, oracles

POSTER = ec.credal_set(ec.Contour({"A": "21/101", "B": "51/101", "C": 1}))


def bits(terms):
    return sympy.Add(*(weight * sympy.log(sympy.Rational(number)).evalf(300) for weight, number in terms)) / sympy.log(
        2
    ).evalf(300)


def close(expression, number):
    """Agreement to 250 digits, far below any gap between the 40-digit cases."""
    return abs(expression.evalf(300) - number) < F(1, 10**250)


def test_the_posters_measures():
    assert ec.lower_entropy(POSTER) == 0
    assert ec.maximum_entropy_point(POSTER) == (F(21, 101), F(30, 101), F(50, 101))
    assert round(float(ec.upper_entropy(POSTER)), 6) == 1.493477
    assert sympy.expand(ec.hartley(POSTER) - (21 * sympy.log(3, 2) + 30) / 101) == 0
    assert ec.widest_interval(POSTER) == F(51, 101)


@given(models.credal_sets())
def test_measures_against_the_vertices(credal):
    points, labels = list(credal.vertices()), credal.labels
    assume(points)
    assert close(ec.lower_entropy(credal), min(bits((-p, p) for p in point if p) for point in points))
    chances = {event: [oracles.chance(labels, point, event) for point in points] for event in oracles.events(labels)}
    assert ec.widest_interval(credal) == max(max(row) - min(row) for row in chances.values())
    masses = {a: sum((-1) ** len(a - b) * min(chances[b]) for b in chances if b <= a) for a in chances}
    assert close(ec.hartley(credal), bits((mass, len(event)) for event, mass in masses.items() if event))


@pytest.mark.usefixtures("every_route")
@given(models.contours() | models.tables(models.label_lists(5)))
def test_the_maximum_entropy_point_is_majorised_by_every_vertex(model):
    assume(isinstance(model, ec.Contour) or ec.check_monotone(model, 2))
    credal = ec.credal_set(model)
    point = ec.maximum_entropy_point(credal)
    assert point in credal
    # Its top level sets hold the least that they can, so no point of the set is flatter.
    for level in point:
        top = {label for label, mass in zip(credal.labels, point, strict=True) if mass >= level}
        assert oracles.chance(credal.labels, point, top) == credal.lower(top, method="definition")
    assert close(ec.upper_entropy(credal), bits((-p, p) for p in point if p))


def test_maximum_entropy_is_refused_where_it_may_be_irrational():
    with pytest.raises(ec.ModelError, match="to_cvxpy"):
        ec.upper_entropy(ec.credal_set(ec.Assessment("abc", [ec.Bound([1, 2, 3], lower="5/2")])))


def test_lower_entropy_tells_vertices_40_digits_apart():
    flatter, sharper = [F(1, 3) + F(1, 10**40), F(2, 3) - F(1, 10**40)], [F(2, 3), F(1, 3)]
    assert ec.lower_entropy(ec.convex_hull("ab", [flatter, sharper])) == sympy.log(3) / sympy.log(2) - F(2, 3)


@given(st.lists(st.tuples(st.integers(-3, 3), st.sampled_from([1, 2, 4, 6, 9, 12, 10**40, 10**40 + 1]))))
def test_the_sign_of_a_sum_of_logarithms(terms):
    value = prod(F(number) ** power for power, number in terms)
    assert sign((F(power, 7), number) for power, number in terms) == (value > 1) - (value < 1)


@given(models.capacities())
def test_each_class_implies_the_next(model):
    found = ec.classify(model)
    chain = [bool(found[name]) for name in ("consonant", "belief", "2-monotone", "coherent", "avoids sure loss")]
    assert chain == sorted(chain)
    assert [bool(found[name]) for name in ("monotone", "2-monotone", "belief")] == [
        found.order >= k for k in (1, 2, inf)
    ]
    assert all((verdict.witness is None) == bool(verdict) for verdict in found.verdicts.values())
    assert found.order == ec.monotonicity_order(model) == ec.classify(model, "definition").order


def test_classifying_assessments_and_sets():
    assert ec.classify(ec.convex_hull("ab", [["1/3", "2/3"]]))["precise"]
    loose = ec.classify(ec.probability_intervals("ab", ["1/2", 0], [1, 1]))
    assert (bool(loose["coherent"]), bool(loose["consonant"])) == (False, True)
    assert ec.classify(ec.Assessment("ab", [ec.Bound({"a"}, 1, 0)])).order is None
