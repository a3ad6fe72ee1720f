"""Trying one slice of a family."""

from time import monotonic
from typing import NamedTuple

from exactcp.core.errors import ScoreError
from exactcp.core.progress import reporting_progress
from exactcp.proving.conjecture import Conjecture, Finding
from exactcp.proving.families.base import Family, Gap
from exactcp.proving.ledger import Stretch


class Report(NamedTuple):
    """The `finished` front of a slice. If it ends at a `finding`, `stopped` says why in words.

    A worker sends back only the words, since evidence and exceptions need not be picklable.
    """

    finished: Stretch
    seconds: float
    stopped: str | None
    finding: Finding | None
    interrupted: bool


def scan(family: Family, conjecture: Conjecture, start: int, stop: int, seconds: float) -> Report:
    """Try the cases from `start` on, until `stop`, a finding, an interrupt or the end of the time allowed."""
    began = monotonic()
    deadline, judge, skipped = began + seconds, conjecture.judge, Gap.SKIPPED
    reached, tried, met = start, 0, 0
    finding, interrupted = None, False
    try:
        with reporting_progress(None):  # the search has its own line, which a job inside the claim would wipe
            for position, case in family.between(start, stop):
                if case is skipped:
                    reached = position + 1
                elif isinstance(result := judge(case), Finding):
                    reached, finding = position, result
                    break
                else:
                    reached, tried, met = position + 1, tried + 1, met + result
                if monotonic() >= deadline:
                    break
            else:
                reached = stop
    except ScoreError as error:  # from a user's family; an earlier counterexample must still come first
        finding = Finding("error", None, error=error)
    except KeyboardInterrupt:
        interrupted = True
    stopped = None if finding is None else str(finding.error or finding.kind)
    return Report(Stretch(start, reached, tried, met), monotonic() - began, stopped, finding, interrupted)
