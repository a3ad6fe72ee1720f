"""Sweeping a family from its first position to its first finding, alone or with workers.

A slice is a range of positions and an allowance of time. What is left of it when the time runs out is handed out again,
lowest first. So no family has to know how its cases are spread, and a slow case costs nothing in balance.
"""

import os
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from time import monotonic
from typing import Any

from exactcp.core.errors import ExactCPError, InputError
from exactcp.core.progress import Progress
from exactcp.core.text import quoted
from exactcp.proving.conjecture import Conjecture, printable
from exactcp.proving.families.base import Family
from exactcp.proving.ledger import Checkpoint, Ledger
from exactcp.proving.slices import Report, scan

_SHORTEST_SLICE, _LONGEST_SLICE = 0.01, 0.25
_FASTEST_GROWTH = 32
_GRACE_SECONDS = 1.0


class Sweep:
    """One run of a search. It ends with the work in `ledger` and the lowest finding so far in `first`."""

    def __init__(self, family: Family, conjecture: Conjecture, checkpoint: Checkpoint | None, seconds: float) -> None:
        self.family, self.conjecture, self._checkpoint = family, conjecture, checkpoint
        self.ledger = checkpoint.load() if checkpoint else Ledger()
        self.first: Report | None = None
        self.interrupted = False
        self.obstacle = "the time limit was reached"
        """Why the sweep is not complete, if it is not."""
        self._began = self._saved = monotonic()
        self._deadline = self._began + seconds
        size = family.size if family.size is not None and family.size < 10**18 else None
        self._progress = Progress(f"Searching {family.extent}", size)

    @property
    def limit(self) -> int:
        """The position from which nothing matters any more."""
        return self.family.span if self.first is None else self.first.finished.stop

    @property
    def complete(self) -> bool:
        """Whether every case before the limit has been tried."""
        return self._next_gap() is None

    def run(self, executor: Any, workers: int | None) -> None:
        """Work until the sweep is complete or something stops it."""
        self._save()
        with self._progress:
            self._progress.done = self.ledger.counts(self.limit)[0]
            self._progress.report()
            try:
                if executor is None:
                    self._alone()
                else:
                    self._shared(*_pool(executor, workers))
            except KeyboardInterrupt:
                self.interrupted, self.obstacle = True, "the search was interrupted"
            finally:
                self._save()

    def _next_gap(self, busy: Iterable[tuple[int, int]] = ()) -> tuple[int, int] | None:
        return next(self.ledger.gaps(self.limit, busy), None)

    def _alone(self) -> None:
        while (gap := self._next_gap()) and (left := self._deadline - monotonic()) > 0:
            self._record(scan(self.family, self.conjecture, *gap, min(_LONGEST_SLICE, left)))

    def _shared(self, executor: Executor, workers: int) -> None:
        from exactcp.proving.shipping import Shipment, scan_shipped

        shipment = None if isinstance(executor, ThreadPoolExecutor) else Shipment(self.family, self.conjecture)
        running: dict[Future[Report], tuple[int, int]] = {}
        width = 16
        try:
            while not self.complete and (left := self._deadline - monotonic()) > 0:
                # Slices lengthen as the search ages: a short search stays balanced and a long one has little overhead.
                seconds = min(max((monotonic() - self._began) / 16, _SHORTEST_SLICE), _LONGEST_SLICE)
                while len(running) < 2 * workers and (gap := self._next_gap(running.values())):
                    share = max((self.limit - gap[0]) // (2 * workers), width // 8, 1)  # so that all end together
                    start, stop = gap[0], min(gap[1], gap[0] + min(width, share))
                    extent = start, stop, min(2 * seconds, left)
                    if shipment is None:
                        future = executor.submit(scan, self.family, self.conjecture, *extent)
                    else:
                        future = executor.submit(scan_shipped, shipment.manifest, shipment.packed(start, stop), *extent)
                    running[future] = start, stop
                for future in wait(running, min(left, _LONGEST_SLICE), FIRST_COMPLETED).done:
                    start, stop = running.pop(future)
                    self._record(report := future.result())
                    if report.finished.stop < stop or stop - start >= width // 2:  # a small remnant says nothing
                        growth = min(seconds / max(report.seconds, 1e-6), _FASTEST_GROWTH)
                        width = max(1, (report.finished.stop - start) * round(growth * 1024) // 1024)
        except ExactCPError:
            raise
        except Exception as error:
            self.obstacle = printable(f"the executor failed with {type(error).__name__}: {error}").rstrip(".: ")
        finally:
            self._wind_down(executor, running)

    def _wind_down(self, executor: Executor, running: dict[Future[Report], tuple[int, int]]) -> None:
        """Withdraw the slices that have not begun, and keep the work of those that end soon."""
        if type(executor).__module__.startswith("distributed."):  # Dask would cancel those that have begun as well
            wait(running, _GRACE_SECONDS)
        begun = [future for future in running if not future.cancel()]
        if not self.complete:
            for future in wait(begun, _GRACE_SECONDS).done:
                if not future.cancelled() and future.exception() is None:
                    self._record(future.result()._replace(interrupted=False))

    def _record(self, report: Report) -> None:
        self.ledger.add(report.finished)
        if report.stopped is not None and report.finished.stop < self.limit:
            self.first = report
        self._progress.advance(report.finished.tried)
        if monotonic() - self._saved >= _LONGEST_SLICE:
            self._save()
        if report.interrupted:
            raise KeyboardInterrupt

    def _save(self) -> None:
        self._saved = monotonic()
        if self._checkpoint:
            self._checkpoint.save(self.ledger)


def _pool(executor: Any, workers: int | None) -> tuple[Executor, int]:
    """An executor or a Dask client as an executor, with the number of slices that it can try at once."""
    if hasattr(executor, "get_executor"):
        return executor.get_executor(pure=False), workers or max(sum(executor.nthreads().values()), 1)
    if not isinstance(executor, Executor):
        raise InputError(f"executor must be a concurrent.futures.Executor or a Dask Client, not {quoted(executor)}")
    return executor, workers or getattr(executor, "_max_workers", None) or os.cpu_count() or 1
