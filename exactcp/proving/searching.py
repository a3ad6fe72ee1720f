"""Exhaustive search for the smallest counterexample."""

from collections.abc import Iterable
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from exactcp.core.errors import FileError, InputError, ScoreError
from exactcp.core.numbers import Number, whole
from exactcp.core.text import counted, quoted, show
from exactcp.proving import settings
from exactcp.proving.conjecture import Conjecture, Finding, Test, one_line
from exactcp.proving.families.base import Family, as_family
from exactcp.proving.fingerprint import Fingerprint
from exactcp.proving.ledger import Checkpoint
from exactcp.proving.outcome import Outcome
from exactcp.proving.slices import Report
from exactcp.proving.sweep import Sweep


def search(
    family: Iterable[Any],
    holds: Test,
    given: Test | None = None,
    executor: Any = None,
    *,
    time_limit: Number = None,
    checkpoint: str | PathLike[str] | None = None,
    workers: int | None = None,
) -> Outcome:
    """Try a claim on each case of a family that meets the premise `given`, and stop at the first that breaks it.

    `holds` and `given` take a case, or the parts of a tuple, and return a bool, a `Verdict` or an `Outcome`. Any other
    answer, and any exception, is a `ScoreError` that shows the case. `executor` is a `concurrent.futures.Executor` or
    a Dask client, and `workers` its size, where that cannot be read from it. The answer does not depend on either.
    `time_limit` is in seconds. The file `checkpoint` lets the same search go on from where it was stopped or killed.

    >>> from exactcp import check_monotone, families
    >>> outcome = search(families.lower_probabilities(range(1, 4), 2), lambda low: check_monotone(low, 2))
    >>> outcome.status, outcome.cases, outcome.counterexample
    ('refuted', 5, LowerProbability([0, 1], [0, 1, 1, 1], denominator=1))
    """
    if hasattr(family, "do_draw"):
        raise InputError("a Hypothesis strategy cannot be searched to the end; use random_search(strategy, claim)")
    defaults = settings.current.get()
    executor = defaults.executor if executor is None else executor
    conjecture, seconds = Conjecture(holds, given), settings.seconds_allowed(time_limit, inf)
    workers = None if workers is None else whole(workers, "workers", least=1)
    cases = as_family(family, revisited=(executor, checkpoint, defaults.checkpoints) != (None, None, None))
    sweep = Sweep(cases, conjecture, _checkpoint(cases, conjecture, checkpoint, defaults.checkpoints), seconds)
    with settings.search_settings():  # a search inside the claim is on its own
        sweep.run(executor, workers)
        return _unrefuted(sweep) if sweep.first is None else _stopped(sweep, _confirmed(sweep, sweep.first))


def _checkpoint(
    family: Family, conjecture: Conjecture, path: str | PathLike[str] | None, folder: str | PathLike[str] | None
) -> Checkpoint | None:
    if path is None and folder is None:
        return None
    digest = Fingerprint(family, conjecture.holds, conjecture.given).digest
    if path is None and folder is not None:
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"cannot make the folder {show(str(folder))}: {error.strerror}") from None
        path = Path(folder, f"{digest[:24]}.json")
    if not isinstance(path, str | PathLike):
        raise InputError(f"checkpoint must be the name of a file, not {quoted(path)}")
    return Checkpoint(path, digest, family.description)


def _confirmed(sweep: Sweep, report: Report) -> Finding:
    """The finding of a report. That of a worker is made again here, with its evidence or its traceback."""
    if report.finding is not None:
        return report.finding
    _, case = next(sweep.family.between(sweep.limit, sweep.family.span))
    finding = sweep.conjecture.judge(case)
    if not isinstance(finding, Finding):
        raise ScoreError(
            f"a worker stopped at the case {one_line(case)} ({report.stopped}), but here it passes; "
            "make the claim depend on nothing but its case"
        )
    return finding


def _stopped(sweep: Sweep, finding: Finding) -> Outcome:
    if finding.error is not None:
        raise finding.error
    tried, met = sweep.ledger.counts(sweep.limit)
    scope = f"{sweep.family.description} ({sweep.family.extent})"
    if finding.kind == "inconclusive":
        assert finding.evidence is not None
        problem = f"the case {one_line(finding.case)} was not settled. {finding.evidence.message}"
        return Outcome("inconclusive", f"{counted(tried, 'case')} of {scope}", f"Inconclusive: {problem}", met)
    if sweep.complete:
        message = f"Refuted by case {tried + 1:,} of {scope}. No earlier case is a counterexample."
    else:
        message = f"Refuted by a case of {scope}. There may be an earlier counterexample, as {sweep.obstacle}."
    return Outcome("refuted", scope, message, met + 1, finding.case, finding.evidence, sweep.interrupted)


def _unrefuted(sweep: Sweep) -> Outcome:
    family, (tried, met) = sweep.family, sweep.ledger.counts(sweep.limit)
    premise = "" if sweep.conjecture.given is None else f", of which {met:,} met the premise"
    if not sweep.complete:
        scope = f"{counted(tried, 'case')}{premise}, out of {family.description} ({family.extent})"
        message = f"Inconclusive: {sweep.obstacle}. There is no counterexample in {scope}."
        return Outcome("inconclusive", scope, message, met, interrupted=sweep.interrupted)
    # The count comes from a formula and the cases from an enumeration, so each checks the other.
    assert family.size in (None, tried), f"{family!r} gave {tried} cases"
    scope = f"all {family.description} ({counted(tried, 'case')}{premise})"
    if not met:
        problem = "no case met the premise" if tried else "there are no cases"
        return Outcome("inconclusive", scope, f"Inconclusive: {problem}, among {scope}.", 0)
    return Outcome("holds", scope, f"Holds for {scope}.", met, interrupted=sweep.interrupted)
