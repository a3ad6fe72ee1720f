"""Events, contours and capacities whose values are unknown. They answer as the ordinary ones do, but with terms."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from itertools import combinations
from typing import Any, NoReturn

from exactcp.core.errors import LabelError
from exactcp.core.labels import Event, Label, LabelSpace, is_mapping
from exactcp.core.text import quoted
from exactcp.proving.symbolic.terms import (
    Real,
    Symbolic,
    Truth,
    all_of,
    any_of,
    if_then,
    maximum,
    negation,
    refuse,
    where,
)


class SymbolicEvent(Symbolic):
    """A condition for each label. It has the operators of a set, and mixes with ordinary sets."""

    def __init__(self, space: LabelSpace, inside: Sequence[Truth]) -> None:
        self.space, self.inside = space, inside

    def _paired(self, operation: Callable[[Truth, Truth], Truth], other: Any) -> list[Truth]:
        return list(map(operation, self.inside, _inside(self.space, other)))

    def __or__(self, other: Any) -> "SymbolicEvent":
        return SymbolicEvent(self.space, self._paired(operator.or_, other))

    def __and__(self, other: Any) -> "SymbolicEvent":
        return SymbolicEvent(self.space, self._paired(operator.and_, other))

    def __xor__(self, other: Any) -> "SymbolicEvent":
        return SymbolicEvent(self.space, self._paired(operator.ne, other))

    def __sub__(self, other: Any) -> "SymbolicEvent":
        return SymbolicEvent(self.space, self._paired(lambda mine, theirs: mine & negation(theirs), other))

    def __rsub__(self, other: Any) -> "SymbolicEvent":
        return SymbolicEvent(self.space, self._paired(lambda mine, theirs: theirs & negation(mine), other))

    def __eq__(self, other: Any) -> Truth:
        return all_of(self._paired(operator.eq, other))

    def __le__(self, other: Any) -> Truth:
        return all_of(self._paired(if_then, other))

    def __ge__(self, other: Any) -> Truth:
        return all_of(self._paired(lambda mine, theirs: if_then(theirs, mine), other))

    def __lt__(self, other: Any) -> Truth:
        return (self <= other) & (self != other)

    def __gt__(self, other: Any) -> Truth:
        return (self >= other) & (self != other)

    def _refuse(self, *_: object) -> NoReturn:
        refuse("an unknown event cannot be listed or counted; use member, size and total from ec.symbolic")

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__
    __len__ = __contains__ = _refuse


class SymbolicContour(Symbolic, Mapping[Label, Real]):
    """A contour of terms."""

    def __init__(self, space: LabelSpace, values: Sequence[Real]) -> None:
        self.space, self.labels, self.ordered_values = space, space.labels, tuple(values)

    def __getitem__(self, label: Label) -> Real:
        return self.ordered_values[self.space.position(label)]

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def is_consonant(self) -> Truth:
        """Whether some label has the value 1."""
        return any_of(value == 1 for value in self.ordered_values)

    @property
    def credibility(self) -> Real:
        """The largest value."""
        return maximum(self.ordered_values)

    def region(self, alpha: Real) -> SymbolicEvent:
        """The labels whose value is above alpha."""
        return SymbolicEvent(self.space, [value > alpha for value in self.ordered_values])

    def upper(self, event: Any) -> Real:
        """The largest value on the event, and 0 on the empty event."""
        pairs = zip(_inside(self.space, event), self.ordered_values, strict=True)
        return maximum([where(inside, value, 0) for inside, value in pairs if inside is not False] or [0])


class SymbolicCapacity(Symbolic):
    """A lower or upper probability whose table, indexed by bit mask, holds terms."""

    def __init__(self, kind: str, space: LabelSpace, table: Sequence[Real]) -> None:
        self.kind, self.space, self.labels, self.table = kind, space, space.labels, table

    def __call__(self, event: Any) -> Real:
        table = self.table
        for inside in _inside(self.space, event):
            table = [where(inside, within, without) for without, within in zip(table[::2], table[1::2], strict=True)]
        return table[0]

    def events(self) -> Iterator[Event]:
        """Every event, the smaller ones first."""
        return (frozenset(event) for size in range(len(self.space) + 1) for event in combinations(self.labels, size))

    def conjugate(self) -> "SymbolicCapacity":
        """The model whose value on an event is one minus this model's value on the complement."""
        kind = "upper" if self.kind == "lower" else "lower"
        return SymbolicCapacity(kind, self.space, [1 - value for value in reversed(self.table)])

    def as_lower(self) -> "SymbolicCapacity":
        """The lower one of this model and its conjugate."""
        return self if self.kind == "lower" else self.conjugate()


def member(label: Label, event: Any) -> Truth:
    """Whether an event holds a label."""
    return event.inside[event.space.position(label)] if isinstance(event, SymbolicEvent) else label in _known(event)


def size(event: Any) -> Real:
    """The number of labels in an event."""
    if isinstance(event, SymbolicEvent):
        return total([1] * len(event.space), event)
    return Fraction(len(_known(event)))


def total(values: Any, event: Any) -> Real:
    """The sum, over an event, of values given in label order or by label: the probability of the event under a point.

    >>> total((Fraction(1, 4), Fraction(3, 4)), {1})
    Fraction(3, 4)
    """
    by_label = dict(values.items() if is_mapping(values) else enumerate(values))
    pairs = zip(_inside(LabelSpace(by_label), event), by_label.values(), strict=True)
    return sum((where(inside, value, 0) for inside, value in pairs if inside is not False), Fraction(0))


def _known(event: Any) -> Set[Label]:
    if not isinstance(event, Set):
        raise LabelError(f"an event is a set of labels, not {quoted(event)}")
    return event


def _inside(space: LabelSpace, event: Any) -> list[Truth]:
    if isinstance(event, SymbolicEvent):
        return [event.inside[position] for position in space.positions_in(event.space)]
    positions = set(space.positions(event))
    return [position in positions for position in range(len(space))]
