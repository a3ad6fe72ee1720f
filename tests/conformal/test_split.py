import operator
import pickle
from fractions import Fraction as F
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from tests.conformal import oracles

numbers = st.sampled_from([-inf, 0.1, 0.3, 0.1 + 0.2, 1, F(3, 10), 2**53 + 1, 2.0**53, 10**40, inf])


def exact(value):
    return value if abs(value) == inf else F(str(value))


@given(st.lists(numbers, max_size=7), st.lists(numbers, min_size=1, max_size=3), st.fractions(0, 1, max_denominator=8))
def test_p_values_and_threshold_match_the_definition(calibration, tests, alpha):
    pi, threshold = ec.split_transducer(calibration, dict(enumerate(tests))), ec.split_threshold(calibration, alpha)
    for label, score in enumerate(tests):
        assert pi.ranks[label] == oracles.ranks(calibration, score, lambda others, z: exact(z))
        assert (pi[label] > alpha) == (exact(score) <= threshold and alpha < 1)


@pytest.mark.parametrize(("n", "alpha", "threshold"), [(9, "1/2", 5), (9, 0.1, 9), (5, 0.1, inf), (0, 0.5, inf)])
def test_thresholds_that_other_libraries_missed(n, alpha, threshold):
    assert ec.split_threshold(np.arange(1.0, n + 1), alpha) == threshold


@pytest.mark.parametrize(("n", "coverage"), [(9, F(9, 10)), (15, F(15, 16)), (30, F(28, 31)), (100, F(91, 101))])
def test_exact_coverage_without_ties(n, coverage):
    """The sizes of sktime's issue 10758."""
    verdict = ec.audit(lambda seen, z: z <= ec.split_threshold(seen, 0.1), ec.Urn(range(n + 1)), n, 0.1, True)
    assert verdict.witness.coverage == coverage


def test_the_test_points_own_tie_is_smoothed():
    for tau in (0, F(1, 3), 1):
        assert ec.split_transducer([3, 4, 5, 6, 7], {"A": 5.5}, tau)["A"] == F(2 + tau, 6)


def test_online_p_values_count_the_stream():
    """The case of crepes' issue 52."""
    assert [ec.split_transducer([0.9] * 5 + [0.01] * seen, {"A": 0.01})["A"] for seen in range(3)] == [1, 1, 1]


def test_floats_of_different_widths_tie_as_they_print():
    narrow = pd.Series([0.1, 0.7], dtype="float32")
    assert ec.split_transducer(narrow, {"A": 0.1, "B": 0.7}).ranks == {"A": (1, 2, 3), "B": (0, 2, 3)}
    assert ec.split_transducer([0.1, 0.7], narrow).ranks == {0: (1, 2, 3), 1: (0, 2, 3)}
    assert ec.split_threshold(narrow, "1/3") == F(7, 10)


def test_mondrian_with_an_unseen_category():
    scores, kinds = [1, 2, 3, 9], "AAAB"
    pi = ec.split_transducer(scores, dict.fromkeys("ABC", 3), categories=kinds, taxonomy=lambda label: label)
    assert pi == {"A": F(1, 2), "B": 1, "C": 1}
    assert [ec.split_threshold(scores, 0.5, categories=kinds, category=kind) for kind in "ABC"] == [2, 9, inf]


def test_a_calibration_keeps_its_own_copy():
    scores = np.array([3.0, 1.0])
    calibration = ec.Calibration(scores)
    assert scores.tolist() == [3, 1]
    scores[:] = 0
    assert calibration.threshold("1/3") == 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: ec.split_transducer([1, 2], {"A": nan}),
        lambda: ec.split_transducer([1, nan], {"A": 1}),
        lambda: ec.split_threshold(np.array([1, nan]), 0.5),
        lambda: ec.split_threshold([1], 1 - 0.9),
        lambda: ec.split_threshold(np.ones((2, 2)), 0.5),
        lambda: ec.split_transducer([1], [1]),
        lambda: ec.split_transducer([1], {"A": 1}, categories="A"),
        lambda: ec.split_threshold([1], 0.5, categories="AB", category="A"),
    ],
)
def test_bad_input(call):
    with pytest.raises(ec.InputError):
        call()


@pytest.mark.parametrize("first", ["f2", "f4", "f8"])
@pytest.mark.parametrize("second", ["f2", "f4", "f8"])
def test_floats_of_two_widths_compare_as_they_print(first, second):
    near = [0, 0.1, 1 / 3, 65504, 7.038531e-26, 1e-45, 3.4028235e38, 1e300, inf]
    with np.errstate(over="ignore"):
        centres = [np.array(near + [-value for value in near]).astype(kind) for kind in ("f2", "f4", "f8")]
        values = np.concatenate([np.nextafter(centre, way) for centre in centres for way in (-inf, centre, inf)])
        calibration, tests = (np.concatenate([values, near]).astype(kind) for kind in (first, second))
    printed = [exact(float(str(score))) for score in calibration]
    pi = ec.split_transducer(calibration, dict(enumerate(tests)))
    for label, test in enumerate(exact(float(str(score))) for score in tests):
        assert pi.ranks[label][:2] == (sum(score > test for score in printed), printed.count(test) + 1)


@pytest.mark.parametrize("calibrated_as", [np.float16, np.float32, float])
@pytest.mark.parametrize("tested_as", [np.float16, np.float32, np.float64, np.longdouble])
@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt])
def test_float_scores_compare_with_the_threshold_as_their_decimals_do(calibrated_as, tested_as, compare):
    for text in ("0.1", "0.9", "-0.3", "0.123456789", "0.25", "6e4"):
        threshold = ec.split_threshold([calibrated_as(text)], "1/2")
        exact, middle = F(str(calibrated_as(text))), tested_as(text)
        scores = np.array([middle, *np.nextafter(middle, np.array([-np.inf, np.inf], tested_as)), -1, 1], tested_as)
        expected = [compare(F(str(score)), exact) for score in scores]
        assert compare(scores, threshold).tolist() == [compare(score, threshold) for score in scores] == expected
        assert compare(pd.Series(scores), threshold).tolist() == expected
        assert compare(threshold, scores).tolist() == [compare(exact, F(str(score))) for score in scores]
        assert compare(float(text), threshold) == compare(F(text), exact)
        odd = [np.inf, -np.inf, np.nan]
        assert compare(np.array(odd, tested_as), threshold).tolist() == [compare(x, 0.0) for x in odd]


@pytest.mark.parametrize("calibration", [[0.9], np.array([0.9], object), [F(1, 3), np.float32(0.9)]])
@pytest.mark.parametrize(
    "column",
    [pd.Series, pd.Index, pd.DataFrame, lambda x: pd.Series(x, dtype="Float64"), lambda x: np.array(x, object)],
)
def test_a_threshold_keeps_its_ties_in_any_container_on_either_side(calibration, column):
    threshold, scores = ec.split_threshold(calibration, "1/2"), column([0.8, 0.9, 1.0])
    answers = [threshold >= scores, scores <= threshold, threshold != scores]
    assert [np.array(answer, int).ravel().tolist() for answer in answers] == [[1, 1, 0], [1, 1, 0], [1, 0, 1]]


def test_a_threshold_is_otherwise_a_fraction():
    threshold = ec.split_threshold([0.9], "1/2")
    assert {threshold, pickle.loads(pickle.dumps(threshold))} == {F(9, 10)}
    assert (np.array([1, 2]) + threshold).tolist() == [F(19, 10), F(29, 10)]
    assert (np.array([0, 1]) <= threshold).tolist() == [True, False]
    assert (type(1 - threshold), threshold == "x", threshold <= threshold) == (F, False, True)
