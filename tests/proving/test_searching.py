import functools
import importlib
import itertools
import os
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from multiprocessing import get_context

import numpy as np
import pytest
import sympy

import exactcp as ec

F = ec.families


class Inline(Executor):
    """The least that an executor can be."""

    def submit(self, function, /, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.fixture(params=["alone", "inline", "threads", "processes"])
def executor(request):
    with ThreadPoolExecutor(3) as threads:
        if request.param == "processes":
            yield request.getfixturevalue("processes")
        else:
            yield {"alone": None, "inline": Inline(), "threads": threads}[request.param]


def test_holds_with_its_scope(executor):
    outcome = ec.search(F.contours(range(1, 5), 4), ec.check_maxitive, lambda pi: len(pi) > 1, executor)
    assert (bool(outcome), outcome.status, outcome.cases, outcome.counterexample) == (True, "holds", 439, None)
    assert str(outcome) == (
        "Holds for all consonant contours on 1 to 4 labels with denominator 4 "
        "(440 cases, of which 439 met the premise)."
    )


@pytest.mark.parametrize(
    "family",
    [F.lower_probabilities([3, 4, 6], 3), F.belief_functions(range(3, 6), [3, 5])],
    ids=["tables", "beliefs"],
)
def test_the_first_counterexample_however_the_work_is_split(family, executor):
    def holds(low):
        return len(low.labels) < 4 or low({0, 3}) != Fraction(2, 3)

    def given(low):
        return low({0}) == 0

    met = list(itertools.takewhile(holds, filter(given, family)))
    outcome = ec.search(family, holds, given, executor)
    assert (bool(outcome), outcome.status, outcome.cases) == (False, "refuted", len(met) + 1)
    assert outcome.counterexample == next(low for low in family if given(low) and not holds(low))
    assert outcome.message == ec.search(family, holds, given).message


def test_a_slow_early_counterexample_beats_quick_later_findings(executor):
    def holds(number):
        time.sleep(0.1 * (number == 7))
        return number != 7 and (number < 20 or 1 / 0)

    assert ec.search(range(1000), holds, executor=executor).counterexample == 7


def test_an_early_counterexample_beats_a_later_fault_in_the_family(executor):
    family = F.indexed(1000, lambda index: index if index < 20 else 1 / 0, "numbers")
    assert ec.search(family, lambda number: time.sleep(0.1 * (number == 7)) or number != 7, None, executor).cases == 8


def test_a_counterexample_found_ahead_of_unfinished_work_is_not_called_the_first():
    with ThreadPoolExecutor(2) as threads:
        outcome = ec.search(range(1000), lambda n: n < 16 and time.sleep(0.1) is None, None, threads, time_limit=0.15)
    assert (outcome.status, outcome.counterexample) == ("refuted", 16)
    assert "There may be an earlier counterexample" in outcome.message


def test_every_case_is_tried_once():
    seen, family = [], F.product(F.belief_functions(4, 2), F.levels(6))
    with ThreadPoolExecutor(4) as threads:
        assert ec.search(family, lambda case: seen.append(case) is None, executor=threads)
    assert sorted(map(repr, seen)) == sorted(map(repr, family))


def test_a_premise_that_nothing_meets_and_an_empty_family_are_inconclusive(executor):
    for outcome in (
        ec.search(F.levels(4), lambda _: True, lambda _: False, executor),
        ec.search([], lambda _: True, None, executor),
    ):
        assert (bool(outcome), outcome.status, outcome.cases) == (False, "inconclusive", 0)


def test_a_time_limit_is_inconclusive(executor):
    outcome = ec.search(F.contours(30, 10), lambda _: True, executor=executor, time_limit=0.1)
    assert outcome.status == "inconclusive"
    assert "time limit" in outcome.message


def test_a_time_limit_holds_among_skipped_cases():
    family = F.lower_probabilities(7, 1, up_to_relabelling=True)
    assert ec.search(family, lambda _: True, time_limit=0.01).status == "inconclusive"


def test_an_interrupt_is_inconclusive_even_from_an_inner_search(executor):
    def holds(number):
        if number == 5:
            raise KeyboardInterrupt
        return True

    for claim in (holds, lambda number: ec.search([number], holds)):
        outcome = ec.search(range(9), claim, executor=executor)
        assert (outcome.status, outcome.interrupted) == ("inconclusive", True)
        assert 5 <= outcome.cases <= (8 if executor else 5)


def test_an_exception_is_shown_with_its_case(executor):
    with pytest.raises(ec.ScoreError, match=r"ZeroDivisionError on the case Contour\(\{0: 0, 1: 1\}\)") as caught:
        ec.search(F.contours(range(1, 3), 2), lambda pi: 1 / pi[0] >= 1, executor=executor)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("error", [StopIteration, SystemExit, AssertionError])
def test_no_exception_passes_for_the_end_of_the_family(error):
    def holds(_):
        raise error

    with pytest.raises(ec.ScoreError, match=error.__name__):
        ec.search(range(3), holds)


@pytest.mark.parametrize(
    "answer",
    [None, 1, 0, "no", [False], (False, None), Fraction(1, 2), iter([]), np.array([True]), sympy.Symbol("x") > 0],
)
def test_only_truth_values_are_answers(answer):
    with pytest.raises(ec.ScoreError, match="the claim returned"):
        ec.search([1], lambda _: answer)
    with pytest.raises(ec.ScoreError, match="the premise returned"):
        ec.search([1], lambda _: True, given=lambda _: answer)


@pytest.mark.parametrize(("yes", "no"), [(np.True_, np.False_), (sympy.true, sympy.false)])
def test_other_libraries_booleans(yes, no):
    assert ec.search([1], lambda _: yes)
    assert ec.search([1], lambda _: no).status == "refuted"


def test_an_inner_search_gives_its_witness_or_its_doubt():
    assert ec.search(range(1, 5), lambda n: ec.search(range(n), lambda k: k < 2)).witness == 2
    assert ec.search(range(5), lambda n: ec.search(range(n), lambda k: True)).status == "inconclusive"


def test_a_tuple_is_spread_over_several_parameters():
    family = F.product(F.contours(2, 2), F.levels(2))
    spread = ec.search(family, lambda pi, alpha: len(pi.region(alpha)) > 0)
    whole = ec.search(family, lambda case: len(case[0].region(case[1])) > 0)
    assert spread.counterexample == whole.counterexample == (ec.Contour({0: 0, 1: 1}), 1)


def test_a_tuple_is_spread_over_starred_parameters():
    pairs = F.product([1], [1, 2])
    assert ec.search(pairs, lambda first, *rest: all(other == first for other in rest)).counterexample == (1, 2)
    assert ec.search(pairs, lambda *parts: len(set(parts)) == 1).counterexample == (1, 2)


@pytest.mark.parametrize("case", [[1, 2], {1, 2}, {1: 1, 2: 2}])
def test_a_claim_that_changes_its_case_spoils_nothing(case):
    def emptied(items):
        size = len(items)
        items.clear()
        return size == 2

    assert ec.search(F.product([case], range(3)), lambda items, _: emptied(items), lambda items, _: emptied(items))
    assert ec.search([{"in": [case]}], lambda outer: not emptied(outer["in"][0])).counterexample == {"in": [case]}
    assert len(case) == 2


def test_users_families(executor):
    for family in (
        F.indexed(500, lambda index: index * index, "squares"),
        [number**2 for number in range(500)],
        (number**2 for number in range(500)),
    ):
        outcome = ec.search(family, lambda square: square < 10**5, executor=executor)
        assert (outcome.counterexample, outcome.cases) == (317**2, 318)
    with pytest.raises(ec.ScoreError, match="at index 3"):
        ec.search(F.indexed(9, lambda index: 1 // (3 - index), "x"), lambda _: True, executor=executor)


def test_an_iterator_may_be_endless_and_loses_no_case_between_slices(monkeypatch):
    monkeypatch.setattr("exactcp.proving.sweep._LONGEST_SLICE", 0)
    assert ec.search(itertools.count(), lambda number: number < 50).cases == 51
    assert ec.search(iter(range(50)), lambda _: True).cases == 50


@pytest.mark.parametrize(
    ("family", "holds"),
    [
        (F.lower_probabilities(3, 2), lambda low: ec.check_monotone(low, 2)),
        (F.product(F.contours(2, 3), F.levels(3)), lambda pi, alpha: alpha != pi[0] or alpha in (0, 1)),
        (F.predictors(3, 1), lambda predictor: predictor((0,))[1] == 1),
        (F.bags(2, 3), lambda bag: bag[0] < 2),
        ([Fraction(10**5000, 3)], lambda _: False),
        (["two\nlines"], lambda _: False),
    ],
)
def test_a_refutation_prints_as_python_that_rebuilds_the_case(family, holds):
    outcome, names = ec.search(family, holds), {}
    exec(str(outcome), names)
    assert names["counterexample"] == outcome.counterexample
    assert "Refuted" in outcome._repr_html_()


@pytest.mark.parametrize("case", [float("nan"), np.int64(3), np.array([1, 2])])
def test_a_refutation_imports_what_its_case_needs(case):
    names = {}
    exec(str(ec.search([case], lambda _: False)), names)
    assert repr(names["counterexample"]) == repr(case)


def test_a_refutation_carries_the_witness(executor):
    outcome = ec.search(F.lower_probabilities(3, 2), lambda low: ec.check_monotone(low, 2), executor=executor)
    assert outcome.witness == ec.check_monotone(outcome.counterexample, 2).witness
    assert "# Witness: BrokenInequality(" in str(outcome)


def test_the_size_is_stated_before_the_first_case():
    events = []
    with ec.reporting_progress(lambda *report: events.append(report)):
        ec.search(F.levels(2), lambda _: events.append("case") is None)
    assert events[:2] == [("Searching 3 cases", 0, 3, False), "case"]


def test_a_claim_that_differs_in_a_worker_is_refused(processes):
    home = os.getpid()
    with pytest.raises(ec.ScoreError, match="here it passes"):
        ec.search(range(9), lambda _: os.getpid() == home, executor=processes)


MODULE = """
import functools
LIMIT, LIMITS = 100, [100]
class Config:
    limit = 100
    def allows(self, number): return number < self.limit and number < LIMIT
def constant(number): return number < LIMIT
def in_a_list(number): return number < LIMITS[0]
def in_a_class(number): return number < Config.limit
@functools.cache
def cached(number): return number < LIMIT
"""


@pytest.fixture(scope="module")
def pool_and_module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modules")
    (folder / "stale_claim.py").write_text(MODULE)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            yield pool, importlib.import_module("stale_claim")
    del sys.modules["stale_claim"]


def importing_late():
    def holds(number):
        from stale_claim import LIMIT

        return number < LIMIT

    return holds


@pytest.mark.parametrize(
    ("arguments", "change"),
    [
        (lambda m: (range(50), m.constant), "LIMIT = 10"),
        (lambda m: (range(50), m.in_a_list), "LIMITS[0] = 10"),
        (lambda m: (range(50), m.in_a_class), "Config.limit = 10"),
        (lambda m: (range(50), m.Config().allows), "LIMIT = 10"),
        (lambda m: (range(50), m.cached), "LIMIT = 10"),
        (lambda m: (range(50), lambda number: number < m.LIMITS[0]), "LIMITS[0] = 10"),
        (lambda m: ([m.constant], lambda test: test(50)), "LIMIT = 10"),
        (lambda m: (range(50), importing_late()), "LIMIT = 10"),
    ],
)
def test_a_worker_with_another_copy_of_a_module_is_refused(pool_and_module, arguments, change):
    pool, module = pool_and_module
    exec(MODULE, vars(module))
    assert ec.search(*arguments(module), executor=pool)
    exec(change, vars(module))
    with pytest.raises(ec.InputError, match=r"a worker's 'stale_claim\."):
        ec.search(*arguments(module), executor=pool)


def test_an_object_in_both_the_family_and_the_claim_stays_one_object(executor):
    scores = [lambda: 0 for _ in range(40)]
    for family in (scores, F.product(scores)):
        assert ec.search(family, lambda case: case not in (scores[30], (scores[30],)), executor=executor).cases == 31


def test_a_cached_function_with_no_importable_name_travels(executor):
    @functools.cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert ec.search(range(300), lambda n: fibonacci(n) < 10**40, executor=executor).counterexample == 194


def test_a_broken_pool_is_inconclusive():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        outcome = ec.search(range(9), lambda _: os._exit(1), executor=pool)
    assert outcome.status == "inconclusive"
    assert "BrokenProcessPool" in outcome.message


@pytest.mark.parametrize(
    "arguments",
    [
        {"holds": True},
        {"given": 3},
        {"executor": 4},
        {"time_limit": -1},
        {"family": 5},
        {"checkpoint": 3},
        {"workers": 0},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(ec.InputError):
        ec.search(**{"family": [1], "holds": lambda _: True, **arguments})


def test_only_a_settled_outcome_equals_a_truth_value():
    holds, refuted = (ec.search([1], lambda case, answer=answer: answer) for answer in (True, False))
    open_ones = [ec.search([1], bool, given=lambda case: False) for _ in range(2)]
    equal = [outcome == truth for outcome in (holds, refuted, open_ones[0]) for truth in (True, False)]
    assert equal == [True, False, False, True, False, False]
    assert holds == ec.search([2], bool) != refuted
    assert refuted != open_ones[0] != open_ones[1]
