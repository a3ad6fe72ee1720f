import tracemalloc
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import scores
from tests.conformal import oracles

# Small values tie often. A huge one with a small offset differs from its neighbours only in bits that are dropped.
coordinates = st.sampled_from(
    [
        st.integers(0, 2),
        st.builds(lambda a, b: a * 10**40 + b, st.integers(-2, 2), st.integers(0, 1)),
        st.builds(lambda a, b: a * 2**62 + b, st.integers(-1, 1), st.integers(0, 1)),
        st.integers(0, 3).map(lambda a: a * 10**5),
        st.fractions(-2, 2, max_denominator=10**6),
    ]
)


@st.composite
def examples(draw, most):
    objects = st.tuples(*[draw(coordinates)] * draw(st.integers(1, 2)))
    return draw(st.lists(st.tuples(objects, st.integers(0, 2)), min_size=1, max_size=most))


def assert_online_is_literal(data, score, literal, taxonomy=None):
    objects, y = zip(*data, strict=True)
    for route in (score, lambda others, z: score(others, z)):
        for row, pi in enumerate(ec.online(y, range(3), route, objects=objects, taxonomy=taxonomy)):
            for label in range(3):
                expected = oracles.ranks(data[:row], (objects[row], label), literal, taxonomy or (lambda z: 0))
                assert pi.ranks[label] == expected
        assert pi == ec.transducer(y[:-1], range(3), route, objects=objects[:-1], at=objects[-1], taxonomy=taxonomy)


@given(examples(9), st.integers(1, 3), st.sampled_from([None, lambda z: z[1], lambda z: z[0][0] > 0]))
def test_the_ratio_matches_algorithm_1(data, k, taxonomy):
    assert_online_is_literal(data, scores.nearest_neighbour(k), oracles.neighbour_ratio(k), taxonomy)


@given(examples(5))
def test_a_score_turned_round_matches_algorithm_1(data):
    literal = oracles.neighbour_ratio(1)
    assert_online_is_literal(data, scores.conformity(scores.nearest_neighbour()), lambda rest, z: -literal(rest, z))


@given(examples(5), st.integers(1, 3))
def test_the_residual_matches_algorithm_1(data, k):
    assert_online_is_literal(data, scores.nearest_neighbour_regression(k), oracles.neighbour_residual(k))


@pytest.mark.parametrize("k", [1, 2])
@pytest.mark.parametrize("nudge", [-1, 0, 1])
def test_a_lone_near_tie_among_long_numbers(k, nudge):
    rng = np.random.default_rng(k)
    objects = [(int(value) * 10**30,) for value in rng.integers(0, 10**9, 30)]
    y = rng.integers(0, 2, 30).tolist()
    # Two distant copies of one cluster. The test object completes the second, all but exactly.
    cluster = [(0, 0), (3, 0), (7, 0), (12, 1), (25, 1), (31, 1), (5, 0)]
    for start in (10**10, 2 * 10**10):
        objects += [((start + x * 10**7) * 10**30,) for x, _ in cluster]
        y += [label for _, label in cluster]
    at, data = (objects[-1][0] + nudge,), list(zip(objects, y, strict=True))[:-1]
    pi = ec.transducer(y[:-1], [0, 1], scores.nearest_neighbour(k), objects=objects[:-1], at=at)
    assert pi.ranks == {label: oracles.ranks(data, (at, label), oracles.neighbour_ratio(k)) for label in (0, 1)}
    assert pi.ranks[0].tied == 1 + (nudge == 0)


def test_memory_grows_linearly():
    def peak(n):
        rng = np.random.default_rng(n)
        y, objects = rng.integers(0, 2, n), rng.normal(size=(n + 1, 2))
        tracemalloc.start()
        ec.transducer(y, [0, 1], scores.nearest_neighbour(), objects=objects[:-1], at=objects[-1])
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) < 5 * peak(500)


def test_a_contour_that_is_not_consonant():
    pi = ec.transducer("AABB", "AB", scores.nearest_neighbour(), objects=[0, 1, 5, 6], at=2)
    assert pi == {"A": F(2, 5), "B": F(1, 5)}
    assert pi.normalised("raise") == {"A": 1, "B": F(1, 5)}
    assert pi.normalised("divide") == {"A": 1, "B": F(1, 2)}
    assert (pi.confidence, pi.credibility) == (F(4, 5), F(2, 5))


def test_no_tie_is_lost_to_rounding():
    pi = ec.transducer("AAB", "AB", scores.nearest_neighbour(), objects=np.array([0.1, 0.2, 0.4]), at=0.3)
    assert pi["B"] == F(1, 2)


def test_iris():
    """The sepal lengths of Shafer and Vovk, A Tutorial on Conformal Prediction (2008), taken second-hand."""
    lengths = "5.0 4.4 4.9 4.4 5.1 5.9 5.0 6.4 6.7 6.2 5.1 4.6 5.0 5.4 5.0 6.7 5.8 5.5 5.8 5.4 5.1 5.7 4.6 4.6"
    pi = ec.transducer("sssssvsvvvssssvvvsvssvss", "sv", scores.nearest_neighbour(), objects=lengths.split(), at="6.8")
    assert pi == {"s": F(2, 25), "v": F(8, 25)}


def test_training_points_are_rescored():
    data = [(0, 0), (1, 1), (3, 3), (7, 0)]
    small = 0
    for at, label in data:
        objects, y = zip(*[z for z in data if z != (at, label)], strict=True)
        rho = ec.regression_transducer(y, objects=objects, at=at, score=scores.nearest_neighbour_regression())
        small += rho(label) <= F(1, 4)
    assert small == 1


@pytest.mark.parametrize("k", [1, 3])
def test_online_residuals_follow_their_changing_neighbours(k):
    rng, score = np.random.default_rng(k), scores.nearest_neighbour_regression(k)
    objects, y = rng.integers(0, 6, (30, 2)), rng.integers(0, 4, 30)
    on_bags = ec.online(y, range(4), scores.floating(score), objects=objects)
    assert [pi.ranks for pi in ec.online(y, range(4), score, objects=objects)] == [pi.ranks for pi in on_bags]
