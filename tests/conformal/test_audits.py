import random
import sys
from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement, count, product
from math import ceil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from tests.conformal import oracles


def snippet_coverage(verdict, covers):
    names = {"covers": covers}
    if verdict:
        exec(verdict.witness.snippet, names)
    else:
        with pytest.raises(AssertionError):
            exec(verdict.witness.snippet, names)
    return names["coverage"]


@given(st.sets(st.sampled_from(list(product(range(3), repeat=3)))), st.fractions(0, 1, max_denominator=6))
def test_the_worst_coverage_matches_the_definition(missed, alpha):
    def in_order(training, test):
        return (*training, test) not in missed

    def unordered(training, test):
        return in_order(sorted(training), test)

    sources = [
        (range(3), list(combinations_with_replacement(range(3), 3))),
        (ec.Urn([0, 0, 1, 2]), list(combinations([0, 0, 1, 2], 3))),
    ]
    for (covers, ignores_order), (examples, bags) in product([(in_order, False), (unordered, True)], sources):
        shares = {bag: sum(p for z, p in oracles.urn_sequences(bag, 3) if covers(z[:2], z[2])) for bag in bags}
        verdict = ec.audit(covers, examples, 2, alpha, ignores_order)
        assert bool(verdict) == (min(shares.values()) >= 1 - alpha)
        assert verdict.witness.coverage == shares[tuple(verdict.witness.examples)] == min(shares.values())
        assert snippet_coverage(verdict, covers) == verdict.witness.coverage
        assert ("assuming" in verdict.scope) == ignores_order


def test_no_n_plus_1_correction():
    """The kind of fault in sktime's issue 10758."""
    verdict = ec.audit(lambda seen, z: z <= np.quantile(seen, 0.9), ec.Urn(range(1, 11)), 9, 0.1, ignores_order=True)
    assert (bool(verdict), verdict.witness.coverage) == (False, F(4, 5))


def test_a_rank_clamped_to_n():
    """The kind of fault in MONAI's pull request 8938."""

    def covers(seen, z):
        return z <= sorted(seen)[min(ceil((len(seen) + 1) * F(9, 10)), len(seen)) - 1]

    verdict = ec.audit(covers, ec.Urn(range(6)), 5, 0.1)
    assert (bool(verdict), verdict.witness.coverage) == (False, F(5, 6))
    assert ec.audit(covers, ec.Urn(range(100)), 99, 0.1, ignores_order=True)


def test_examples_are_passed_on_unchanged():
    pool = [(np.array([0.1 + 0.2, np.inf]), np.int64(1)), (np.array([1, 2], np.float32), F(1, 3))]

    def covers(training, test):
        assert all(any(z is example for example in pool) for z in [*training, test])
        training.clear()
        return test[0][0] != 0.1 + 0.2

    verdict = ec.audit(covers, pool, 2, 0.1)
    assert snippet_coverage(verdict, lambda training, test: test[0][0] != 0.1 + 0.2) == 0


def test_a_function_that_changes_its_examples_is_refused():
    with pytest.raises(ec.ScoreError, match="changed the examples"):
        ec.audit(lambda training, test: test.reverse() is None, [[1, 2], [3, 4]], 1, 0.1)


def test_two_answers_to_one_call_are_refused():
    rng, flips, late = random.Random(0), count(), count()
    for covers in (
        lambda seen, z: z < max(seen) or rng.random() < 0.7,
        lambda seen, z: next(flips) % 2 == 0,
        lambda seen, z: next(late) < 15,
    ):
        with pytest.raises(ec.ScoreError, match="two different answers"):
            ec.audit(covers, ec.Urn(range(10)), 9, 0.1, ignores_order=True)


def test_a_false_claim_to_ignore_order_is_refused():
    with pytest.raises(ec.ScoreError, match="drop ignores_order"):
        ec.audit(lambda seen, z: z <= seen[-1], ec.Urn(range(10)), 9, 0.1, ignores_order=True)


@pytest.mark.parametrize("fail", [lambda: 1 // 0, lambda: sys.exit(0), lambda: next(iter([]))])
def test_an_exception_is_reported_with_its_input(fail):
    with pytest.raises(ec.ScoreError, match=r"\(\[2, 1\], 2\)") as caught:
        ec.audit(lambda seen, z: (seen, z) != ([2, 1], 2) or fail(), [1, 2], 2, 1)
    assert caught.value.__cause__ is not None


@pytest.mark.parametrize("answer", [None, 0.5, 2, "no", {1}, np.array([True, False])])
def test_an_answer_must_be_true_or_false(answer):
    with pytest.raises(ec.ScoreError, match="True or False"):
        ec.audit(lambda seen, z: answer, [1], 1, 0.1)


@pytest.mark.parametrize(("examples", "n"), [([], 1), ({1: 2}, 1), (ec.Urn([1, 2]), 2), (range(99), 99), ([1], -1)])
def test_bad_input(examples, n):
    with pytest.raises(ec.ExactCPError):
        ec.audit(lambda seen, z: True, examples, n, 0.1)


def test_long_audits_state_their_size(monkeypatch):
    monkeypatch.setattr("exactcp.core.progress._QUIET_SECONDS", 0)
    reports = []
    with ec.reporting_progress(lambda *report: reports.append(report)):
        ec.audit(lambda seen, z: True, [1, 2], 2, 0.1)
    assert ("Auditing", 8, 8, True) in reports
