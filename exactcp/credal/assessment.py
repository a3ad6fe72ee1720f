"""Partial assessments: lower and upper bounds on events and gambles, also conditional ones."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from exactcp.core.errors import LabelError, ModelError
from exactcp.core.labels import Event, Gamble, Label, LabelSpace, Point, is_mapping, plain_label, refuse_ambiguous
from exactcp.core.model import Immutable, Model
from exactcp.core.numbers import Number, exact
from exactcp.core.summary import Summary
from exactcp.core.text import listing, literal, quoted, show, source


class Bound(Immutable):
    """A lower bound, an upper bound or both, on the probability of an event or the expectation of a gamble.

    A lower bound l on f given B says that E[1_B (f - l)] ≥ 0.

    >>> Bound({"a"}, lower="3/4", given={"a", "b"})
    Bound({'a'}, lower='3/4', given={'a', 'b'})
    """

    lower: Fraction | None
    upper: Fraction | None
    given: Event | None
    _subject: Event | list[Fraction] | dict[Label, Fraction]

    def __init__(
        self,
        event_or_gamble: Set[Label] | Gamble,
        lower: Number = None,
        upper: Number = None,
        given: Set[Label] | None = None,
    ) -> None:
        if lower is None and upper is None:
            raise ModelError(f"the bound on {quoted(event_or_gamble)} says nothing; give lower=, upper= or both")
        vars(self).update(
            _subject=_subject(event_or_gamble),
            lower=None if lower is None else exact(lower, "a lower bound"),
            upper=None if upper is None else exact(upper, "an upper bound"),
            given=None if given is None else conditioning_event(given),
        )

    @property
    def event_or_gamble(self) -> Event | list[Fraction] | dict[Label, Fraction]:
        """What is bounded."""
        return self._subject.copy()

    def describe(self, space: LabelSpace) -> str:
        """The bound as a formula, such as `P({a} | {a, b}) ≥ 3/4`."""
        name = self.name(space)
        if self.lower is None or self.upper is None:
            return f"{name} ≤ {show(self.upper)}" if self.lower is None else f"{name} ≥ {show(self.lower)}"
        if self.lower == self.upper:
            return f"{name} = {show(self.lower)}"
        return f"{show(self.lower)} ≤ {name} ≤ {show(self.upper)}"

    def name(self, space: LabelSpace) -> str:
        """The quantity that is bounded, as a formula."""
        given = "" if self.given is None else f" | {space.show(self.given)}"
        if isinstance(self._subject, frozenset):
            return f"P({space.show(self._subject)}{given})"
        return f"E([{listing(map(show, space.gamble(self._subject)), len(space))}]{given})"

    def _key(self) -> tuple[Any, ...]:
        subject = self._subject
        frozen = frozenset(subject.items()) if isinstance(subject, dict) else subject
        return type(subject), tuple(frozen) if isinstance(frozen, list) else frozen, self.lower, self.upper, self.given

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Bound) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        subject = self._subject
        if isinstance(subject, frozenset):
            parts = [source(set(subject))]
        elif isinstance(subject, list):
            parts = [f"[{', '.join(map(literal, subject))}]"]
        else:
            parts = ["{" + ", ".join(f"{source(label)}: {literal(value)}" for label, value in subject.items()) + "}"]
        ends = {"lower": self.lower, "upper": self.upper}
        parts += [f"{name}={literal(value)}" for name, value in ends.items() if value is not None]
        return f"Bound({', '.join(parts)}{'' if self.given is None else f', given={source(set(self.given))}'})"


def conditioning_event(given: Set[Label]) -> Event:
    """Read the event after the bar in P(A | B)."""
    if not isinstance(given, Set) or not given:
        raise LabelError(f"given= must be a non-empty set of labels, not {quoted(given)}")
    return frozenset(map(plain_label, given))


def _subject(subject: Any) -> Event | list[Fraction] | dict[Label, Fraction]:
    refuse_ambiguous(subject)
    if isinstance(subject, Set):
        return frozenset(map(plain_label, subject))
    if is_mapping(subject):
        labels = LabelSpace(label for label, _ in subject.items())
        return dict(zip(labels.labels, labels.gamble(subject), strict=True))
    if not np.iterable(subject):
        raise LabelError(f"a bound is on an event (a set) or a gamble (a list or mapping), not {quoted(subject)}")
    return [exact(value, "each value of a gamble") for value in subject]


@dataclass(frozen=True)
class Side:
    """One inequality: `sign` is 1 for a lower bound and -1 for an upper bound."""

    bound: Bound
    sign: int
    value: Fraction

    def alone(self) -> Bound:
        """The bound without its other side."""
        lower, upper = (self.value, None) if self.sign > 0 else (None, self.value)
        return Bound(self.bound.event_or_gamble, lower, upper, self.bound.given)

    def gain(self, space: LabelSpace) -> Point:
        """The gamble whose expectation the inequality says is not negative."""
        values, condition = space.gamble(self.bound.event_or_gamble), self.bound.given
        return tuple(
            self.sign * (value - self.value) if condition is None or label in condition else Fraction(0)
            for label, value in zip(space.labels, values, strict=True)
        )


class Assessment(Model):
    """Any bounds on a label space. They need not be consistent, since that is what the checks decide.

    Two assessments are equal when they state the same bounds. Compare their credal sets for the same meaning.
    """

    bounds: tuple[Bound, ...]

    def __init__(self, labels: Iterable[Label] | LabelSpace, bounds: Iterable[Bound]) -> None:
        listed = tuple(bounds) if isinstance(bounds, Iterable) else (None,)
        if not all(isinstance(bound, Bound) for bound in listed):
            raise ModelError(f"an assessment takes a list such as [Bound({{'A'}}, lower='1/2')], not {quoted(bounds)}")
        space = LabelSpace.of(labels, by_position=any(isinstance(bound.event_or_gamble, list) for bound in listed))
        vars(self).update(space=space, bounds=tuple(_on(space, bound) for bound in listed))

    @cached_property
    def is_conditional(self) -> bool:
        """Whether a bound is conditional on less than the whole space."""
        return any(bound.given is not None and len(bound.given) < len(self.space) for bound in self.bounds)

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """The inequalities in order, the lower side of a bound first. Certificates number them this way."""
        return tuple(
            Side(bound, sign, value)
            for bound in self.bounds
            for sign, value in ((1, bound.lower), (-1, bound.upper))
            if value is not None
        )

    def keyed_bounds(self) -> Iterator[Bound]:
        """The bounds with each gamble as a mapping, so that they mean the same in any order of the labels."""
        for bound in self.bounds:
            subject = bound.event_or_gamble
            keyed = dict(zip(self.labels, subject, strict=True)) if isinstance(subject, list) else subject
            yield Bound(keyed, bound.lower, bound.upper, bound.given)

    def _key(self) -> tuple[frozenset[Label], frozenset[Bound]]:
        return frozenset(self.labels), frozenset(self.keyed_bounds())

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Assessment) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Assessment({source(list(self.labels))}, {list(self.bounds)!r})"

    def record(self) -> dict[str, Any]:
        def entry(bound: Bound) -> dict[str, Any]:
            subject, positions = bound.event_or_gamble, self.space.positions
            named = {"event": sorted(positions(subject))} if isinstance(subject, frozenset) else {"gamble": subject}
            given = None if bound.given is None else sorted(positions(bound.given))
            return {**named, "lower": bound.lower, "upper": bound.upper, "given": given}

        return {"kind": "assessment", "bounds": list(map(entry, self.bounds))}

    def summary(self, most: int | None = None) -> Summary:
        rows = (
            (bound.name(self.space), *("" if end is None else end for end in (bound.lower, bound.upper)))
            for bound in self.bounds
        )
        return Summary.first(most, "Assessment", ("quantity", "lower", "upper"), rows, len(self.bounds))


def _on(space: LabelSpace, bound: Bound) -> Bound:
    """Check a bound against the labels, and put its gamble in their order."""
    subject = bound.event_or_gamble
    space.positions(bound.given or frozenset())
    if isinstance(subject, frozenset):
        space.positions(subject)
        return bound
    if isinstance(subject, list) and len(subject) == len(space):
        return bound
    return Bound(list(space.gamble(subject)), bound.lower, bound.upper, bound.given)
