import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F
from itertools import permutations
from math import inf, nan

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import scores
from tests.conformal import oracles

LABELS = [3, 0, 1, 2]
data_sets = st.lists(st.sampled_from(LABELS), max_size=9)
RANKS = {0: 1, 1: inf, 2: 1, 3: -inf}
SCORES = [
    (scores.frequency, oracles.frequency),
    (scores.ranking(RANKS), lambda others, z: RANKS[z]),
    (scores.ranking(LABELS), lambda others, z: LABELS.index(z)),
    (scores.conformity(scores.frequency), lambda others, z: others.count(z)),
    (scores.inclusive(lambda bag, z: z * bag[z] % 3), lambda others, z: z * (others.count(z) + 1) % 3),
    (lambda others, z: z * len(others) % 4, lambda others, z: z * len(set(others)) % 4),
    *[
        (scores.residual(predict, deleted, signed), oracles.residual(centre, deleted, signed))
        for predict, centre in [
            (scores.mean, oracles.mean),
            (scores.median, oracles.median),
            (lambda bag, x: max(bag, default=0), lambda values: max(values, default=0)),
        ]
        for deleted in (False, True)
        for signed in (False, True)
    ],
]


def values(contour):
    return tuple(contour.values())


def test_the_posters_example():
    assert values(ec.transducer({"A": 20, "B": 30, "C": 50})) == (F(21, 101), F(51, 101), 1)
    assert values(ec.transducer({"A": 20, "B": 21, "C": 59})) == (F(42, 101), F(42, 101), 1)
    leave_one_out = ec.transducer({"A": 20, "B": 30, "C": 50}, score=lambda others, z: 1 - F(others[z], others.total()))
    assert values(leave_one_out) == (F(21, 101), F(51, 101), 1)


@pytest.mark.parametrize(("score", "literal"), SCORES, ids=lambda score: "")
@given(data=data_sets, taxonomy=st.sampled_from([None, lambda z: z % 2]))
def test_scores_match_algorithm_1(score, literal, data, taxonomy):
    pi = ec.transducer(data, LABELS, score, taxonomy=taxonomy, tau="1/3")
    for label in LABELS:
        greater, tied, total = oracles.ranks(data, label, literal, taxonomy or (lambda z: 0))
        assert pi.ranks[label] == (greater, tied, total)
        assert pi[label] == (greater + F(tied, 3)) / total
        assert oracles.ranks(data, label, oracles.on_counter(score)) == oracles.ranks(data, label, literal)


@pytest.mark.parametrize("score", [scores.frequency, scores.distance_to_median, lambda others, z: -others[z]])
def test_the_cost_does_not_depend_on_n(score):
    big = 10**40
    assert values(ec.transducer({0: 2 * big, 1: big}, score=score)) == (1, F(big + 1, 3 * big + 1))


def test_many_labels():
    pi = ec.transducer({label: label % 3 for label in range(30000)})
    assert [pi[label] for label in range(3)] == [F(10001, 30001), 1, 1]


def test_ordinary_edge_cases():
    assert values(ec.transducer([], "AB", lambda others, z: F(1, others.total()))) == (1, 1)
    assert values(ec.transducer({"A": 5})) == (1,)
    assert dict(ec.transducer({"A": 2}, labels="BA")) == {"B": F(1, 3), "A": 1}
    assert ec.transducer(iter("AAB"), iter("AB")) == ec.transducer({"A": np.int64(2), "B": "1"})


def test_a_transducer_goes_straight_on_to_its_credal_set():
    assert ec.credal_set(ec.transducer({"A": 20, "B": 30, "C": 50})).vertex_count() == 4
    with pytest.raises(ec.NotConsonantError):
        ec.credal_set(ec.transducer({"A": 20, "B": 30, "C": 50}, tau="99/100"))


def test_an_unobserved_label_has_a_p_value():
    assert ec.transducer("AABB", "ABC")["C"] == F(1, 5)


def test_residuals_of_the_median():
    assert values(ec.transducer([0, 0, 1, 1], range(3), scores.distance_to_median)) == (1, 1, F(3, 5))
    assert values(ec.transducer([0, 0, 1, 1], range(3), scores.residual(scores.median, deleted=True)))[2] == F(1, 5)


def test_a_conformity_measure_that_changes_sign():
    measure = {"A": -1, "B": 1}
    assert values(ec.transducer("A", "AB", scores.conformity(lambda others, z: measure[z]))) == (1, 1)
    assert values(ec.transducer("A", "AB", lambda others, z: F(1, measure[z]))) == (1, F(1, 2))
    assert values(ec.transducer([0], [0, 1], scores.conformity(lambda others, z: np.uint8(z)))) == (1, 1)


def test_what_a_score_sees_never_depends_on_order():
    def seen(data, **labels):
        calls = []
        ec.transducer(data, score=lambda others, z: calls.append((list(others.items()), z)) or 0, **labels)
        return sorted(map(repr, calls))

    labels = ["b", 1, (2, "a"), frozenset({3}), None]
    expected = seen(labels, labels=labels)
    for order in list(permutations(labels))[::7]:
        assert seen(order, labels=order) == seen(Counter(order)) == expected


def test_a_score_that_uses_most_common_is_valid():
    predictor = ec.ConformalPredictor(lambda others, z: z != others.most_common(1)[0][0], "CAB")
    assert ec.check_valid(lambda data: predictor(data), "ABC", 3)


@pytest.mark.parametrize("change", ["bag[1] += 1", "bag.clear()", "bag.update([1])", "del bag[0]", "bag += bag"])
def test_a_score_cannot_change_the_bag(change):
    with pytest.raises(ec.ScoreError, match="read-only"):
        ec.transducer([0, 0], [0, 1], lambda bag, z: exec(change, {"bag": bag}))


def test_a_bag_is_a_counter():
    bag = ec.Bag("ABA")
    assert (bag["C"], bag + Counter("C"), bag.copy(), len(bag)) == (0, Counter("AABC"), Counter("AAB"), 2)
    assert {bag: 1}[pickle.loads(pickle.dumps(bag))] == 1


def test_floats_are_refused_unless_accepted():
    def rounded(bag, z):
        return abs(z - sum(bag.elements()) / bag.total())

    def guess(bag, x):
        return 0.5

    for score in (scores.inclusive(rounded), scores.conformity(rounded), scores.residual(guess)):
        with pytest.raises(ec.ScoreError, match="floating"):
            ec.transducer([0, 0, 1], [0, 1], score)
        assert ec.transducer([0, 0, 1], [0, 1], scores.floating(score))
    assert ec.transducer([0, 0, 1], [0, 1], scores.distance_to_mean)[1] == 1
    one_way, other_way = scores.floating(scores.inclusive(rounded)), scores.inclusive(scores.floating(rounded))
    assert ec.transducer([0, 0, 1], [0, 1], one_way) == ec.transducer([0, 0, 1], [0, 1], other_way)


@pytest.mark.parametrize("big", [inf, np.float32(inf), sympy.oo, Decimal("inf"), F(np.int64(2**62)), 10**400])
def test_large_and_infinite_scores(big):
    assert values(ec.transducer("AAB", "AB", lambda others, z: big if z == "B" else F(1, 4))) == (1, F(1, 2))


@pytest.mark.parametrize("bad", [nan, np.float32(nan), sympy.nan, sympy.zoo, None, (1, 2), sympy.sqrt(2), 1j])
def test_unusable_scores_are_refused(bad):
    for adapt in (lambda score: score, scores.floating, scores.conformity):
        with pytest.raises(ec.ScoreError):
            ec.transducer("AB", "AB", adapt(lambda others, z: bad))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ec.transducer({"A": -1}), "whole number"),
        (lambda: ec.transducer({"A": 1.5}), "whole number"),
        (lambda: ec.transducer({}), "no labels"),
        (lambda: ec.transducer("AB"), "needs labels"),
        (lambda: ec.transducer("AC", "AB"), "not in the label space"),
        (lambda: ec.transducer("A", "AA"), "repeated"),
        (lambda: ec.transducer([[1]], [1]), "hashable"),
        (lambda: ec.transducer([nan], [1]), "missing value"),
        (lambda: ec.transducer({"A", "B"}, "AB"), "must be a list"),
        (lambda: ec.transducer("A", "AB", tau=2), "tau"),
        (lambda: ec.transducer("A", "AB", tau=1 / 3), "looks rounded"),
        (lambda: ec.transducer("A", "AB", tau=1 - 0.9), "looks rounded"),
        (lambda: ec.transducer([0], [0, 1], scores.mean), "not itself a score"),
        (lambda: ec.transducer("A", "AB", "frequency"), "expected a function"),
        (lambda: ec.transducer("A", "AB", scores.nearest_neighbour), "not itself a score"),
        (lambda: ec.transducer("A", "AB", scores.nearest_neighbour()), "objects="),
        (lambda: ec.transducer("A", "AB", scores.ranking("A")), "no place"),
        (lambda: ec.transducer("A", "AB", scores.distance_to_mean), "must be a number"),
        (lambda: ec.transducer("A", "AB", lambda others, z: 1 // 0), r"Bag.*ZeroDivisionError"),
        (lambda: ec.transducer("A", "AB", taxonomy=lambda z: nan), "taxonomy"),
        (lambda: ec.transducer("A", "AB", objects=[1], at=2), "need a score"),
        (lambda: ec.transducer("A", "AB", objects=[1]), "go together"),
        (lambda: ec.online("AB", "AB", tau=[0]), "one for each"),
        (lambda: ec.online("AC", "AB"), "not in the label space"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ec.ExactCPError, match=words):
        call()


@given(data_sets)
def test_online_is_the_transducer_on_each_prefix(data):
    draws = [F(i, 9) for i in range(len(data))]
    expected = [ec.transducer(data[:i], LABELS, tau=tau) for i, tau in enumerate(draws)]
    assert list(ec.online(data, LABELS, tau=draws)) == expected


def test_tau_may_be_a_random_float():
    draws = np.random.default_rng(0).random(50)
    assert [pi["A"] for pi in ec.online("A" * 50, "AB", tau=draws)] == [F(str(tau)) for tau in draws]


def test_predictors_and_contours_are_values():
    predictor = ec.ConformalPredictor(scores.residual(scores.median, deleted=True), [0, 1])
    pi = predictor((0, 0))
    assert pi.ranks[1].tied == 1
    assert {predictor: 1}[pickle.loads(pickle.dumps(predictor))] == 1
    assert pickle.loads(pickle.dumps(pi)).ranks == pi.ranks
    assert pi == ec.Contour({0: 1, 1: "1/3"})
    assert repr(predictor) == "ConformalPredictor(residual(median, deleted=True), [0, 1])"
    assert "<th>tied</th>" in pi._repr_html_()
    with pytest.raises(AttributeError):
        predictor.score = scores.frequency
