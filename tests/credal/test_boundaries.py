"""Cases at the edges of the fast routes: of int64, of a 64-bit word of rows, of a limit, and of a structure."""

from fractions import Fraction as F
from itertools import permutations
from math import factorial

import pytest

import exactcp as ec
from exactcp.polyhedra import supermodular
from exactcp.polyhedra.nested import Nested
from tests import models, oracles

NEAR_OVERFLOW = [2**bits - 1 for bits in range(56, 66)]


@pytest.mark.parametrize("scale", NEAR_OVERFLOW)
def test_a_tiny_table_near_the_end_of_int64(scale):
    table = [0, *(scale * (mask.bit_count() - 1) // 4 + mask for mask in range(1, 15)), scale]
    lower = ec.LowerProbability(range(4), table, scale)
    assert ec.credal_set(lower).vertices() == oracles.vertices(4, models.gains(lower)) != set()


@pytest.mark.parametrize("scale", NEAR_OVERFLOW)
def test_the_shapley_value_near_the_end_of_int64(scale):
    lower = ec.LowerProbability(range(5), [(scale - mask % 30) * (mask & 1) for mask in range(31)] + [scale], scale)
    gains = [
        sum(
            lower(set(order[: order.index(y) + 1])) - lower(set(order[: order.index(y)]))
            for order in permutations(range(5))
        )
        for y in range(5)
    ]
    assert lower.shapley() == tuple(gain / factorial(5) for gain in gains)


@pytest.mark.parametrize("scale", NEAR_OVERFLOW)
def test_the_envelope_of_intervals_near_the_end_of_int64(scale):
    credal = ec.credal_set(ec.probability_intervals(range(4), [F(1, scale)] * 4, [1 - F(7, scale)] * 4))
    assert credal.lower_probability() == credal.lower_probability("definition")


def test_edges_with_more_facets_than_two_words_hold():
    """A cyclic polytope in four dimensions: any two of its vertices are adjacent, and all are degenerate."""
    count = 19
    curve = [[F(t, 2 * count) ** power / 2 for power in (1, 2, 3, 4)] for t in range(count)]
    hull = ec.convex_hull(range(5), [[*point, 1 - sum(point)] for point in curve])
    assert len(hull.facets()) == count * (count - 3) // 2 > 128
    assert len(hull.edges()) == count * (count - 1) // 2
    assert ec.credal_set(ec.Assessment(range(5), hull.facets())).vertices() == hull.vertices()


def test_vertices_that_are_counted_before_they_are_listed(monkeypatch):
    credal = ec.credal_set(ec.LowerProbability(range(5), [mask.bit_count() ** 2 for mask in range(32)], 25))
    monkeypatch.setattr(supermodular, "COORDINATES", 0)
    monkeypatch.setattr(supermodular, "_STATES_AT_A_TIME", 7)
    assert credal.vertices() == set(permutations([F(odd, 25) for odd in (1, 3, 5, 7, 9)]))


def test_a_segment_has_one_edge():
    [edge] = ec.credal_set(ec.Contour({"a": "1/4", "b": 1})).edges()
    assert set(edge) == {(0, 1), (F(1, 4), F(3, 4))}


@pytest.mark.parametrize("zeros", [0, 1, 2])
def test_the_dimension_of_a_face_of_the_simplex(zeros):
    bounds = [ec.Bound([int(at == zero) for at in range(4)], upper=0) for zero in range(zeros)]
    for more in ([], [ec.Bound([0, 0, 1, 1], upper=1)], [ec.Bound([0, 0, 1, 2], lower="3/2")]):
        assert ec.credal_set(ec.Assessment(range(4), bounds + more)).dimension() == 3 - zeros


def test_the_rows_of_a_contour_have_an_entry_for_each_label():
    polytope = ec.credal_set(ec.Contour({"a": 0, "b": "1/4", "c": 1})).polytope()
    assert (polytope.equations(), polytope.facets) == ([[1, 0, 0]], [[0, 1, 0], [-3, -3, 1]])


def test_a_contour_with_too_many_rows_to_write_out():
    with pytest.raises(ec.LimitError, match="constraint matrix"):
        ec.credal_set(ec.Contour(dict.fromkeys(range(4000), 1))).facets()


@pytest.mark.parametrize("kind", [ec.LowerProbability, ec.UpperProbability])
def test_a_consonant_table_takes_the_contours_route(kind):
    upper = ec.plausibility(ec.Contour({at: F(at + 1, 5) for at in range(5)}))
    model = upper if kind is ec.UpperProbability else upper.conjugate()
    assert isinstance(ec.credal_set(kind(range(5), model.numerators, 5)).polytope(), Nested)


def test_a_table_with_a_contours_single_labels_is_not_its_plausibility():
    upper = ec.plausibility(ec.Contour({"a": "1/4", "b": "1/4", "c": 1}))
    table = ec.UpperProbability("abc", [0, 1, 1, 2, 4, 4, 4, 4], 4)
    assert upper != table
    assert table != upper


def test_a_whole_table_of_a_long_contour_is_refused():
    with pytest.raises(ec.LimitError):
        ec.to_latex(ec.plausibility(ec.Contour(dict.fromkeys(range(27), 1))))


def test_the_witness_against_inclusion_of_contours_is_a_point_of_the_first():
    for cap in ("1/2", 1):
        inner, outer = (ec.Contour({"a": value, "b": 1}) for value in (cap, "1/4"))
        assert ec.check_subset(inner, outer).witness.point == (F(cap), 1 - F(cap))


def test_a_tiny_table_may_avoid_sure_loss_without_being_coherent():
    loose = ec.LowerProbability("abc", [0, 1, 0, 0, 0, 1, 0, 2], 2)
    assert (bool(ec.check_avoids_sure_loss(loose)), bool(ec.check_coherent(loose))) == (True, False)


def test_trying_all_pairs_of_events_is_refused_past_its_limit():
    with pytest.raises(ec.LimitError, match="pairs"):
        ec.check_maxitive(ec.Contour(dict.fromkeys(range(17), 1)), method="definition")


def test_the_least_whole_number_may_be_typed_as_text():
    assert ec.LowerProbability("a", [0, 1], denominator="1")({"a"}) == 1
