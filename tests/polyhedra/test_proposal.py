"""The route for long numbers: cofactors from residues, and the exact confirmation of what floats propose."""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations, product
from math import prod
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactcp as ec
from exactcp.core.integers import integer_array, leading_bits, normalised
from exactcp.core.subsets import subset_sums
from exactcp.polyhedra import boundary, cofactors, enumeration, generated, proposal
from exactcp.polyhedra.hull import span_of
from exactcp.polyhedra.systems import SubsetSystem
from tests import models, oracles


def determinant(rows):
    return sum(
        (-1) ** sum(a > b for a, b in combinations(order, 2))
        * prod(row[at] for row, at in zip(rows, order, strict=True))
        for order in permutations(range(len(rows)))
    )


ENTRIES = st.sampled_from([0, 1, -1, 2**27, 2**28 - 57, -(2**63), 10**40]) | st.integers(-(2**90), 2**90)


@given(st.integers(2, 4).flatmap(lambda size: st.lists(st.tuples(*[ENTRIES] * size), min_size=size, max_size=5)))
def test_cofactors_are_determinants(rows):
    size = len(rows[0])
    expected = {
        basis: [determinant([*(rows[at] for at in basis), unit]) for unit in np.eye(size, dtype=int).tolist()]
        for basis in permutations(range(len(rows)), size - 1)
    }
    bits = cofactors.cofactor_bits(integer_array(rows), np.array(list(expected))).tolist()
    assert all(max(map(abs, vector)) < 2**most for vector, most in zip(expected.values(), bits, strict=True))
    found = cofactors.cofactors(integer_array(rows), np.array(list(expected)))
    if found is None:  # the first rows of a basis are dependent, at least modulo the first prime
        assert any(all(entry % (2**28 - 57) == 0 for entry in vector) for vector in expected.values())
    else:
        assert found.tolist() == list(expected.values())


@pytest.mark.parametrize("power", [*range(10, 45), 1000])
def test_cofactors_that_reach_hadamards_bound(power):
    rows = integer_array([[2**power, 0, 0], [0, 2**power, 0]])
    assert cofactors.cofactors(rows, np.array([[0, 1], [1, 0]])).tolist() == [[0, 0, 4**power], [0, 0, -(4**power)]]


def test_cofactors_decline_what_int64_cannot_hold():
    assert cofactors.cofactors(integer_array([[2**14000, 1, 1], [1, 1, 2**14000]]), np.array([[0, 1]])) is None
    assert cofactors.cofactors(integer_array([[1, 2**28000], [1, 1]]), np.array([[0], [1]])) is None
    assert cofactors.cofactors(np.eye(128, dtype=np.int64), np.arange(127)[None]) is None


@given(st.lists(ENTRIES, min_size=1, max_size=4))
def test_leading_bits(row):
    factor = F(2) ** (27 - max(map(abs, row)).bit_length())
    assert leading_bits(integer_array([row]), 27).tolist() == [[entry * factor // 1 for entry in row]]


def confirm(rows, bases):
    rows, bases = integer_array(rows), np.array(bases)
    found = proposal.confirmed_rays(rows, bases, cofactors.cofactors(rows, bases))
    return found if found is None else sorted(map(normalised, found.rays.tolist()))


@pytest.mark.parametrize("gap", [10**30, 1, 0, -1])
def test_only_a_complete_and_feasible_proposal_is_confirmed(gap):
    """A triangle with a corner cut off, and a last row that misses, touches or cuts another corner by 10^-40."""
    rows = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 1, 1], [10**40, gap, 10**40]]
    corners, outcomes = sorted(oracles.vertices(3, rows)), []
    independent = [pair for pair in combinations(range(5), 2) if oracles.rank([rows[at] for at in pair]) == 2]
    for count in range(1, 6):
        outcomes += [confirm(rows, bases) for bases in combinations(independent, count)]
    assert corners in outcomes
    assert all(outcome in (None, corners) for outcome in outcomes)


def test_a_basis_given_twice_does_not_pair_with_itself():
    assert confirm([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 1], [0, 1]]) is None


@settings(max_examples=30)
@given(models.capacities(models.label_lists(4, 3)) | models.assessments(models.label_lists(5, 3)))
def test_small_degenerate_models_sent_down_this_route(model):
    expected = oracles.vertices(len(model.labels), models.gains(model))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enumeration, "is_long", lambda rows, size: size > 2)
        assert ec.credal_set(model).vertices("definition") == expected


def geometry(points):
    hull = ec.convex_hull(range(len(points[0])), points)
    return Counter(hull.facets()), sorted(hull.vertices()), hull.volume(), hull.centre_of_mass()


@given(st.tuples(st.integers(3, 5), models.DENOMINATORS), st.data())
def test_a_confirmed_boundary_gives_the_same_geometry(shape, data):
    points = data.draw(st.lists(models.points(*shape) | models.points(shape[0], 4), min_size=shape[0], max_size=10))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generated, "_FEW_ENTRIES", 0)
        fast = geometry(points)
        patch.setattr(generated, "_FEW_ENTRIES", 10**9)
        assert fast == geometry(points)


def test_a_boundary_that_is_covered_twice_is_not_measured(monkeypatch):
    points = integer_array([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    monkeypatch.setattr(boundary, "proposed_bases", lambda sides, rows: np.array([[0, 1], [0, 2], [1, 2]] * 2))
    assert boundary.boundary_of(points, span_of(points)) is None


@pytest.mark.parametrize("digits", [4, 30])
def test_long_numbers_need_no_exact_cone_and_give_the_same(digits, monkeypatch):
    random = Random(digits)
    rows = [[random.randint(0, 10**digits) for _ in range(6)] for _ in range(16)]
    points = [normalised(row) for row in rows]

    def answers():
        gambles = ec.Assessment(range(6), [ec.Bound(row, F(sum(row), 7)) for row in rows])
        table = ec.convex_hull(range(6), points[:3]).lower_probability()
        return set(ec.credal_set(gambles).vertices()), geometry(points), set(ec.credal_set(table).vertices())

    with monkeypatch.context() as patch:
        patch.setattr(enumeration, "is_long", lambda rows, size: False)
        patch.setattr(generated, "_FEW_ENTRIES", 10**9)
        exact = answers()
    monkeypatch.setattr(enumeration, "Cone", None)
    monkeypatch.setattr(generated, "hull_facets", None)
    monkeypatch.setattr(cofactors, "_RESIDUES_AT_A_TIME", 2000)
    monkeypatch.setattr(proposal, "_SIGNS_AT_A_TIME", 2000)
    assert answers() == exact


def test_floats_give_up_when_many_bases_share_each_vertex():
    precise = SubsetSystem(subset_sums(list(range(1, 10))), 45)  # one point, at which all 512 rows are tight
    rows = np.vstack([np.eye(9, dtype=np.int64), precise.homogeneous()])
    assert proposal.proposed_bases(rows[:9], rows) is None


@pytest.mark.filterwarnings("error")
def test_points_about_as_far_from_degenerate_as_floats_can_see(monkeypatch):
    def facets():
        random = Random(4)
        grid = [point for point in product(range(3), repeat=5) if sum(point) == 2]
        points = [[entry * 10**12 + random.randint(0, 9) for entry in random.choice(grid)] for _ in range(40)]
        return Counter(ec.convex_hull(range(5), map(normalised, points)).facets())

    answers, is_simple = [], proposal._RoughCone.is_simple
    monkeypatch.setattr(proposal._RoughCone, "is_simple", lambda cone: answers.append(is_simple(cone)) or answers[-1])
    fast = facets()
    assert not all(answers)  # so rounding did break the proposal
    monkeypatch.setattr(generated, "_FEW_ENTRIES", 10**9)
    assert fast == facets()


def test_one_prime_that_divides_a_pivot_makes_the_method_decline():
    assert cofactors.cofactors(integer_array([[2**28 - 57, 0, 0], [0, 10**9, 1]]), np.array([[0, 1]])) is None
