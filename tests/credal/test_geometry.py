import pickle
from fractions import Fraction as F
from itertools import combinations, islice
from math import factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from tests import models, oracles

POSTER = ec.Contour({"A": "21/101", "B": "51/101", "C": 1})


def over(denominator, *tops):
    return tuple(F(top, denominator) for top in tops)


def test_the_posters_credal_set():
    credal = ec.credal_set(POSTER)
    corners = {over(101, *tops) for tops in [(0, 0, 101), (0, 51, 50), (21, 0, 80), (21, 30, 50)]}
    assert set(credal.vertices()) == set(credal.vertices(method="lp")) == corners
    assert credal.volume() == F(1701, 10201)
    assert credal.vertex_average() == over(404, 42, 81, 281)
    assert credal.centre_of_mass() == over(2727, 259, 559, 1909)
    assert over(10, 2, 3, 5) in credal
    assert set(credal.facets()) == {
        ec.Bound({"A"}, 0),
        ec.Bound({"B"}, 0),
        ec.Bound({"C"}, "50/101"),
        ec.Bound({"B", "C"}, "80/101"),
    }


@pytest.mark.usefixtures("every_route")
@given(models.bounded_models())
def test_every_route_finds_the_vertices_of_the_definition(model):
    credal, expected = ec.credal_set(model), oracles.vertices(len(model.labels), models.gains(model))
    for found in (credal.vertices(), credal.vertices("lp"), credal.vertices("definition"), [*credal.iter_vertices()]):
        assert sorted(found) == sorted(expected)
    assert credal.vertex_count() == len(expected)
    assert credal.is_empty == (not expected)
    assert credal.dimension() == oracles.rank(expected) - 1


@pytest.mark.usefixtures("every_route")
@given(models.bounded_models())
def test_facets_edges_and_measures(model):
    credal, gains, size = ec.credal_set(model), models.gains(model), len(model.labels)
    points = oracles.vertices(size, gains)
    rows = [*gains, *([int(i == j) for j in range(size)] for i in range(size))]
    faces = {frozenset(point for point in points if not oracles.dot(row, point)) for row in rows}
    facets = {face for face in faces if face and oracles.rank(face) == oracles.rank(points) - 1}
    found = [models.gain(model.labels, bound, 1) for bound in credal.facets()]
    assert {frozenset(point for point in points if not oracles.dot(row, point)) for row in found} == facets
    assert len(found) == len(facets)
    described = ec.Assessment(model.labels, credal.facets() + credal.equations())
    assert oracles.vertices(size, models.gains(described)) == points

    def adjacent(pair):
        return oracles.rank([row for row in rows if not any(oracles.dot(row, end) for end in pair)]) == size - 2

    assert sorted(map(sorted, credal.edges())) == sorted(map(sorted, filter(adjacent, combinations(points, 2))))
    if points:
        assert len(credal.equations()) == size - oracles.rank(points)
        assert (credal.volume(), credal.centre_of_mass()) == oracles.measure(points, gains)
        assert credal.vertex_average() == tuple(sum(column) / len(points) for column in zip(*points, strict=True))
    else:
        assert credal.volume() == 0


@pytest.mark.usefixtures("every_route")
@given(models.hulls())
def test_a_hull_and_its_facets_describe_one_set(hull):
    described = ec.Assessment(hull.labels, hull.facets() + hull.equations())
    gains = models.gains(described)
    corners = oracles.vertices(len(hull.labels), gains)
    assert corners <= set(hull.model.points)
    assert all(oracles.dot(gain, point) >= 0 for gain in gains for point in hull.model.points)
    assert sorted(hull.vertices()) == sorted(hull.vertices("lp")) == sorted(corners)
    assert len(hull.facets()) == len(ec.credal_set(described).facets())
    assert (hull.volume(), hull.centre_of_mass()) == oracles.measure(corners, gains)


@given(models.credal_sets(), st.data())
def test_membership_and_its_separating_gamble(credal, data):
    corners = list(credal.vertices())
    point = data.draw(models.points(len(credal.labels)) | st.sampled_from(corners or [None]).filter(bool))
    described = ec.Assessment(credal.labels, credal.facets() + credal.equations())
    inside = all(oracles.dot(gain, point) >= 0 for gain in models.gains(described))
    assert (point in credal) == inside
    for method in ("auto", "definition"):
        verdict = ec.check_member(point, credal, method)
        assert bool(verdict) == inside
        if corners and not inside:
            gamble = verdict.witness.gamble
            assert oracles.dot(gamble, point) < verdict.witness.lower == min(oracles.dot(gamble, p) for p in corners)


@pytest.mark.usefixtures("every_route")
@given(st.data())
def test_inclusion_equality_and_intersection_in_any_label_order(data):
    labels = data.draw(models.label_lists(3))
    first = data.draw(models.credal_sets(st.just(labels)))
    second = data.draw(models.credal_sets(st.permutations(labels)))

    def keyed(credal):
        return [dict(zip(credal.labels, point, strict=True)) for point in credal.vertices()]

    def rows(credal):
        gains = models.gains(ec.Assessment(credal.labels, credal.facets() + credal.equations()))
        return [[gain[credal.labels.index(label)] for label in labels] for gain in gains]

    inside = all(point in second for point in keyed(first))
    assert (first <= second) == bool(ec.check_subset(first, second, "definition")) == inside
    assert (first == second) == (inside and all(point in first for point in keyed(second)))
    both = first & second
    assert set(both.vertices()) == oracles.vertices(len(labels), rows(first) + rows(second))
    assert both == second & first
    assert hash(both) == hash(second & first)
    assert (both < first) == (not inside)
    assert pickle.loads(pickle.dumps(first)) == first


@given(st.data())
def test_probability_intervals_have_the_vertices_of_the_general_route(data):
    size = data.draw(st.integers(1, 6))
    centre = data.draw(models.points(size))
    steps = st.lists(st.sampled_from([0, F(1, 12), F(1, 6), F(1, 6), 1]), min_size=size, max_size=size)
    lows = [max(0, mass - step) for mass, step in zip(centre, data.draw(steps), strict=True)]
    highs = [min(1, mass + step) for mass, step in zip(centre, data.draw(steps), strict=True)]
    credal = ec.credal_set(ec.probability_intervals(range(size), lows, highs))
    assert credal.vertices() == credal.vertices("definition")
    assert credal.lower_probability() == credal.lower_probability("definition")
    point = data.draw(models.points(size))
    assert (point in credal) == bool(ec.check_member(point, credal, "definition"))


def test_a_large_contour_is_counted_iterated_and_measured_without_a_list():
    size = 200
    credal = ec.credal_set(ec.Contour({label: F(label + 1, size) for label in range(size)}))
    assert credal.vertex_count() == 2 ** (size - 1)
    assert all(point in credal for point in islice(credal.iter_vertices(), 5))
    assert credal.volume() == F(1, size)  # the ballot theorem
    assert credal.dimension() == size - 1
    with pytest.raises(ec.LimitError, match="iter_vertices"):
        credal.vertices()


def test_a_large_2_monotone_table_is_counted_and_iterated_without_a_list():
    size = 12
    credal = ec.credal_set(ec.LowerProbability(range(size), [m.bit_count() ** 2 for m in range(2**size)], size**2))
    assert credal.vertex_count() == factorial(size)
    assert sorted(next(credal.iter_vertices())) == [F(2 * i + 1, size**2) for i in range(size)]
    with pytest.raises(ec.LimitError, match="vertex_count"):
        credal.vertices()


def test_linear_programs_recover_a_consonant_set_on_7_labels_with_values_40_digits_apart():
    credal = ec.credal_set(ec.Contour({0: 1} | {label: F(1, 2) + F(label, 10**40) for label in range(1, 7)}))
    assert len(credal.vertices("lp")) == 64
    assert credal.vertices("lp") == credal.vertices()


def test_vertices_are_a_sequence_over_an_integer_array():
    vertices = ec.credal_set(POSTER).vertices()
    assert [over(101, *row) for row in vertices.numerators.tolist()] == list(vertices) == vertices[:]
    assert vertices.denominators.tolist() == [101] * 4
    assert vertices[-1] in vertices
    assert over(10, 2, 3, 5) not in vertices
    assert vertices != list(vertices)[1:]
    with pytest.raises(ValueError, match="read-only"):
        vertices.numerators[0, 0] = 1


@pytest.mark.parametrize(
    "credal", [ec.credal_set(POSTER), ec.convex_hull("ABC", [over(2, 1, 1, 0), over(4, 0, 1, 3)])], ids=["rows", "hull"]
)
def test_cvxpy_gets_the_same_set(credal):
    import cvxpy

    point, constraints = credal.to_cvxpy()
    best = cvxpy.Problem(cvxpy.Maximize(point @ [3, 2, -1]), constraints).solve(solver=cvxpy.HIGHS)
    assert best == pytest.approx(float(credal.upper([3, 2, -1])))


def test_refusals():
    empty = ec.credal_set(ec.LowerProbability("ab", [0, "2/3", "2/3", 1]))
    for question in (lambda: empty.lower({"a"}), lambda: empty.upper([1, 2]), empty.centre_of_mass):
        with pytest.raises(ec.EmptyCredalSetError):
            question()
    with pytest.raises(ec.NotConsonantError, match=r"raise.*divide"):
        ec.credal_set(ec.Contour({"a": "1/2"}))
    with pytest.raises(ec.NumberError, match="sum to 5/6"):
        ec.convex_hull("ab", [["1/2", "1/3"]])
    with pytest.raises(ec.LabelError, match="same labels"):
        ec.check_subset(empty, ec.credal_set(POSTER))
    with pytest.raises(ec.InputError, match="method"):
        empty.vertices("fast")
    assert empty != ec.credal_set(POSTER)
    assert [2, -1, 0] not in ec.credal_set(ec.Contour({"a": 1, "b": 1, "c": 1}))


def test_only_the_empty_set_is_false():
    first, second = ec.convex_hull("ab", [[1, 0]]), ec.convex_hull("ab", [[0, 1]])
    assert first & first
    assert not first & second


def test_vertices_compare_by_the_number_rules():
    vertices = ec.convex_hull("ab", [["1/10", "9/10"], [1, 0]]).vertices()
    assert vertices == [(0.1, 0.9), (1, 0)]
    assert vertices == [{"b": "9/10", "a": "1/10"}, ["1", "0"]]
    assert all(vertices != other for other in ([(1, 0), (1, 0)], [(1, 0)], [1, 0], [(1, 0), (1, 0, 0)]))


def test_too_many_edges_are_refused():
    with pytest.raises(ec.LimitError, match="edges"):
        ec.credal_set(ec.Contour({label: F(label + 1, 20) for label in range(20)})).edges()
