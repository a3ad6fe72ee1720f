import operator
import signal
import threading
from fractions import Fraction

import numpy as np
import pytest
import z3
from hypothesis import given, settings

import exactcp as ec
from exactcp import symbolic as S

CLASSES = ["monotone", "avoids sure loss", "coherent", "2-monotone", "3-monotone", "belief", "consonant", "precise"]
ABOVE_COHERENT = {"monotone", "avoids sure loss", "coherent"}
IMPLIED_ON_FOUR_LABELS = {
    "monotone": {"monotone"},
    "avoids sure loss": {"avoids sure loss"},
    "coherent": ABOVE_COHERENT,
    "2-monotone": {*ABOVE_COHERENT, "2-monotone"},
    "3-monotone": {*ABOVE_COHERENT, "2-monotone", "3-monotone"},
    "belief": set(CLASSES[:6]),
    "consonant": {*CLASSES[:6], "consonant"},
    "precise": {*CLASSES[:6], "precise"},
}


def belongs(low, name):
    return ec.check_monotone(low, 3) if name == "3-monotone" else ec.classify(low)[name]


@pytest.mark.parametrize("premise", CLASSES)
def test_every_implication_on_four_labels(premise):
    for conclusion in CLASSES:
        outcome = ec.implies(premise, conclusion, labels=4)
        assert outcome.status == ("holds" if conclusion in IMPLIED_ON_FOUR_LABELS[premise] else "refuted")
        if not outcome:
            low = outcome.counterexample
            assert low.labels == (0, 1, 2, 3)
            assert low.denominator <= 4
            assert belongs(low, premise)
            assert not belongs(low, conclusion)
            assert outcome.witness is not None


def test_the_fewest_labels():
    assert "1 to 3 labels" in ec.implies("coherent", "2-monotone", range(1, 4)).scope
    assert len(ec.implies("coherent", "2-monotone", range(1, 9)).counterexample.labels) == 4
    assert len(ec.implies("coherent", "2-monotone", [3, 6]).counterexample.labels) == 6
    for k in (1, 2, 3, 4):
        assert len(ec.implies(f"{k}-monotone", f"{k + 1}-monotone", range(1, 9)).counterexample.labels) == k + 1


def test_coherence_is_proved_on_six_labels():
    assert ec.implies("belief", "coherent", 6)


def test_several_premises():
    assert ec.implies(["consonant", "precise"], "belief", 3)
    assert ec.implies(["monotone", "avoids sure loss"], "coherent", 3).status == "refuted"


@settings(max_examples=25)
@given(
    ec.strategies.lower_probabilities([2, 3], 4, monotone=False) | ec.strategies.coherent_lower_probabilities([3, 4])
)
def test_each_class_means_the_same_to_z3_as_to_the_ordinary_check(low):
    def pinned(unknown):
        return S.all_of(unknown(event) == low(event) for event in low.events())

    def agrees(unknown):
        return S.all_of(S.is_a(unknown, name) == bool(belongs(low, name)) for name in CLASSES)

    assert ec.prove(S.lower_probability(len(low.labels)), agrees, pinned)


@settings(max_examples=15)
@given(ec.strategies.contours(3), ec.strategies.belief_functions(3), ec.strategies.events(3), ec.strategies.events(3))
def test_symbolic_objects_answer_as_ordinary_ones(pi, low, a, b):
    def answers(pi, low, a, b):
        events = [a | b, a & b, a - b, a ^ b, {0, 1} - a, {0} | a, {1, 2} & a, pi.region(pi[0]), pi.region(0)]
        relations = [getattr(operator, name)(a, b) for name in ("lt", "le", "eq", "ne", "ge", "gt")]
        return [
            *(measure(event) for event in events for measure in (pi.upper, low, low.conjugate(), S.size)),
            *(S.where(relation, 1, 0) for relation in [*relations, {0} <= a, S.member(1, a), pi.is_consonant]),
            *(S.total(pi, a), abs(pi[0] - pi[1]), S.minimum(pi.values()), pi.credibility, 1 - np.int64(2) * pi[2] / 3),
        ]

    def pinned(p, capacity, first, second):
        tables = (capacity(event) == low(event) for event in low.events())
        return S.all_of([*(p[y] == pi[y] for y in pi), *tables, first == a, second == b])

    unknowns = [S.contour(3), S.lower_probability(3), S.event(3), S.event(3)]
    assert ec.prove(unknowns, lambda *case: S.all_of(map(operator.eq, answers(*case), answers(pi, low, a, b))), pinned)


def test_a_counterexample_that_no_small_grid_has():
    tiny = Fraction(1, 10**40)

    def holds(pi):
        return (pi[0] <= 0) | (pi[0] >= tiny)

    assert ec.search(ec.families.contours(2, 12), holds)
    assert 0 < ec.prove(S.contour(2), holds).counterexample[0] < tiny


def test_counterexamples_have_small_denominators_and_print_as_python():
    outcome = ec.prove([S.point(3), S.gamble(3), S.event(3)], lambda p, f, a: S.total(p, a) * 7 >= f[0] + 3 * p[1])
    names = {}
    exec(str(outcome), names)
    point, gamble, _ = names["counterexample"]
    assert names["counterexample"] == outcome.counterexample
    assert {value.denominator for value in [*point, *gamble]} == {1}


def test_contours_and_classes():
    assert ec.prove(S.contour(3), lambda pi: S.is_a(pi, "belief"))
    assert not ec.prove(S.contour(3, consonant=False), lambda pi: S.is_a(pi, "belief")).counterexample.is_consonant


def test_a_premise_that_nothing_meets_is_inconclusive():
    for premise in (lambda pi: pi[0] > 1, lambda pi: False):
        outcome = ec.prove(S.contour(2), lambda pi: False, premise)
        assert (outcome.status, outcome.cases) == ("inconclusive", 0)


def test_a_time_limit_is_inconclusive():
    for limit in (0, 0.2):
        outcome = ec.implies("2-monotone", "coherent", 8, time_limit=limit)
        assert outcome.status == "inconclusive"
        assert "time limit" in outcome.message


@pytest.mark.parametrize("test", [lambda a: bool(a < 1), lambda a: a < 0.5, lambda a: a * a < 1])
def test_a_claim_cannot_catch_its_refusal(test):
    def holds(alpha):
        try:
            return test(alpha)
        except ValueError:
            return True

    with pytest.raises(ec.InputError):
        ec.prove(S.level(), holds)


def test_a_claim_that_changes_its_gamble_spoils_nothing():
    outcome = ec.prove(S.gamble(2), lambda gamble: gamble.pop() <= 0, given=lambda gamble: gamble.pop() == 1)
    assert outcome.counterexample[1] == 1


@pytest.fixture
def listening_for_ctrl_c():
    """A background job inherits an order to ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("listening_for_ctrl_c")
def test_ctrl_c_inside_z3_is_an_interrupt(monkeypatch):
    check, main = z3.Solver.check, threading.get_ident()

    def endless(solver):
        pigeons = [z3.Int(f"pigeon{index}", solver.ctx) for index in range(30)]
        solver.add(z3.Distinct(pigeons), *(z3.And(hole >= 0, hole < 29) for hole in pigeons))
        (timer := threading.Timer(0.1, signal.pthread_kill, (main, signal.SIGINT))).start()
        answer = check(solver)
        timer.cancel()
        return answer

    monkeypatch.setattr(z3.Solver, "check", endless)
    outcome = ec.implies("belief", "monotone", labels=3)
    assert (outcome.status, outcome.interrupted) == ("inconclusive", True)


@pytest.mark.parametrize("answered", [0, 1])
def test_unknown_is_inconclusive(monkeypatch, answered):
    check, left = z3.Solver.check, [None] * answered
    monkeypatch.setattr(z3.Solver, "check", lambda solver: (left.pop() or check(solver)) if left else z3.unknown)
    assert ec.prove(S.level(), lambda alpha: alpha >= 0).status == "inconclusive"


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        (lambda pi: pi[0] <= 0.1, "Fraction"),
        (lambda pi: pi[0] == 0.5, "Fraction"),
        (lambda pi: np.float64(0.5) * pi[0] <= 1, "Fraction"),
        (lambda pi: pi[0] != "1/2", "Fraction"),
        (lambda pi: 0 <= pi[0] <= 1, "no truth value"),
        (lambda pi: max(pi.values()) == 1, "no truth value"),
        (lambda pi: all(value >= 0 for value in pi.values()), "no truth value"),
        (lambda pi: 1 in pi.values(), "no truth value"),
        (lambda pi: not pi.region(0), "no truth value"),
        (lambda pi: 0 in pi.region(0), "member"),
        (lambda pi: len(pi.region(0)) > 0, "size"),
        (lambda pi: ~(pi[0] > 1), "negation"),
        (lambda pi: pi != pi, "as a whole"),
        (lambda pi: pi[0] * pi[1] <= 1, "linear"),
        (lambda pi: 1 / pi[0] >= 1, "linear"),
        (lambda pi: pi[0] / 0 >= 1, "ZeroDivisionError"),
        (lambda pi: pi[7] >= 0, "label space"),
        (lambda pi: None, "returned None"),
        (lambda pi: pi[0], "returned a number"),
        (lambda pi: [pi[0] >= 0], "return a condition"),
        (lambda pi: S.all_of([pi[0]]), "a condition"),
        (lambda pi: not isinstance(pi, ec.Contour), "one thing on symbols"),
        (lambda pi: isinstance(pi, ec.Contour), "one thing on symbols"),
    ],
)
def test_what_could_be_misread_is_refused(holds, message):
    with pytest.raises(ec.ExactCPError, match=message):
        ec.prove(S.contour(2), holds)


@pytest.mark.parametrize(
    "arguments",
    [
        ("coherant", "belief", 3),
        ("belief", "0-monotone", 3),
        ([], "belief", 3),
        ("belief", "belief", 0),
        ("belief", "belief", 9),
    ],
)
def test_bad_implications(arguments):
    with pytest.raises(ec.ExactCPError):
        ec.implies(*arguments)


def test_extreme_points():
    # Counts of Quaeghebeur and de Cooman, from github.com/equaeghe/ippconstraints.
    counts = {(2, 1): 4, (2, 2): 3, (3, 1): 18, (3, 2): 8, (3, 3): 7, (4, 1): 166, (4, 2): 41, (4, 3): 16, (5, 4): 32}
    extreme = ec.families.extreme_lower_probabilities
    assert {sizes: extreme(*sizes).size for sizes in counts} == counts
    assert list(extreme(4, 1)) == list(ec.families.lower_probabilities(4, 1))
    assert set(extreme(4, 9)) == set(ec.families.belief_functions(4, 1))
    with pytest.raises(ec.LimitError):
        extreme(5, 2)
