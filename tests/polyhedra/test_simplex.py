from fractions import Fraction as F
from itertools import pairwise, product
from random import Random

import cvxpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactcp.core.integers import integer_array, normalised
from exactcp.polyhedra.recovery import FloatSolver, recover_vertices
from exactcp.polyhedra.simplex import Basis, Infeasible, minimise
from exactcp.polyhedra.systems import MatrixSystem, SubsetSystem
from tests import models, oracles

ENTRIES = st.integers(-2, 2) | st.integers(-1, 1) | st.sampled_from([2**31, -(2**62), 10**40])


@st.composite
def systems(draw):
    size = draw(st.integers(1, 4))
    rows = draw(st.lists(st.lists(ENTRIES, min_size=size, max_size=size), max_size=6))
    return MatrixSystem(size, rows, [draw(st.integers(-2, 1)) for _ in rows], draw(models.DENOMINATORS))


def gains(system):
    return [[entry - F(b, system.scale) for entry in a] for a, b in map(system.row, range(system.count))]


@given(systems(), st.data())
def test_each_answer_carries_its_proof_whatever_is_proposed(system, data):
    objective = data.draw(st.lists(ENTRIES, min_size=system.size, max_size=system.size))
    proposal = data.draw(st.permutations(range(system.count)))[:3]
    result, rows = minimise(system, objective, proposal), gains(system)
    assert all(multiplier > 0 for multiplier in result.multipliers.values())
    staked = [sum(y * rows[row][at] for row, y in result.multipliers.items()) for at in range(system.size)]
    if isinstance(result, Infeasible):
        assert max(staked) < 0
    else:
        best = min((oracles.dot(objective, point), point) for point in oracles.vertices(system.size, rows))
        assert (result.value, normalised(result.point)) == best
        assert all(cost - result.value >= stake for cost, stake in zip(objective, staked, strict=True))


@pytest.mark.parametrize("written_out", [False, True])
def test_every_pivot_rises_lexicographically_on_a_degenerate_program(written_out, monkeypatch):
    visited, pivot = [], Basis._pivot

    def watched(basis, *arguments):
        pivot(basis, *arguments)
        visited.append([F(entry, basis.weight) for entry in basis.point])

    monkeypatch.setattr(Basis, "_pivot", watched)
    # Only the uniform point is feasible, and the bounds on the first labels do not show it.
    table = [mask.bit_count() * (mask & mask + 1 > 0) for mask in range(256)]
    system = SubsetSystem(integer_array(table), 8)
    minimise(MatrixSystem(8, system.matrix(), table, 8) if written_out else system, [0] * 8)
    assert len(visited) > 3
    assert visited == sorted(visited)
    assert len(set(map(tuple, visited))) == len(visited)


@given(models.points(8, 10**40), st.integers(1, 254), st.sampled_from([-1, 0, 1]), st.booleans())
def test_leading_bits_never_decide_a_near_tie(point, mask, nudge, written_out):
    point = [int(entry * 10**40) for entry in point]
    table = [sum(entry for at, entry in enumerate(point) if subset >> at & 1) for subset in range(256)]
    table[mask] += nudge
    system = SubsetSystem(integer_array(table), 10**40)
    if written_out:
        system = MatrixSystem(8, system.matrix(), table, 10**40)
    prices = system.price(point, 1).tolist()
    assert [(price > 0) - (price < 0) for price in prices] == [-nudge * (subset == mask) for subset in range(256)]


@pytest.mark.parametrize("bits", [20, 31, 33, 40, 62, 100])
@pytest.mark.parametrize("written_out", [False, True])
def test_prices_have_the_exact_signs_whatever_the_weight_and_scale(bits, written_out):
    random, scale = Random(bits), 2**bits - 1
    for weight, reach in product([1, 2**31 - 1, 2**70 + 1], [0, 1]):
        cuts = sorted(random.randrange(weight * scale) for _ in range(5))
        point = [high - low for low, high in pairwise([0, *cuts, weight * scale])]
        sums = [sum(entry for at, entry in enumerate(point) if subset >> at & 1) for subset in range(64)]
        table = [max(0, total // weight - random.choice([0, 1, scale // 3])) for total in sums]
        table[21] = min(scale, sums[21] // weight + reach)
        system = SubsetSystem(integer_array(table), scale)
        if written_out:
            system = MatrixSystem(6, system.matrix(), table, scale)
        assert system.violated(point, weight) == (21 if reach else None)


def test_highs_proposes_the_binding_row():
    assert FloatSolver(MatrixSystem(2, [[1, 0], [1, 0]], [1, 2], 4)).propose([1, 0]) == [1]


@pytest.mark.parametrize("error", [cvxpy.SolverError, ValueError])
def test_vertices_come_out_right_when_the_float_solver_fails(error, monkeypatch):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(cvxpy.Problem, "solve", fail)
    assert sorted(recover_vertices(MatrixSystem(2, [[1, 0]], [1], 3)).tolist()) == [[1, 0], [1, 2]]


def test_a_gap_below_the_float_solvers_tolerance_is_empty():
    assert len(recover_vertices(MatrixSystem(2, [[1, 0], [-1, 0]], [1, 0], 10**8))) == 0
