"""Defaults for the searches and proofs within a block, which is how `exactcp check` passes on its options."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from os import PathLike
from typing import Any, NamedTuple

from exactcp.core.errors import NumberError
from exactcp.core.numbers import Number, measured
from exactcp.core.text import quoted


class Settings(NamedTuple):
    """See `search_settings`."""

    executor: Any = None
    time_limit: float | None = None
    checkpoints: str | PathLike[str] | None = None


_UNSET = Settings()
current: ContextVar[Settings] = ContextVar("search settings", default=_UNSET)


@contextmanager
def search_settings(
    executor: Any = None, time_limit: Number = None, checkpoints: str | PathLike[str] | None = None
) -> Iterator[None]:
    """Within the block, each search that names none of its own gets this executor and this time limit.

    It also keeps a checkpoint in the folder `checkpoints`, under a name that follows from its family and its code.
    """
    token = current.set(Settings(executor, None if time_limit is None else _seconds(time_limit), checkpoints))
    try:
        yield
    finally:
        current.reset(token)


def seconds_allowed(time_limit: Number, default: float) -> float:
    """The time limit given, or else that of the settings, or else the default."""
    if time_limit is not None:
        return _seconds(time_limit)
    return default if (limit := current.get().time_limit) is None else limit


def _seconds(time_limit: Number) -> float:
    seconds = measured(time_limit, "the time limit")
    if seconds < 0:
        raise NumberError(f"the time limit is a number of seconds, 0 or more, not {quoted(time_limit)}")
    return float(seconds) if seconds < 10**9 else 1e9
