"""Label spaces, and the events, gambles and points on them."""

from collections.abc import Hashable, Iterable, Mapping, Set
from fractions import Fraction
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np

from exactcp.core.errors import LabelError, NumberError, UnknownLabelError
from exactcp.core.integers import over_common_denominator
from exactcp.core.limits import ENTRIES, require_within
from exactcp.core.numbers import exact
from exactcp.core.subsets import members
from exactcp.core.text import listing, quoted, show

Label: TypeAlias = Any
"""Any hashable value."""
Event: TypeAlias = frozenset[Label]
Point: TypeAlias = tuple[Fraction, ...]
Gamble: TypeAlias = Any
"""A list or array of numbers in label order, or a mapping from label to number."""

_INDICATOR = (Fraction(0), Fraction(1))


def plain_label(label: Label) -> Label:
    """A label as exactcp stores it. numpy scalars become Python's, and missing values are refused."""
    if type(label) in (str, int):
        return label
    if isinstance(label, np.number | np.str_ | np.bool_):
        label = float(str(label)) if isinstance(label, np.floating) else label.item()  # float32's 0.1 stays 0.1
    try:
        hash(label)
    except TypeError:
        raise LabelError(f"a label must be hashable, such as a string or a tuple, not {quoted(label)}") from None
    reflexive = label == label  # false for NaN and NaT, and no truth value at all for pandas' NA
    if reflexive is not True and reflexive is not np.True_:
        raise LabelError(f"{quoted(label)} is a missing value and cannot be a label; drop it or give it a name")
    return label


def is_mapping(value: object) -> bool:
    """Whether a value is keyed by label, as a dict or a pandas Series is."""
    return hasattr(value, "items")


def refuse_ambiguous(event_or_gamble: object) -> None:
    """Refuse a tuple or a string where either an event or a gamble may stand."""
    if isinstance(event_or_gamble, tuple | str | bytes):
        raise LabelError(f"{quoted(event_or_gamble)} is ambiguous; write an event as a set and a gamble as a list")


class LabelSpace:
    """Distinct labels in a fixed order. As a bit mask, an event has bit i set when it holds `labels[i]`."""

    __slots__ = ("index", "labels")

    def __init__(self, labels: Iterable[Label]) -> None:
        if not isinstance(labels, Iterable):
            raise LabelError(f"labels must be a list such as ['A', 'B'] or range(3), not {quoted(labels)}")
        if isinstance(labels, range):  # the one collection that can be far too long without filling memory first
            require_within(len(labels[: ENTRIES + 1]), ENTRIES, "or more labels", "list those that can occur")
        self.labels: tuple[Label, ...] = tuple(map(plain_label, labels))
        self.index: dict[Hashable, int] = {label: position for position, label in enumerate(self.labels)}
        if not self.labels:
            raise LabelError("there are no labels; give at least one")
        if len(self.index) < len(self.labels):
            repeated = next(label for position, label in enumerate(self.labels) if self.index[label] != position)
            raise LabelError(f"the label {quoted(repeated)} is repeated; give each label once")

    @classmethod
    def of(cls, labels: "Iterable[Label] | LabelSpace", by_position: bool = False) -> "LabelSpace":
        """`labels` as a label space, without copying one that is already.

        `by_position` says that values come with them in label order, which for a set differs from run to run.
        """
        if by_position and isinstance(labels, set | frozenset) and len(labels) > 1:
            raise LabelError(
                f"the set {quoted(labels)} has no order for the values to follow; give the labels as a list"
            )
        return labels if isinstance(labels, LabelSpace) else cls(labels)

    def __len__(self) -> int:
        return len(self.labels)

    def position(self, label: Label) -> int:
        """Where a label stands in the order."""
        try:
            return self.index[label]
        except (KeyError, TypeError):
            if isinstance(label, np.floating):
                return self.position(plain_label(label))
            known = listing(map(quoted, self.labels), len(self), most=8)
            raise UnknownLabelError(
                f"{quoted(label)} is not in the label space ({known}); correct it or add it to the labels"
            ) from None

    def positions(self, event: Set[Label]) -> list[int]:
        """Where the labels of an event stand, in no set order."""
        if not isinstance(event, Set):
            raise LabelError(f"an event is a set of labels, such as {{{quoted(self.labels[0])}}}, not {quoted(event)}")
        return list(map(self.position, event))

    def positions_in(self, other: "LabelSpace") -> list[int]:
        """Where each of these labels stands in another order of the same labels."""
        if self.index.keys() != other.index.keys():
            odd = self.index.keys() ^ other.index.keys()
            raise LabelError(f"the models need the same labels, but only one has {listing(map(quoted, odd), len(odd))}")
        return [other.index[label] for label in self.labels]

    def mask(self, event: Set[Label]) -> int:
        """An event as a bit mask."""
        return sum(1 << position for position in self.positions(event))

    def event(self, mask: int) -> Event:
        """A bit mask as an event."""
        return self.event_at(members(mask))

    def event_at(self, positions: Iterable[int]) -> Event:
        """The event whose labels stand at these positions."""
        return frozenset(map(self.labels.__getitem__, positions))

    def gamble(self, gamble: Gamble) -> Point:
        """The values of a gamble in label order. An event stands for its indicator."""
        if isinstance(gamble, Set):
            inside = set(self.positions(gamble))
            return tuple(_INDICATOR[position in inside] for position in range(len(self)))
        refuse_ambiguous(gamble)
        return self.vector(gamble, "a gamble")

    def point(self, values: Any) -> Point:
        """A mass function, from a sequence in label order or from a mapping."""
        point = self.vector(values, "a mass function")
        numerators, denominator = over_common_denominator(point)
        if min(numerators) < 0 or sum(numerators) != denominator:
            fault = f"sum to {show(sum(point))}" if min(point) >= 0 else f"include {show(min(point))}"
            raise NumberError(f"a mass function's values must be 0 or more and sum to 1, but these {fault}")
        return point

    def vector(self, values: Any, what: str) -> Point:
        """One exact number for each label, from a sequence in label order or from a mapping."""
        if is_mapping(values):
            entries = [(self.position(label), value) for label, value in values.items()]
            if missing := set(range(len(self))).difference(position for position, _ in entries):
                raise LabelError(f"{what} has no value for {quoted(self.labels[min(missing)])}; give every label one")
            values = [value for _, value in sorted(entries, key=itemgetter(0))]
        elif isinstance(values, Set | str | bytes) or not np.iterable(values):
            raise LabelError(f"{what} is a list of numbers in label order or a mapping, not {quoted(values)}")
        values = list(values)
        if len(values) != len(self):
            raise LabelError(f"{what} needs one value for each of the {len(self)} labels, not {len(values)}")
        name = f"each value of {what}"
        return tuple([exact(value, name) for value in values])

    def show(self, event: Set[Label]) -> str:
        """An event as text, in label order."""
        positions = sorted(self.positions(event))
        return f"{{{listing((show(self.labels[position]) for position in positions), len(positions))}}}"


def require_mapping(value: Any, what: str) -> Mapping[Any, Any]:
    """Refuse anything that is not keyed. `what` says which mapping is wanted."""
    if not is_mapping(value):
        raise LabelError(f"{what}, not {quoted(value)}")
    return value  # type: ignore[no-any-return]
