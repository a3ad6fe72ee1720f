"""Timing, peak memory and tables, for every benchmark."""

import multiprocessing
import os
import resource
import signal
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter
from typing import Any

_REPEAT_FOR_SECONDS = 0.25


@dataclass(frozen=True)
class Measurement:
    """The best time of a few runs, the growth in resident memory during the first, and its digested answer."""

    seconds: float
    megabytes: float
    answer: Any


def measure(run: Callable[[], Any], digest: Callable[[Any], Any] = repr, timeout: float = 60) -> Measurement | None:
    """Run in a forked process, so that C libraries' memory counts too. None means out of time. Linux only.

    `digest` turns the result into something small to compare. It is not timed.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_child, args=(run, digest, sender))
    process.start()
    os.setpgid(process.pid, process.pid)
    sender.close()
    try:
        if not receiver.poll(timeout):
            return None
        receiver.recv()
        return receiver.recv()
    finally:
        os.killpg(process.pid, signal.SIGKILL)  # with any program that it started
        process.join()


def _child(run: Callable[[], Any], digest: Callable[[Any], Any], sender: Connection) -> None:
    Path("/proc/self/clear_refs").write_text("5")  # forget the parent's peak
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = perf_counter()
    result = run()
    best = perf_counter() - start
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    sender.send("finished in time")
    while (again := perf_counter()) - start < _REPEAT_FOR_SECONDS:
        run()
        best = min(best, perf_counter() - again)
    sender.send(Measurement(best, megabytes, digest(result)))


def duration(seconds: float) -> str:
    """A time to three figures, in a handy unit."""
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def ratio(slower: float, faster: float) -> str:
    """How many times faster, such as "41x" or "0.62x"."""
    times = slower / faster
    return f"{times:,.0f}x" if times >= 10 else f"{times:.2g}x"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
