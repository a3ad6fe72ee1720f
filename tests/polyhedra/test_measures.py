"""Closed forms for volume and centre of mass, against the triangulation of the same set."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.polyhedra.supermodular import Supermodular
from tests import models


def assert_measures_agree(fast, literal):
    assert fast.dimension() == literal.dimension()
    assert fast.volume() == literal.volume()
    assert fast.centre_of_mass() == literal.centre_of_mass()


@given(models.tables(models.label_lists(5)).filter(lambda table: ec.check_monotone(table, 2)))
def test_two_monotone_tables(table):
    assert_measures_agree(
        Supermodular(table.numerators, table.denominator), ec.credal_set(table).polytope("definition")
    )


@given(st.integers(1, 5), st.data())
def test_intervals(size, data):
    centre, steps = data.draw(models.points(size)), models.DENOMINATORS.flatmap(models.shares)
    lows, highs = ([min(1, max(0, mass + sign * data.draw(steps))) for mass in centre] for sign in (-1, 1))
    credal = ec.credal_set(ec.probability_intervals(range(size), lows, highs))
    assert_measures_agree(credal.polytope(), credal.polytope("definition"))
    assert ec.maximum_entropy_point(credal) == ec.maximum_entropy_point(credal.lower_probability())


def test_the_permutohedron_has_the_volume_of_cayleys_formula():
    table = ec.LowerProbability(range(9), [mask.bit_count() * (mask.bit_count() - 1) // 2 for mask in range(512)], 36)
    assert ec.credal_set(table).volume() == F(9**7 * 40320, 36**8)


def test_many_intervals():
    credal = ec.credal_set(ec.imprecise_dirichlet(dict.fromkeys(range(200), 1), s=2))
    assert (credal.dimension(), credal.volume()) == (199, F(2, 202) ** 199)
    assert set(credal.centre_of_mass()) == set(ec.maximum_entropy_point(credal)) == {F(1, 200)}


def test_a_volume_that_would_take_hours_is_refused():
    with pytest.raises(ec.LimitError, match="volume"):
        ec.credal_set(ec.LowerProbability(range(18), [mask.bit_count() ** 2 for mask in range(2**18)], 324)).volume()
