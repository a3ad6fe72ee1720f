"""What a family is, and the ways to make one from other things."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from math import prod
from typing import Any, TypeAlias

from exactcp.core.errors import InputError, ScoreError
from exactcp.core.numbers import whole
from exactcp.core.text import counted, quoted, show, source

Slice: TypeAlias = Iterator[tuple[int, Any]]
"""Positions in rising order, each with its case."""

_STREAM_SPAN = 1 << 128


class Gap(Enum):
    """Stands at a position whose case a family leaves out, so that a long run of them still lets a search pause."""

    SKIPPED = "skipped"


@dataclass(frozen=True, repr=False)
class Family:
    """Cases in a fixed order, each once.

    Every case has a position in `range(span)`, though not every position has a case. Any range of positions can be
    listed without those before it, which is how workers share a search. `size` is the number of cases, or None where
    only `bound` is known.
    """

    description: str
    span: int
    size: int | None
    bound: int | None
    up_to_relabelling: bool = field(default=False, kw_only=True)

    def between(self, start: int, stop: int) -> Slice:
        """The cases at the positions from `start` up to `stop`, where 0 <= start <= stop <= span."""
        raise NotImplementedError

    def part(self, start: int, stop: int) -> "Family":
        """What a worker must be sent to list these positions."""
        return self

    @property
    def extent(self) -> str:
        """The size or its bound, in words."""
        if self.bound is None:
            return "an unknown number of cases"
        if self.bound >= 10**18:
            return f"under 10^{self.bound.bit_length() * 30103 // 100000 + 1} cases"
        return f"at most {counted(self.bound, 'case')}" if self.size is None else counted(self.size, "case")

    def __iter__(self) -> Iterator[Any]:
        return (case for _, case in self.between(0, self.span) if case is not Gap.SKIPPED)

    def __len__(self) -> int:
        if self.size is None:
            raise TypeError(f"this family knows only that it has {self.extent}; count with sum(1 for _ in family)")
        return self.size

    def __bool__(self) -> bool:
        return self.size != 0

    def __repr__(self) -> str:
        return f"<Family of {self.description}: {self.extent}>"


def listed(cases: Iterable[Any], description: str = "listed cases") -> Family:
    """A family of your own cases, in the order given. A set, which has no order, is sorted by how its cases print.

    >>> listed([2, 3, 5], "small primes")
    <Family of small primes: 3 cases>
    """
    if not isinstance(cases, Iterable) or isinstance(cases, str | bytes):
        raise InputError(f"a family is one from ec.families or an iterable of cases, not {quoted(cases)}")
    if isinstance(cases, range):
        return indexed(max(0, -((cases.start - cases.stop) // cases.step)), cases.__getitem__, description)
    kept = tuple(sorted(cases, key=source) if isinstance(cases, Set) else cases)
    return _Listed(str(description), len(kept), len(kept), len(kept), kept)


def indexed(size: int, case_at: Callable[[int], Any], description: str) -> Family:
    """A family of your own that takes no memory: `case_at(0)`, ..., `case_at(size - 1)`.

    >>> list(indexed(4, lambda index: index**2, "squares"))
    [0, 1, 4, 9]
    """
    size = whole(size, "the size of a family")
    if not callable(case_at):
        raise InputError(f"case_at must be a function from an index to a case, not {quoted(case_at)}")
    return _Indexed(str(description), size, size, size, case_at)


def product(*families: Iterable[Any]) -> Family:
    """Every tuple with one case from each family. The first family changes most slowly.

    >>> list(product([1, 2], ["a", "b"]))
    [(1, 'a'), (1, 'b'), (2, 'a'), (2, 'b')]
    """
    factors = [family if isinstance(family, Family) else listed(family) for family in families]
    if not factors:
        raise InputError("a product needs at least one family")
    reduced = sum(factor.up_to_relabelling for factor in factors)
    if reduced > 1:
        raise InputError("a product of two families that are each up to relabelling would miss cases; reduce only one")
    return _Product(
        " × ".join(factor.description for factor in factors),
        prod(factor.span for factor in factors),
        _combined(int.__mul__, [factor.size for factor in factors]),
        _combined(int.__mul__, [factor.bound for factor in factors]),
        tuple(factors),
        up_to_relabelling=bool(reduced),
    )


def chained(blocks: Sequence[Family], description: str, up_to_relabelling: bool = False) -> Family:
    """The cases of disjoint families, one family after another."""
    return _Chain(
        description + ", up to relabelling" * bool(up_to_relabelling),
        sum(block.span for block in blocks),
        _combined(int.__add__, [block.size for block in blocks]),
        _combined(int.__add__, [block.bound for block in blocks]),
        tuple(blocks),
        up_to_relabelling=bool(up_to_relabelling),
    )


def as_family(cases: Iterable[Any], revisited: bool) -> Family:
    """Any iterable as a family. An iterator is stored only if it will be `revisited`, so it may be endless."""
    if isinstance(cases, Family):
        return cases
    if isinstance(cases, Iterator) and not revisited:
        return _Stream("cases of an iterator", _STREAM_SPAN, None, None, cases)
    return listed(cases)


def _combined(operation: Callable[[int, int], int], sizes: list[int | None]) -> int | None:
    known = [size for size in sizes if size is not None]
    return reduce(operation, known) if len(known) == len(sizes) else None


@dataclass(frozen=True, repr=False)
class _Listed(Family):
    cases: tuple[Any, ...]
    first: int = 0

    def between(self, start: int, stop: int) -> Slice:
        return ((position, self.cases[position - self.first]) for position in range(start, stop))

    def part(self, start: int, stop: int) -> Family:
        return replace(self, cases=self.cases[start:stop], first=start)


@dataclass(frozen=True, repr=False)
class _Indexed(Family):
    case_at: Callable[[int], Any]

    def between(self, start: int, stop: int) -> Slice:
        for position in range(start, stop):
            try:
                case = self.case_at(position)
            except Exception as error:
                raise ScoreError(f"the family raised {quoted(error)} at index {show(position)}") from error
            yield position, case


@dataclass(frozen=True, repr=False)
class _Stream(Family):
    """Serves one search in one process, which asks for the positions in order."""

    cases: Iterator[Any]

    def between(self, start: int, stop: int) -> Slice:
        return zip(range(start, stop), self.cases, strict=False)


@dataclass(frozen=True, repr=False)
class _Chain(Family):
    blocks: tuple[Family, ...]

    def between(self, start: int, stop: int) -> Slice:
        offset = 0
        for block in self.blocks:
            if offset >= stop:
                return
            if start < offset + block.span:
                for position, case in block.between(max(start - offset, 0), min(stop - offset, block.span)):
                    yield offset + position, case
            offset += block.span


@dataclass(frozen=True, repr=False)
class _Product(Family):
    factors: tuple[Family, ...]

    def between(self, start: int, stop: int) -> Slice:
        return self._completions((), 0, self.span, start, stop) if start < stop else iter(())

    def _completions(self, chosen: tuple[Any, ...], offset: int, span: int, start: int, stop: int) -> Slice:
        """The tuples that begin with `chosen`, which fill the `span` positions from `offset`."""
        factor = self.factors[len(chosen)]
        step = span // factor.span
        first, last = max(start - offset, 0) // step, -(-min(stop - offset, span) // step)
        for index, case in factor.between(first, last):
            position = offset + index * step
            if case is Gap.SKIPPED:
                yield max(position, start), case
            elif len(chosen) + 1 == len(self.factors):
                yield position, (*chosen, case)
            else:
                yield from self._completions((*chosen, case), position, step, start, stop)
