import random
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement, count, product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import scores
from tests.conformal import oracles
from tests.conformal.oracles import fields

COIN = {"A": F(1, 2), "B": F(1, 2)}
LAW = {"A": F(1, 5), "B": F(3, 10), "C": F(1, 2)}
FREQUENCY = ec.ConformalPredictor(scores.frequency, "ABC")
GRID = [F(k, 12) for k in range(13)]
levels = st.sampled_from(GRID)


@st.composite
def tables(draw, labels="AB", n=2):
    """Any predictor at all. Most values are 1, so that both verdicts occur."""
    value = st.sampled_from([1, 1, 1, F(2, 3), F(1, 2), F(1, 3)])
    return {data: {label: draw(value) for label in labels} for data in product(labels, repeat=n)}


def urns(labels, n):
    return [oracles.urn_sequences(bag, n + 1) for bag in combinations_with_replacement(labels, n + 1)]


@given(tables())
def test_validity_matches_the_definition(table):
    verdict = ec.check_valid(table.get, "AB", 2)
    assert bool(verdict) == all(oracles.error_probability(table.get, u, a) <= a for u in urns("AB", 2) for a in GRID)
    if not verdict:
        urn, alpha, error, _ = fields(verdict.witness)
        assert oracles.error_probability(table.get, oracles.urn_sequences(dict(urn), 3), alpha) == error > alpha
        assert ec.coverage(table.get, urn, 2, alpha) == 1 - error


@given(tables("ABC", 1))
def test_type_2_validity_matches_the_definition(table):
    def error(sequences, event, alpha):
        return sum(p for z, p in sequences if z[-1] in event and max(table[z[:-1]][y] for y in event) <= alpha)

    events = [event for size in (1, 2, 3) for event in combinations("ABC", size)]
    verdict = ec.check_type2_valid(table.get, "ABC", 1)
    assert bool(verdict) == all(error(u, event, a) <= a for u in urns("ABC", 1) for event in events for a in GRID)
    if not verdict:
        urn, alpha, found, event = fields(verdict.witness)
        assert error(oracles.urn_sequences(dict(urn), 2), event, alpha) == found > alpha


def test_type_2_validity_of_upper_probabilities():
    assert ec.check_type2_valid(lambda data: ec.plausibility(FREQUENCY(data)), "ABC", 3)
    precise = ec.UpperProbability("AB", [0, "1/2", "1/2", 1])
    assert fields(ec.check_type2_valid(lambda data: precise, "AB", 1).witness)[1:] == (F(1, 2), 1, {"A"})
    # Not monotone: only an event with a label outside the urn fails.
    odd = ec.UpperProbability("ABC", [0, 1, 1, 0, 1, 1, 1, 1])
    assert fields(ec.check_type2_valid(lambda data: odd, "ABC", 0).witness) == (ec.Urn("A"), 0, 1, {"A", "B"})


@pytest.mark.parametrize(
    "predictor",
    [
        ec.ConformalPredictor(scores.frequency, range(3)),
        ec.ConformalPredictor(scores.residual(scores.median, deleted=True), range(3), taxonomy=lambda z: z > 0),
        ec.ConformalPredictor(scores.nearest_neighbour(), [(0, "A"), (1, "A"), (1, "B")]),
        ec.ConformalPredictor(scores.ridge(), [((0, 1), 0), ((1, 1), 2), ((2, 0), 1)]),
    ],
)
def test_conformal_predictors_are_valid(predictor):
    for n in (0, 1, 4):
        assert ec.check_valid(predictor, predictor.labels, n)
        assert ec.check_valid(predictor, predictor.labels[::-2], n, smoothed=True)
        assert ec.check_exactly_valid(predictor, predictor.labels, n)
        assert ec.check_type2_valid(predictor, predictor.labels, n)


@pytest.mark.parametrize(("change", "valid"), [(-1, False), (1, True)])
def test_a_wrongly_smoothed_predictor_is_not_exact(change, valid, monkeypatch):
    # Too few scores counted as tied, or the test example's own tie counted as greater.
    wrong = [(0, 2, 3)] * 3 if change < 0 else [(1, 2, 3)] * 3
    monkeypatch.setattr(ec.ConformalPredictor, "tallies", lambda *_: wrong)
    assert bool(ec.check_valid(FREQUENCY, "AB", 2, smoothed=True)) == valid
    assert fields(ec.check_exactly_valid(FREQUENCY, "AB", 2).witness)[1:3] == ((F(1, 3), 0) if valid else (F(2, 3), 1))


def test_frequencies_without_the_test_point_are_not_valid():
    def plug_in(data, labels="AB"):
        return {y: F(sum(data.count(z) <= data.count(y) for z in data) + 1, len(data) + 1) for y in labels}

    assert list(plug_in("A" * 20 + "B" * 21 + "C" * 59, "ABC").values()) == [F(21, 101), F(42, 101), 1]
    verdict = ec.check_valid(plug_in, "AB", 1)
    assert fields(verdict.witness)[:3] == ({"A": 1, "B": 1}, F(1, 2), 1)
    assert "not iid" in verdict.message


def test_normalising_keeps_validity_and_dividing_by_the_sum_does_not():
    predictor = ec.ConformalPredictor(scores.residual(scores.mean, deleted=True, signed=True), range(3))
    for how in ("raise", "divide"):
        assert ec.check_valid(lambda data, how=how: predictor(data).normalised(how), range(3), 3)
    assert not ec.check_valid(lambda d: {y: p / sum(predictor(d).values()) for y, p in predictor(d).items()}, [0, 1], 3)


def test_every_ordering_is_tried_even_for_a_subclass():
    class Forgetful(ec.ConformalPredictor):
        def __call__(self, data):
            return {"A": 0, "B": 0} if data == ("B", "A") else super().__call__(data)

    predictor = Forgetful(scores.frequency, "AB")
    assert not ec.check_valid(predictor, "AB", 2)
    with pytest.raises(ec.ScoreError, match="drop ignores_order"):
        ec.check_valid(predictor, "AB", 2, ignores_order=True)
    assert "assuming" in ec.check_valid(lambda data: FREQUENCY(data), "AB", 30, ignores_order=True).scope


def test_a_predictor_may_reuse_its_answer():
    answer = {}
    assert ec.check_valid(lambda data: answer.update(FREQUENCY(data)) or answer, "ABC", 3)


@pytest.mark.parametrize(
    ("predictor", "words"),
    [
        (lambda data: dict.fromkeys(data, 1), "no p-value for"),
        (lambda data: Counter(set(data)), "no p-value for"),
        (lambda data: dict.fromkeys("AB", 1 / 3), "looks rounded"),
        (lambda data: dict.fromkeys("AB", 2), "between 0 and 1"),
        (lambda data: {"A", "B"}, "not {label: p-value}"),
        (lambda data: data[5], r"\('A',\).*IndexError"),
        (lambda data, calls=count(): dict.fromkeys("AB", next(calls) % 2), "two different answers"),  # noqa: B008
    ],
)
def test_unusable_predictors(predictor, words):
    with pytest.raises(ec.ScoreError, match=words):
        ec.check_valid(predictor, "AB", 1)


def test_a_random_score_is_refused():
    rng = random.Random(0)
    jittered = ec.ConformalPredictor(scores.floating(lambda others, z: rng.random() - others[z]), "AB")
    with pytest.raises(ec.ScoreError, match="two different answers"):
        ec.coverage(jittered, COIN, 3, "1/4")


@pytest.mark.parametrize("adapt", [lambda score: score, scores.conformity, scores.inclusive])
def test_a_score_that_is_random_only_on_some_bags_is_refused(adapt):
    rng = random.Random(0)
    score = adapt(lambda others, z: rng.randrange(10**9) if len(others) > 1 else 0)
    with pytest.raises(ec.ScoreError, match="two different answers"):
        ec.coverage(ec.ConformalPredictor(score, "AB"), COIN, 3, "1/4")


def test_a_count_that_stopped_early_is_not_stated_as_the_total():
    with pytest.raises(ec.LimitError, match="or more bags"):
        ec.probability(bool, ec.Urn(range(1000)), 100)


def test_hopeless_sizes_are_refused_at_once():
    for call in (
        lambda: ec.check_valid(lambda data: FREQUENCY(data), "ABC", 100),
        lambda: ec.check_valid(FREQUENCY, "ABC", 10**30),
        lambda: ec.coverage(FREQUENCY, LAW, 10**30, 0.1),
        lambda: ec.probability(bool, ec.Urn(range(500)), 250),
        lambda: ec.error_law(FREQUENCY, LAW, 40, 0.1, smoothed=True),
        lambda: ec.error_law(FREQUENCY, LAW, 1000, 0),
    ):
        with pytest.raises(ec.LimitError):
            call()


@given(tables("ABC"), levels)
def test_coverage_matches_the_sum_over_sequences(table, alpha):
    urn = {"C": 3, "A": 1, "B": 2}
    for predictor in (table.get, FREQUENCY):
        for law, sequences in [(LAW, oracles.iid_sequences(LAW, 3)), (ec.Urn(urn), oracles.urn_sequences(urn, 3))]:
            assert ec.coverage(predictor, law, 2, alpha) == 1 - oracles.error_probability(predictor, sequences, alpha)
    assert ec.coverage(FREQUENCY, LAW, 4, alpha, smoothed=True) == 1 - alpha


def test_coverage_is_not_conditional_on_the_data():
    assert sum(COIN[label] for label in ec.transducer("AA", "AB").region("1/3")) == F(1, 2)
    assert ec.coverage(FREQUENCY, COIN, 2, "1/3") == F(3, 4)


def test_symbolic_laws():
    p, q = sympy.symbols("p q")
    for law in ({"A": p, "B": q, "C": 1 - p - q}, {"A": sympy.sqrt(2) / 2, "C": 1 - sympy.sqrt(2) / 2}):
        literal = sum(w for z, w in oracles.iid_sequences(law, 4) if FREQUENCY(z[:-1])[z[-1]] > F(1, 4))
        assert ec.coverage(FREQUENCY, law, 3, "1/4") == sympy.expand(literal)
    assert ec.probability(lambda counts: counts["A"] == 2, {"A": 0.1 * p, "B": 1 - p / 10}, 2) == p**2 / 100
    assert ec.probability(lambda counts: False, {"A": p, "B": 1 - p}, 2) == 0
    assert ec.probability(lambda counts: True, {"A": p, "B": 1 - p}, 0) == 1


def test_the_chance_that_the_credal_set_holds_the_true_law():
    def holds(counts):
        pi = ec.transducer(counts, labels="ABC")
        return all(sum(LAW[z] for z in LAW if pi[z] <= pi[label]) <= pi[label] for label in LAW)

    assert [ec.probability(holds, LAW, n) for n in (2, 10)] == [F(31, 50), F(5103, 16000)]
    assert round(ec.probability(holds, LAW, 100), 6) == F("0.345065")


def test_huge_urns_and_impossible_labels():
    big = 10**40
    assert ec.probability(lambda counts: len(counts) == 2, ec.Urn({"A": big, "B": big}), 2) == F(big, 2 * big - 1)
    assert ec.probability(lambda counts: counts.pop("A") == 3, {"A": 1, "B": 0}, 3) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ec.coverage(FREQUENCY, {"A": "1/2"}, 2, 0.1), "sum to 1/2"),
        (lambda: ec.coverage(FREQUENCY, {"A": sympy.sqrt(2), "B": 1 - sympy.sqrt(2)}, 2, 0.1), "between 0 and 1"),
        (lambda: ec.coverage(FREQUENCY, {"D": 1}, 2, 0.1), "not in the label space"),
        (lambda: ec.coverage(FREQUENCY, ec.Urn("AB"), 2, 0.1), "needs 3 draws"),
        (lambda: ec.coverage(lambda data: {}, COIN, 2, 0.1, smoothed=True), "ConformalPredictor"),
        (lambda: ec.probability(lambda counts: None, COIN, 2), "True or False"),
        (lambda: ec.probability(lambda counts: 1 // 0, COIN, 2), "ZeroDivisionError"),
        (lambda: ec.Urn({"A": 0}), "empty"),
        (lambda: ec.check_valid(scores.frequency, "AB", 2), "is a score"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ec.InputError, match=words):
        call()
