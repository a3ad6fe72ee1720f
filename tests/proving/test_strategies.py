from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import strategies as S

DENOMINATORS = st.sampled_from([12, 10**40])


@given(DENOMINATORS, st.data())
def test_each_strategy_stays_in_its_class(most, data):
    def draw(make, **options):
        low = data.draw(make(range(1, 6), most, **options))
        assert low == ec.LowerProbability(low.labels, low.numerators, low.denominator)
        assert low.denominator <= most
        return low

    assert ec.check_coherent(draw(S.coherent_lower_probabilities), "definition")
    assert ec.check_monotone(draw(S.belief_functions), method="definition")
    assert ec.check_maxitive(draw(S.consonant_lower_probabilities).conjugate(), "definition")
    assert ec.check_monotone(draw(S.lower_probabilities), 1)
    draw(S.lower_probabilities, monotone=False)
    for k in (1, 2, 3, 9):
        assert ec.check_monotone(draw(S.k_monotone_lower_probabilities, k=k), k, "definition")


@given(S.contours(), S.points(), S.levels(), S.events(3))
def test_the_small_strategies(pi, point, level, event):
    assert max(pi.values()) == sum(point) == 1
    assert min(*pi.values(), *point, level, 1 - level) >= 0
    assert event <= {0, 1, 2}


@pytest.mark.parametrize(
    ("strategy", "holds", "labels", "denominator"),
    [
        (S.coherent_lower_probabilities(), lambda low: ec.check_monotone(low, 2), 4, 2),
        (S.k_monotone_lower_probabilities(k=2), lambda low: ec.check_monotone(low, 3), 3, 2),
        (S.k_monotone_lower_probabilities(k=3), lambda low: ec.check_monotone(low, 4), 4, 3),
        (S.belief_functions(), ec.check_consonant, 2, 2),
        (S.lower_probabilities(), ec.check_avoids_sure_loss, 2, 1),
    ],
)
def test_each_leaves_the_next_class_and_shrinks_to_the_smallest_model(strategy, holds, labels, denominator):
    outcome = ec.random_search(strategy, holds)
    assert outcome.status == "refuted"
    assert outcome.witness == holds(outcome.counterexample).witness
    assert len(outcome.counterexample.labels) == labels
    assert outcome.counterexample.denominator == denominator


def test_finding_nothing_is_inconclusive():
    outcome = ec.random_search(S.contours(), ec.check_maxitive, tries=20)
    assert (bool(outcome), outcome.status, outcome.cases) == (False, "inconclusive", 20)
    assert ec.random_search(S.levels(), lambda _: False, given=lambda level: level > 1, tries=20).cases == 0
    assert ec.random_search(st.nothing() | S.levels().filter(lambda _: False), lambda _: False, tries=2).cases == 0


def test_the_premise_holds_for_the_shrunk_case():
    assert ec.random_search(S.levels(), lambda _: False, given=lambda x: 0 < x < 1).counterexample == Fraction(1, 2)


def test_errors_and_interrupts():
    def interrupt(_):
        raise KeyboardInterrupt

    answers = iter([False])
    with pytest.raises(ec.ScoreError, match=r"ZeroDivisionError on the case Fraction\(0, 1\)"):
        ec.random_search(S.levels(), lambda level: 1 / level > 0)
    with pytest.raises(ec.ScoreError, match="returned None"):
        ec.random_search(S.levels(), lambda _: None)
    with pytest.raises(ec.ScoreError, match="two ways"):
        ec.random_search(S.levels(), lambda _: next(answers, True))
    with pytest.raises(ec.InputError, match="random_search"):
        ec.search(S.levels(), lambda _: True)
    assert ec.random_search(S.levels(), interrupt).interrupted


def test_a_random_search_obeys_the_time_limit_of_the_settings():
    with ec.search_settings(time_limit=0):
        outcome = ec.random_search(ec.strategies.levels(), lambda _: False)
    assert (outcome.status, outcome.cases) == ("inconclusive", 0)
    assert "time limit" in outcome.message
