"""The hook through which long enumerations state their size and their progress."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeAlias, TypeVar

from exactcp.core.text import counted

T = TypeVar("T")
Hook: TypeAlias = Callable[[str, int, int | None, bool], None]
"""Called with the job's description, the steps done, the total if known, and whether the job has ended."""

_QUIET_SECONDS = 0.5


def _terminal_line(description: str, done: int, total: int | None, ended: bool) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        steps = counted(done, "step") if total is None else f"{done:,} of {counted(total, 'step')}"
        print("\r\x1b[K" + ("" if ended else f"{description}: {steps}"), end="", file=sys.stderr, flush=True)


_hook: ContextVar[Hook | None] = ContextVar("progress", default=_terminal_line)


@contextmanager
def reporting_progress(hook: Hook | None) -> Iterator[None]:
    """Within the block, send progress to `hook`, or nowhere if it is None. The default is one line on a terminal."""
    token = _hook.set(hook)
    try:
        yield
    finally:
        _hook.reset(token)


class Progress:
    """A job in a `with` block. It reports twice a second, so a quick job stays silent."""

    def __init__(self, description: str, total: int | None) -> None:
        self.description, self.total, self.done = description, total, 0
        self._due, self._reported = monotonic() + _QUIET_SECONDS, False

    def advance(self, steps: int = 1) -> None:
        """Count finished steps."""
        self.done += steps
        if monotonic() >= self._due:
            self.report()

    def report(self, ended: bool = False) -> None:
        """Call the hook now."""
        self._due, self._reported = monotonic() + _QUIET_SECONDS, True
        if hook := _hook.get():
            hook(self.description, self.done, self.total, ended)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._reported:
            self.report(ended=True)


def tracked(items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
    """Yield the items, each as one step of a job."""
    with Progress(description, total) as progress:
        for item in items:
            yield item
            progress.advance()
