"""Plausibility contours."""

from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from operator import or_
from typing import Any, Self

from exactcp.capacities.tables import Masses
from exactcp.core.errors import InputError, ModelError, NotConsonantError, NumberError
from exactcp.core.labels import Event, Label, LabelSpace, Point, require_mapping
from exactcp.core.limits import CONTOUR_LABELS, ENTRIES, require_within
from exactcp.core.model import Model
from exactcp.core.numbers import Number, probability, sort_keys
from exactcp.core.summary import Summary
from exactcp.core.text import literal, quoted, show, source

_ZERO, _ONE = Fraction(0), Fraction(1)


def require_contour_size(labels: int) -> None:
    """Refuse a contour with too many labels."""
    require_within(labels, CONTOUR_LABELS, "labels in a contour", "merge labels that have the same value")


class Contour(Model, Mapping[Label, Fraction]):
    """A value in [0, 1] for each label, such as the p-values of a conformal transducer.

    >>> pi = Contour({"A": "1/4", "B": 1})
    >>> pi.region("1/4"), pi.upper({"A"})
    (frozenset({'B'}), Fraction(1, 4))
    """

    ordered_values: Point

    def __init__(self, values: Mapping[Label, Number]) -> None:
        require_contour_size(len(require_mapping(values, "a contour is a mapping from label to value")))
        space, numbers = LabelSpace(label for label, _ in values.items()), []
        for label, value in values.items():
            try:
                numbers.append(probability(value, "a contour's value"))
            except NumberError as error:
                raise NumberError(f"at {quoted(label)}, {error}") from None
        vars(self).update(space=space, ordered_values=tuple(numbers))

    @classmethod
    def unchecked(cls, space: LabelSpace, values: Sequence[Fraction]) -> Self:
        """A contour from Fractions in label order that are already known to lie in [0, 1]."""
        contour = cls.__new__(cls)
        vars(contour).update(space=space, ordered_values=tuple(values))
        return contour

    def __getitem__(self, label: Label) -> Fraction:
        return self.ordered_values[self.space.position(label)]

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.ordered_values)

    def __hash__(self) -> int:
        return hash(frozenset(zip(self.labels, self.ordered_values, strict=True)))

    def __repr__(self) -> str:
        pairs = zip(self.labels, self.ordered_values, strict=True)
        return "Contour({" + ", ".join(f"{source(label)}: {literal(value)}" for label, value in pairs) + "})"

    @cached_property
    def levels(self) -> tuple[tuple[Fraction, tuple[int, ...]], ...]:
        """Each value that the contour takes, from the lowest up, with the positions of its labels."""
        key = sort_keys(self.ordered_values).__getitem__
        groups = (tuple(positions) for _, positions in groupby(sorted(range(len(self)), key=key), key))
        return tuple([(self.ordered_values[positions[0]], positions) for positions in groups])

    @cached_property
    def is_consonant(self) -> bool:
        """Whether some label has the value 1."""
        return 1 in self.ordered_values

    @property
    def credibility(self) -> Fraction:
        """The largest value."""
        return self.levels[-1][0]

    @property
    def confidence(self) -> Fraction:
        """One minus the second largest value: the highest 1 - alpha whose region has at most one label."""
        if len(self.levels[-1][1]) > 1:
            return 1 - self.credibility
        return 1 - self.levels[-2][0] if len(self) > 1 else _ONE

    def region(self, alpha: Number) -> Event:
        """The conformal prediction region: the labels whose value is above alpha."""
        top, bottom = probability(alpha, "alpha").as_integer_ratio()
        pairs = zip(self.labels, self.ordered_values, strict=True)
        return frozenset([label for label, value in pairs if value.numerator * bottom > top * value.denominator])

    def upper(self, event: Set[Label]) -> Fraction:
        """The largest value on the event, consonant or not, and 0 on the empty event."""
        return max((self.ordered_values[position] for position in self.space.positions(event)), default=_ZERO)

    def normalised(self, how: str) -> "Contour":
        """A consonant contour: "raise" lifts the largest values to 1, and "divide" divides all by the largest.

        Neither lowers a value, so both keep a valid transducer valid.
        """
        top = self.credibility
        if how == "raise":
            return Contour.unchecked(self.space, [_ONE if value == top else value for value in self.ordered_values])
        if how != "divide":
            raise InputError(f"a contour is normalised by 'raise' or 'divide', not {quoted(how)}")
        if not top:
            raise ModelError("this contour is 0 everywhere, so it cannot be divided by its largest value; use 'raise'")
        return Contour.unchecked(self.space, [value / top for value in self.ordered_values])

    def require_consonant(self) -> None:
        """Refuse a contour that has no plausibility function, because its largest value is below 1."""
        if not self.is_consonant:
            raise NotConsonantError(
                f"the contour is not consonant: its largest value is {show(self.credibility)}, not 1, so its credal "
                "set is empty; use normalised('raise') to lift that value to 1 or normalised('divide') to divide by it"
            )

    def focal_sets(self) -> Masses:
        """The nested events that carry mass, smallest first, with their masses. It needs consonance."""
        self.require_consonant()
        falling = [level for level in reversed(self.levels) if level[0]]
        total = sum(accumulate(len(positions) for _, positions in falling))
        require_within(total, ENTRIES, "labels in all focal sets", "region(alpha) gives one at a time")
        events: Iterator[Event] = accumulate((self.space.event_at(positions) for _, positions in falling), or_)
        values = [value for value, _ in falling]
        gaps = (value - below for value, below in pairwise([*values, _ZERO]))
        return Masses(self.space, dict(zip(events, gaps, strict=True)))

    def record(self) -> dict[str, Any]:
        return {"kind": "contour", "values": list(self.ordered_values)}

    def summary(self, most: int | None = None) -> Summary:
        rows = zip(map(show, self.labels), self.ordered_values, strict=True)
        return Summary.first(most, "Contour", ("label", "π"), rows, len(self))
