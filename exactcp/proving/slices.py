"""Trying one slice of a family, in this process or in a worker."""

import pickle
import sys
from contextvars import Context
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from exactcp.core.errors import InputError, ScoreError
from exactcp.core.progress import reporting_progress
from exactcp.core.text import quoted
from exactcp.proving.conjecture import Conjecture, Finding, raised
from exactcp.proving.families.base import Family, Gap
from exactcp.proving.fingerprint import Fingerprint, own_source, surface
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


def pack(value: object) -> bytes:
    """A value for a worker. Lambdas, and functions of a notebook or a script, travel with their code."""
    import cloudpickle

    try:
        return cloudpickle.dumps(value)  # type: ignore[no-any-return]
    except Exception as error:
        problem = raised("sending the search to the workers", error)
        raise InputError(f"{problem}; create that object inside the claim, or search without an executor") from error


def pack_conjecture(conjecture: Conjecture, family: Family) -> bytes:
    """A conjecture, with what a worker needs to see that it runs the same code for it and for the family."""
    imported = Fingerprint(conjecture.holds, conjecture.given, family.part(0, 0)).imported
    return pack((conjecture, own_source(), imported))


def scan_packed(family: bytes, conjecture: bytes, start: int, stop: int, seconds: float) -> Report:
    """`scan`, as a worker's task. It has a context of its own, since a forked worker inherits the search settings."""
    # The family is loaded first, so that the modules which it needs are checked as well.
    report = Context().run(scan, pickle.loads(family), _unpacked(conjecture), start, stop, seconds)
    return report._replace(finding=None)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Conjecture:
    conjecture, source, imported = pickle.loads(packed)
    if source != own_source():
        raise InputError("a worker has another version of exactcp; install the same one and restart the workers")
    for (module, name), expected in imported.items():
        if module in sys.modules and surface(getattr(sys.modules[module], name, None)) != expected:
            raise InputError(f"a worker has another version of {quoted(f'{module}.{name}')}; restart the workers")
    return conjecture  # type: ignore[no-any-return]
