"""Sizes that brute force cannot reach, against the Parma Polyhedra Library and between our own routes."""

from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import exactcp as ec
from exactcp.core.integers import normalised, over_common_denominator
from exactcp.polyhedra import adjacency, supermodular
from exactcp.polyhedra.hull import polytope_vertices
from tests import models, oracles


def envelope(size, count, denominator):
    random = Random(size)
    cuts = [[0, *sorted(random.randint(0, denominator) for _ in range(size - 1)), denominator] for _ in range(count)]
    points = [[F(row[at + 1] - row[at], denominator) for at in range(size)] for row in cuts]
    return ec.convex_hull(range(size), points).lower_probability()


def by_ppl(model):
    ppl, size = pytest.importorskip("ppl"), len(model.labels)
    polyhedron = ppl.C_Polyhedron(size)
    polyhedron.add_constraint(ppl.Linear_Expression([1] * size, -1) == 0)
    for gain in [*np.eye(size, dtype=int).tolist(), *models.gains(model)]:
        polyhedron.add_constraint(ppl.Linear_Expression(over_common_denominator(gain)[0], 0) >= 0)
    points = [normalised(list(map(int, point.coefficients()))) for point in polyhedron.minimized_generators()]
    return points, sum(row.is_inequality() for row in polyhedron.minimized_constraints())


def assert_agrees_with_ppl(model):
    credal, (points, facets), gains = ec.credal_set(model), by_ppl(model), models.gains(model)
    assert credal.vertices() == points
    assert credal.vertex_count() == len(points)
    assert len(credal.facets()) == (facets if len(points) > 1 else 0)
    coherent = bool(points) and all(any(not oracles.dot(gain, point) for point in points) for gain in gains)
    assert bool(ec.check_coherent(model)) == coherent
    if points:
        gamble = [(-2) ** at % 7 for at in range(len(model.labels))]
        assert credal.lower(gamble) == min(oracles.dot(gamble, point) for point in points)


@settings(max_examples=40)
@given(models.capacities(models.label_lists(6, 5)) | models.assessments(models.label_lists(7, 5)))
def test_against_ppl(model):
    assert_agrees_with_ppl(model)


@pytest.mark.parametrize("denominator", [12, 1000, 10**9, 10**40])
def test_hundreds_of_vertices_against_ppl(denominator):
    assert_agrees_with_ppl(envelope(6, 8, denominator))


def test_hashing_blocks_and_collisions_do_not_change_the_edges(monkeypatch):
    def graph():
        credal = ec.credal_set(envelope(6, 8, 1000))
        return set(credal.vertices()), set(map(frozenset, credal.edges()))

    monkeypatch.setattr(adjacency, "_FEW_VERTICES", 10**9)
    compared = graph()
    monkeypatch.setattr(adjacency, "_FEW_VERTICES", 0)
    monkeypatch.setattr(adjacency, "_BLOCK", 64)
    assert graph() == compared
    monkeypatch.setattr(adjacency, "row_hashes", lambda words: np.arange(64 * words, dtype=np.uint64) % 7)
    assert graph() == compared


def test_hashing_alone_finds_the_edges_of_a_cube():
    corners = np.array([[mask >> bit & 1 == side for bit in range(6) for side in (0, 1)] for mask in range(64)])
    pairs = adjacency._simple_pairs(adjacency.packed(corners), np.arange(64), 6)
    assert sorted(map(sorted, pairs.T.tolist())) == [
        [a, b] for a in range(64) for b in range(a, 64) if (a ^ b).bit_count() == 1
    ]


def test_blocks_do_not_change_marginal_vectors(monkeypatch):
    lower = ec.LowerProbability(range(6), [max(0, mask.bit_count() - 2) ** 2 for mask in range(64)], 16)
    monkeypatch.setattr(supermodular, "_STATES_AT_A_TIME", 7)
    monkeypatch.setattr(supermodular, "_TABULATED_SIZE", 0)
    credal = ec.credal_set(lower)
    assert credal.vertices() == credal.vertices("definition")
    assert credal.vertex_count() == 360


def test_a_polytope_outside_the_simplex():
    octahedron = [(1, x, y, z) for x in (1, -1) for y in (1, -1) for z in (1, -1)]
    assert set(polytope_vertices(octahedron)) == {
        tuple(s * (i == j) for j in range(3)) for i in range(3) for s in (1, -1)
    }
    assert polytope_vertices([(-1, 1), (0, -1)]) == []
