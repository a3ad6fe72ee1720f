"""Which positions of a family a search has finished, and the checkpoint file that keeps them."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from exactcp.core.atomic import write_atomically
from exactcp.core.errors import FileError
from exactcp.core.text import show

_FORMAT = "exactcp-checkpoint"
_VERSION = 1


class Stretch(NamedTuple):
    """Positions with no counterexample. They held `tried` cases, of which `met` met the premise."""

    start: int
    stop: int
    tried: int
    met: int


class Ledger:
    """Disjoint stretches in order. Neighbours merge, so there are about as many as there are workers."""

    def __init__(self, stretches: Iterable[Stretch] = ()) -> None:
        self.stretches = list(stretches)

    def add(self, stretch: Stretch) -> None:
        """Record finished work."""
        merged: list[Stretch] = []
        for this in sorted([*self.stretches, stretch]):
            if merged and (last := merged[-1]).stop == this.start:
                merged[-1] = Stretch(last.start, this.stop, last.tried + this.tried, last.met + this.met)
            elif this.start < this.stop:
                merged.append(this)
        self.stretches = merged  # in one step, so that an interrupt finds the ledger whole

    def gaps(self, stop: int, busy: Iterable[tuple[int, int]] = ()) -> Iterator[tuple[int, int]]:
        """The ranges before `stop` that are neither finished nor `busy`, lowest first."""
        reached = 0
        for first, last in sorted([*(stretch[:2] for stretch in self.stretches), *busy]):
            if reached < min(first, stop):
                yield reached, min(first, stop)
            reached = last
        if reached < stop:
            yield reached, stop

    def counts(self, stop: int) -> tuple[int, int]:
        """How many cases before `stop` were tried, and how many of those met the premise."""
        before = [stretch for stretch in self.stretches if stretch.stop <= stop]
        return sum(stretch.tried for stretch in before), sum(stretch.met for stretch in before)


class Checkpoint:
    """The file of the one search whose family, claim and premise have this fingerprint."""

    def __init__(self, path: str | PathLike[str], fingerprint: str, description: str) -> None:
        self._path, self._fingerprint, self._description = path, fingerprint, description

    def load(self) -> Ledger:
        """The work done so far. A file that holds anything else is refused, and left as it is."""
        path, name = Path(self._path), show(fspath(self._path))
        try:
            if not path.is_file() or not path.stat().st_size:
                return Ledger()
            document = json.loads(path.read_bytes())
            theirs, finished = document["search"], document["finished"]
            if (document["format"], document["version"], document["seal"]) != (
                _FORMAT,
                _VERSION,
                _seal(theirs, finished),
            ):
                raise ValueError
            ledger = Ledger(Stretch(*(int(number, 16) for number in stretch)) for stretch in finished)
        except OSError as error:
            raise FileError(f"cannot read {name}: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise FileError(f"{name} is not an intact checkpoint; delete it or name another file") from None
        if theirs != self._fingerprint:
            raise FileError(
                f"{name} belongs to another search: the family, the claim, the premise, a value that they use or "
                "exactcp itself has changed; delete it or name another file"
            )
        return ledger

    def save(self, ledger: Ledger) -> None:
        """Write the file, whole or not at all."""
        finished = [list(map(hex, stretch)) for stretch in ledger.stretches]  # hex has no limit on length
        document = {
            "format": _FORMAT,
            "version": _VERSION,
            "family": self._description,
            "search": self._fingerprint,
            "finished": finished,
            "seal": _seal(self._fingerprint, finished),
        }
        write_atomically(self._path, json.dumps(document) + "\n")


def _seal(fingerprint: str, finished: list[list[str]]) -> str:
    """A checksum. Without it, one damaged digit could pass untried cases off as finished."""
    return hashlib.sha256(json.dumps([fingerprint, finished]).encode()).hexdigest()
