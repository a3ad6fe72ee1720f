"""Reading a value for every event into one integer array, and naming an array's entries by event."""

from collections.abc import Iterator, Mapping, Set
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import Any

import numpy as np

from exactcp.core.errors import LabelError, ModelError, NumberError
from exactcp.core.integers import IntArray, integer_array, over_common_denominator, widened
from exactcp.core.labels import Event, Label, LabelSpace, is_mapping, require_mapping
from exactcp.core.numbers import exact
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import quoted, show, source


def read_by_event(space: LabelSpace, values: Any) -> dict[int, Fraction]:
    """A mapping keyed by event (a frozenset or a tuple of labels), as exact numbers keyed by bit mask."""
    by_mask: dict[int, Fraction] = {}
    for key, value in require_mapping(values, "give a mapping from event to number").items():
        if not isinstance(key, tuple | frozenset):
            raise LabelError(f"the key {quoted(key)} is not an event; write a tuple or frozenset, as in ('A',)")
        event = frozenset(key)
        mask = space.mask(event)
        if mask in by_mask:
            raise ModelError(f"the event {space.show(event)} is given twice; give each event once")
        try:
            by_mask[mask] = exact(value, "its value")
        except NumberError as error:
            raise NumberError(f"at the event {space.show(event)}, {error}") from None
    return by_mask


def read_table(space: LabelSpace, values: Any, denominator: int) -> tuple[IntArray, int]:
    """A new array of numerators in bit-mask order, with their denominator. The values are not yet checked."""
    events = 1 << len(space)
    if is_mapping(values):
        by_mask = {0: Fraction(0), events - 1: Fraction(denominator)} | read_by_event(space, values)
        if len(by_mask) < events:
            first = space.event(next(mask for mask in range(events) if mask not in by_mask))
            raise ModelError(
                f"the table lacks {events - len(by_mask):,} of the {events:,} events, such as {space.show(first)}; "
                "give every event, or state partial bounds as an Assessment"
            )
        values = [by_mask[mask] for mask in range(events)]
    elif isinstance(values, Set | str | bytes) or not np.iterable(values):
        raise ModelError(f"values must be a mapping by event or a list of {events:,} numbers, not {quoted(values)}")
    elif type(values) not in (list, np.ndarray):
        values = list(values)
    if len(values) != events:
        raise ModelError(f"{len(space)} labels need {events:,} values, one for each event, not {len(values):,}")
    if isinstance(values, np.ndarray) and values.ndim == 1 and np.can_cast(values.dtype, np.int64):
        return values.astype(np.int64), denominator
    if set(map(type, values)) == {int}:
        return integer_array(values), denominator
    numerators, scale = over_common_denominator([exact(value, "each value of a table") for value in values])
    return integer_array(numerators), denominator * scale


def lowest_terms(numerators: IntArray, denominator: int) -> tuple[IntArray, int]:
    """Cancel the common factor of a table whose entries lie between 0 and the denominator."""
    divisor = gcd(denominator, *numerators[:16].tolist())
    if divisor > 1:
        divisor = int(np.gcd.reduce(widened(numerators, denominator), initial=divisor))
        numerators, denominator = widened(numerators, denominator) // divisor, denominator // divisor
    return widened(numerators, denominator), denominator


class Masses(Summarised, Mapping[Event, Fraction]):
    """A read-only mapping from event to Möbius mass, with the zeros left out."""

    def __init__(self, space: LabelSpace, masses: Mapping[Event, Fraction]) -> None:
        self._space, self._masses = space, masses

    def __getitem__(self, event: Set[Label]) -> Fraction:
        if not isinstance(event, Set):
            raise KeyError(event)
        return self._masses[frozenset(event)]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._masses)

    def __len__(self) -> int:
        return len(self._masses)

    def __repr__(self) -> str:
        return source(dict(self)) if len(self) <= 4096 else f"<Möbius masses of {show(len(self))} events>"

    def summary(self, most: int | None = None) -> Summary:
        rows = ((self._space.show(event), value) for event, value in self.items())
        return Summary.first(most, "Möbius masses", ("event", "value"), rows, len(self))


class NonZeroEntries(Mapping[Event, Fraction]):
    """The entries of a table that are not zero, by event. It makes each one when asked."""

    def __init__(self, space: LabelSpace, numerators: IntArray, denominator: int) -> None:
        self._space, self._numerators, self._denominator = space, numerators, denominator

    @cached_property
    def _masks(self) -> IntArray:
        return np.flatnonzero(self._numerators)

    def __getitem__(self, event: Event) -> Fraction:
        known = all(label in self._space.index for label in event)
        if not known or not (numerator := int(self._numerators[self._space.mask(event)])):
            raise KeyError(event)
        return Fraction(numerator, self._denominator)

    def __iter__(self) -> Iterator[Event]:
        return map(self._space.event, map(int, self._masks))

    def __len__(self) -> int:
        return len(self._masks)
