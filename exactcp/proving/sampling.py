"""Random search, for sizes past an exhaustive one."""

from math import inf
from time import monotonic
from typing import Any

from exactcp.core.errors import InputError, ScoreError
from exactcp.core.numbers import whole
from exactcp.core.progress import Progress
from exactcp.core.text import counted, quoted, show
from exactcp.proving import settings
from exactcp.proving.conjecture import Conjecture, Finding, Test, one_line
from exactcp.proving.outcome import Outcome


def random_search(strategy: Any, holds: Test, given: Test | None = None, *, tries: int = 200, seed: int = 0) -> Outcome:
    """Try a claim on cases drawn from a Hypothesis strategy, and shrink the first counterexample.

    The answer is "refuted" or "inconclusive", never "holds". The claim and the premise are as for `search`.
    The time limit of `search_settings` applies.

    >>> from exactcp import check_monotone, strategies
    >>> models = strategies.k_monotone_lower_probabilities(labels=5, k=2)
    >>> random_search(models, lambda low: check_monotone(low, 3)).status
    'refuted'
    """
    import hypothesis

    if not isinstance(strategy, hypothesis.strategies.SearchStrategy):
        raise InputError(f"random_search needs a strategy, such as one of ec.strategies, not {quoted(strategy)}")
    conjecture, tries, seed = Conjecture(holds, given), whole(tries, "tries", least=1), whole(seed, "the seed")
    findings: list[Finding] = []
    met, undecided, interrupted, late = 0, 0, False, False
    deadline = monotonic() + settings.seconds_allowed(None, inf)

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=tries,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def attempt(case: Any) -> None:
        nonlocal met, undecided
        if monotonic() >= deadline:
            raise _OutOfTime
        result = conjecture.judge(case)
        progress.advance()
        if isinstance(result, Finding) and result.kind == "inconclusive":
            undecided += 1
            return
        met += bool(result) and not findings
        if isinstance(result, Finding):
            findings[:] = [result]  # Hypothesis ends by trying its smallest case again
            raise _Found

    with Progress("Searching at random", None) as progress, settings.search_settings():
        try:
            attempt()
        except (_Found, hypothesis.errors.Unsatisfiable):
            pass
        except hypothesis.errors.Flaky:
            where = f" on the case {one_line(findings[0].case)}" if findings else ""
            raise ScoreError(f"the claim answered in two ways{where}; make it depend on nothing but its case") from None
        except KeyboardInterrupt:
            interrupted = True
        except _OutOfTime:
            late = True
    scope = counted(met, "random case") + " that met the premise" * (given is not None) + f", from seed {show(seed)}"
    if not findings:
        left = f", and {undecided:,} more were not settled" * bool(undecided)
        reason = "the time limit was reached" if late else "a random search proves nothing"
        message = f"Inconclusive: {reason}. There is no counterexample in {scope}{left}."
        return Outcome("inconclusive", scope, message, met, interrupted=interrupted)
    if (found := findings[0]).error is not None:
        raise found.error
    message = f"Refuted after {scope}. The counterexample was shrunk, but need not be the smallest."
    return Outcome("refuted", scope, message, met, found.case, found.evidence, interrupted)


class _Found(Exception):
    """Tells Hypothesis to shrink this case."""


class _OutOfTime(BaseException):
    """Ends the run at once. Hypothesis would take an `Exception` for a failure, and shrink it."""
