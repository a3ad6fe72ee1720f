import pickle
import random
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import FiniteSet, Interval, Rational, S, Union, oo

import exactcp as ec
from exactcp import scores
from exactcp.conformal.lines import Lines
from tests.conformal import oracles

small = st.integers(-2, 2)
levels = st.fractions(0, 1, max_denominator=6)


def contour(offsets, slopes, tau=None):
    return ec.RegressionContour(Lines(np.array([offsets, slopes], object).T, np.eye(2, dtype=object)), tau)


@settings(max_examples=150)
@given(st.lists(st.tuples(small, small), min_size=1, max_size=6), levels, st.sampled_from([None, F(0), F(1, 3)]))
def test_the_step_function_of_any_lines(lines, alpha, tau):
    rho = contour(*zip(*lines, strict=True), tau)

    def literal(y):
        return oracles.p_value(lines[:-1], lines[-1], lambda _, z: abs(z[0] + z[1] * y), 1 if tau is None else tau)

    region = rho.region(alpha)
    for y in [F(k, 24) for k in range(-102, 103)]:  # every possible root, and a point of every gap
        assert rho(y) == literal(y)
    ends = [-9, *rho.breakpoints, 9]
    gaps = [F(a + b) / 2 for a, b in pairwise(ends)]
    assert rho.point_values == tuple(map(literal, rho.breakpoints))
    assert rho.gap_values == tuple(map(literal, gaps))
    assert rho.credibility == max(rho.point_values + rho.gap_values)
    assert all((Rational(y) in region) == (literal(y) > alpha) for y in ends + gaps)
    if isinstance(region, Union):
        assert region == Union(*region.args)


def test_points_gaps_rays_and_open_ends():
    assert contour([0, 0], [0, 1]).region("1/2") == FiniteSet(0)
    assert contour([0, 1], [1, 0]).region("1/2") == Union(Interval(-oo, -1), Interval(1, oo))
    assert contour([1, 0], [0, 1], F(0)).region(0) == Interval.open(-1, 1)
    assert contour([1, 0], [1, 1]).region("1/2") == Interval(Rational(-1, 2), oo)
    assert contour([1, 0], [1, 1]).region(0) == S.Reals
    assert contour([1, 0], [1, 1]).region(1) == S.EmptySet


@pytest.mark.parametrize("size", [1, 2**52, 2**60, 10**30, 2**1021, 10**400])
def test_floats_settle_only_what_is_certain(size):
    """Terms that all but cancel, overflow or underflow, against the same lines multiplied out."""
    rng = random.Random(size)

    def matrix(rows, columns, unit):
        return np.array([[rng.randint(-2, 2) * unit + rng.randint(-1, 1) for _ in columns] for _ in rows], object)

    for _ in range(40):
        table, weights = matrix(range(5), "abc", size), matrix("abc", "ab", rng.choice([1, size, 10**330]))
        *others, (a, b) = (table @ weights).tolist()
        factors = [(c + sign * a, g + sign * b) for sign in (-1, 1) for c, g in others]
        lines, sloping = Lines(table, weights), [i for i, (_, g) in enumerate(factors) if g]
        assert lines.signs(np.eye(2, dtype=object)).tolist() == [[(v > 0) - (v < 0) for v in pair] for pair in factors]
        roots = {i: F(-factors[i][0], factors[i][1]) for i in sloping}
        distinct, places = lines.distinct_roots(np.array(sloping, int))
        assert [roots[i] for i in distinct] == sorted(set(roots.values()))
        assert [roots[i] for i in distinct[places]] == list(roots.values())


def test_roots_that_no_float_tells_apart():
    big = 10**40
    rho = contour([big, big + 1, big, 0], [0, 0, 0, big])
    assert rho.breakpoints == (-1 - F(1, big), -1, 1, 1 + F(1, big))
    assert rho(1 + F(1, 2 * big)) == F(1, 2)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.tuples(small, small), small), min_size=2, max_size=5),
    st.sampled_from([0, F(1, 2), 3]),
    st.booleans(),
    st.sampled_from([1, F(1, 10), 2**61, 10**40]),
)
def test_ridge_matches_the_normal_equations(examples, penalty, intercept, scale):
    examples = [((a * scale, b), y * scale) for (a, b), y in examples]
    objects, y = zip(*examples, strict=True)
    score, given_data = scores.ridge(penalty, intercept), {"objects": objects[:-1], "at": objects[-1]}
    if oracles.ridge_residuals(examples, penalty, intercept) is None:
        with pytest.raises(ec.ModelError, match="singular"):
            ec.regression_transducer(y[:-1], score=score, **given_data)
        return
    rho = ec.regression_transducer(y[:-1], score=score, **given_data)
    labels = list({*y, *rho.breakpoints[:2]})
    for route in (score, scores.floating(score)):  # on arrays, and on bags
        assert ec.transducer(y[:-1], labels, route, **given_data) == {label: rho(label) for label in labels}
    for label in labels[:3]:
        residuals = oracles.ridge_residuals([*examples[:-1], (objects[-1], label)], penalty, intercept)
        assert rho(label) == F(sum(r >= residuals[-1] for r in residuals), len(examples))


@given(st.lists(st.tuples(st.tuples(small), small), min_size=1, max_size=5), st.integers(1, 3))
def test_nearest_neighbours_match_algorithm_1(examples, k):
    objects, y = zip(*[(x, F(label, 2)) for x, label in examples], strict=True)
    rho = ec.regression_transducer(
        y[:-1], objects=objects[:-1], at=objects[-1], score=scores.nearest_neighbour_regression(k)
    )
    data = list(zip(objects, y, strict=True))[:-1]
    for label in [*rho.breakpoints, F(1, 7), -9]:
        assert rho(label) == oracles.p_value(data, (objects[-1], label), oracles.neighbour_residual(k))


@pytest.mark.parametrize("size", [2**31, 2**63, 2**64, 10**40])
def test_ridge_on_many_long_numbers(size):
    rng = random.Random(size)
    numbers = [-size, size, size - 1, 0, -1, *(rng.randrange(-size, size) for _ in range(5))]
    examples = [((rng.choice(numbers), rng.choice(numbers)), rng.choice(numbers)) for _ in range(80)]
    objects, y = zip(*examples, strict=True)
    rho = ec.regression_transducer(y[:-1], objects=objects[:-1], at=objects[-1], score=scores.ridge(1, True))
    label = rho.breakpoints[5]
    residuals = oracles.ridge_residuals([*examples[:-1], (objects[-1], label)], 1, True)
    assert rho.rank(label)[:2] == (sum(r > residuals[-1] for r in residuals), residuals.count(residuals[-1]))
    assert rho.rank(label).tied > 1


def test_sums_of_limbs_do_not_overflow():
    top = 2**48 - 1  # its limbs are as large as they can be
    rho = ec.regression_transducer([1] * 40000, objects=[top] * 40000, at=top, score=scores.ridge(0))
    assert rho.region("1/2") == FiniteSet(1)


def test_the_worked_ridge_example():
    rho = ec.regression_transducer([1, 3, 2], objects=[1, 2, 3], at=4, score=scores.ridge(penalty=1))
    assert rho.region("1/4") == Interval(Rational(-15, 7), Rational(29, 3))
    assert rho.region("1/2") == Interval(Rational(25, 9), Rational(119, 23))
    assert pickle.loads(pickle.dumps(rho)) == rho
    assert rho.summary().rows[0] == ("(-inf, -15/7)", F(1, 4))


def test_czubers_numbers():
    """The data of Shafer and Vovk, A Tutorial on Conformal Prediction (2008), taken second-hand."""
    data = [17, 20, 10, 17, 12, 15, 19, 22, 17, 19, 14, 22, 18, 17, 13, 12, 18, 15, 17]
    rho = ec.regression_transducer(data, score=scores.distance_to_mean)
    pi = ec.transducer(data, range(40), scores.distance_to_mean)
    assert rho.region("1/20") == Interval(10, sympy.Rational(214, 9))
    assert pi.region("1/20") == set(range(10, 24))
    for label, p in {9: F(1, 20), 10: F(1, 10), 16: 1, 23: F(1, 10), 24: F(1, 20)}.items():
        assert rho(label) == pi[label] == p


@pytest.mark.parametrize("score", [scores.ridge(), scores.nearest_neighbour_regression(), scores.distance_to_mean])
def test_no_data(score):
    assert ec.regression_transducer([], objects=[], at=[1, 2], score=score).region("9/10") == S.Reals


def test_bad_input():
    with pytest.raises(ec.InputError, match="no exact step function"):
        ec.regression_transducer([1], objects=[1], at=2, score=scores.nearest_neighbour())
    with pytest.raises(ec.InputError, match="needs objects"):
        ec.regression_transducer([1], score=scores.ridge())
    with pytest.raises(ec.NumberError, match="penalty"):
        scores.ridge(-1)
