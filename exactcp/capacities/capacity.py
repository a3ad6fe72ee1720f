"""Lower and upper probabilities on all events."""

from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb, factorial
from typing import Any, ClassVar, Self

import numpy as np

from exactcp.capacities.contour import Contour
from exactcp.capacities.tables import Masses, NonZeroEntries, lowest_terms, read_by_event, read_table
from exactcp.core import subsets
from exactcp.core.errors import ModelError, NumberError
from exactcp.core.integers import IntArray, dtype_for, frozen, over_common_denominator, widened
from exactcp.core.labels import Event, Gamble, Label, LabelSpace, Point, is_mapping
from exactcp.core.limits import require_table
from exactcp.core.model import Model
from exactcp.core.numbers import Number, ascending, whole
from exactcp.core.summary import Summary
from exactcp.core.text import quoted, show, source


class Capacity(Model):
    """A value in [0, 1] for every event: 0 on the empty one and 1 on the whole. It need not be monotone or coherent.

    `values` is a mapping by event, which may leave out those two, or 2^K numbers in which bit i of the index stands
    for `labels[i]`. Every value is divided by `denominator`.
    """

    kind: ClassVar[str]
    contour: Contour | None = None
    """The contour that this was built from, if any. Its table is then made only when a question needs it."""

    def __init__(self, labels: Iterable[Label] | LabelSpace, values: Any, denominator: Number = 1) -> None:
        space = LabelSpace.of(labels, by_position=not is_mapping(values))
        require_table(len(space))
        numerators, scale = read_table(space, values, whole(denominator, "the denominator", least=1))
        for mask, least, most in (
            (0, 0, 0),
            (len(numerators) - 1, scale, scale),
            (int(numerators.argmin()), 0, scale),
            (int(numerators.argmax()), 0, scale),
        ):
            if not least <= int(numerators[mask]) <= most:
                wanted = "between 0 and 1" if least < most else show(least // scale)
                raise NumberError(
                    f"the {self.kind} probability of {space.show(space.event(mask))} must be {wanted}, "
                    f"not {show(Fraction(int(numerators[mask]), scale))}"
                )
        vars(self).update(space=space, _table=lowest_terms(numerators, scale))

    @classmethod
    def _made(cls, space: LabelSpace, **parts: Any) -> Self:
        capacity = cls.__new__(cls)
        vars(capacity).update(parts, space=space)
        return capacity

    @classmethod
    def unchecked(cls, space: LabelSpace, numerators: IntArray, denominator: int) -> Self:
        """A model from a table that is already known to be in range. It keeps the array."""
        return cls._made(space, _table=lowest_terms(numerators, denominator))

    @classmethod
    def from_mass(cls, labels: Iterable[Label] | LabelSpace, masses: Mapping[Any, Number]) -> Self:
        """The belief (lower) or plausibility (upper) function of masses on events, which may be negative."""
        space = LabelSpace.of(labels)
        require_table(len(space))
        by_mask = read_by_event(space, masses)
        numerators, denominator = over_common_denominator(list(by_mask.values()))
        if by_mask.get(0):
            raise ModelError(f"the empty event must have no mass, not {show(by_mask[0])}")
        if sum(numerators) != denominator:
            raise ModelError(f"the masses must sum to 1, not {show(Fraction(sum(numerators), denominator))}")
        table: IntArray = np.zeros(1 << len(space), dtype_for(sum(map(abs, numerators))))
        table[list(by_mask)] = np.array(numerators, table.dtype)
        belief = subsets.zeta(table)
        return cls(space, belief if cls.kind == "lower" else denominator - belief[::-1], denominator)

    @cached_property
    def _table(self) -> tuple[IntArray, int]:
        assert self.contour is not None
        require_table(len(self.space))
        numerators, denominator = over_common_denominator(self.contour.ordered_values)
        upper = subsets.subset_maxima(numerators)
        return (upper if self.kind == "upper" else denominator - upper[::-1]), denominator

    @property
    def numerators(self) -> IntArray:
        """The read-only table of values times `denominator`, indexed by bit mask."""
        return frozen(self._table[0])

    @property
    def denominator(self) -> int:
        """The least common denominator of the values."""
        return self._table[1]

    def numerators_for(self, space: LabelSpace) -> IntArray:
        """`numerators`, for another order of the same labels."""
        table: IntArray = self.numerators[subsets.subset_sums([1 << at for at in space.positions_in(self.space)])]
        return table

    def at(self, mask: int) -> Fraction:
        """The value of the event with this bit mask."""
        numerators, denominator = self._table
        return Fraction(int(numerators[mask]), denominator)

    def __call__(self, event: Set[Label]) -> Fraction:
        if self.contour is None:
            return self.at(self.space.mask(event))
        if self.kind == "upper":
            return self.contour.upper(event)
        return 1 - self.contour.upper(self.contour.keys() - self.space.event_at(self.space.positions(event)))

    def events(self) -> Iterator[Event]:
        """Every event, the smaller ones first."""
        return (frozenset(event) for size in range(len(self.space) + 1) for event in combinations(self.labels, size))

    def conjugate(self) -> "Capacity":
        """The model whose value on an event is one minus this model's value on the complement."""
        raise NotImplementedError

    def _conjugate_parts(self) -> dict[str, Any]:
        if self.contour is not None:
            return {"contour": self.contour}
        return {"_table": (self.denominator - self.numerators[::-1], self.denominator)}

    def as_lower(self) -> "LowerProbability":
        """The lower one of this model and its conjugate."""
        lower = self if self.kind == "lower" else self.conjugate()
        assert isinstance(lower, LowerProbability)
        return lower

    @cached_property
    def _masses(self) -> IntArray:
        return subsets.mobius(self.as_lower().numerators)

    def mobius(self) -> Masses:
        """The Möbius masses of the lower probability, zeros left out. Conjugates share them: see `from_mass`."""
        if self.contour is not None:
            return self.contour.focal_sets()
        return Masses(self.space, NonZeroEntries(self.space, self._masses, self.denominator))

    def commonality(self, event: Set[Label]) -> Fraction:
        """The total Möbius mass of the events that contain this one."""
        positions = set(self.space.positions(event))
        if self.contour is not None:
            return min((self.contour.ordered_values[position] for position in positions), default=Fraction(1))
        axes = tuple(1 if bit in positions else slice(None) for bit in reversed(range(len(self.space))))
        masses = self._masses.reshape((2,) * len(self.space))[(*axes, ...)]
        return Fraction(int(masses.sum(dtype=object)), self.denominator)

    def marginal_vector(self, order: Iterable[int]) -> Point:
        """What each label adds to the value, when the labels join in the order of these positions."""
        gains, before = [Fraction(0)] * len(self.space), Fraction(0)
        if self.contour is None:
            mask = 0
            for position in order:
                mask |= 1 << position
                value = self.at(mask)
                gains[position], before = value - before, value
        else:
            for position in order if self.kind == "upper" else reversed(list(order)):
                if (value := self.contour.ordered_values[position]) > before:
                    gains[position], before = value - before, value
        return tuple(gains)

    def choquet(self, gamble: Gamble) -> Fraction:
        """The Choquet integral of a gamble. It is the lower expectation when a lower probability is 2-monotone."""
        values = self.space.gamble(gamble)
        gains = self.marginal_vector(reversed(ascending(values)))
        return sum((value * gain for value, gain in zip(values, gains, strict=True) if gain), Fraction(0))

    def shapley(self) -> Point:
        """The Shapley value, or pignistic point: each mass shared equally among the labels of its event."""
        size = len(self.space)
        if self.contour is not None:
            shares, share, below = [Fraction(0)] * size, Fraction(0), Fraction(0)
            for value, positions in self.contour.levels:
                share, below, size = share + (value - below) / size, value, size - len(positions)
                for position in positions:
                    shares[position] = share
            return tuple(shares)
        table = widened(self.numerators, self.denominator << size)
        by_size = np.argsort(subsets.sizes(size - 1), kind="stable")
        starts = np.cumsum([0, *(comb(size - 1, others) for others in range(size - 1))])
        orders = [factorial(others) * factorial(size - 1 - others) for others in range(size)]
        totals = (np.add.reduceat(subsets.difference(table, bit)[by_size], starts).tolist() for bit in range(size))
        scale = factorial(size) * self.denominator
        return tuple(Fraction(sum(map(int.__mul__, orders, total)), scale) for total in totals)

    def _singletons(self) -> dict[Label, Fraction]:
        """The upper probability of each label."""
        if self.contour is not None:
            return dict(self.contour)
        whole_space = (1 << len(self.space)) - 1
        return {
            label: self.at(1 << bit) if self.kind == "upper" else 1 - self.at(whole_space ^ 1 << bit)
            for bit, label in enumerate(self.labels)
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Capacity):
            return NotImplemented
        if self.kind != other.kind or self._singletons() != other._singletons():
            return False
        if self.contour is not None and other.contour is not None:
            return True
        reordered = other.numerators_for(self.space)
        return self.denominator == other.denominator and np.array_equal(self.numerators, reordered)

    def __hash__(self) -> int:
        return hash((self.kind, frozenset(self._singletons().items())))

    def __repr__(self) -> str:
        if self.contour is not None:
            return f"plausibility({self.contour!r}){'.conjugate()' * (self.kind == 'lower')}"
        if len(self.space) > 12:
            return f"<{type(self).__name__} on {len(self.space)} labels>"
        values, denominator = source(self.numerators.tolist()), source(self.denominator)
        return f"{type(self).__name__}({source(list(self.labels))}, {values}, denominator={denominator})"

    def record(self) -> dict[str, Any]:
        if self.contour is not None:
            kind = "plausibility" if self.kind == "upper" else "necessity"
            return {"kind": kind, "values": list(self.contour.ordered_values)}
        return {"kind": self.kind, "values": [Fraction(top, self.denominator) for top in self.numerators.tolist()]}

    def summary(self, most: int | None = None) -> Summary:
        if most is None:
            require_table(len(self.space))
        rows = ((self.space.show(event), self(event)) for event in self.events())
        title = f"{self.kind.capitalize()} probability"
        return Summary.first(most, title, ("event", self.kind), rows, 1 << len(self.space))


class LowerProbability(Capacity):
    """A lower bound on the probability of every event. `Capacity` describes the arguments.

    >>> low = LowerProbability("ab", {("a",): "1/4", ("b",): "1/2"})
    >>> low.conjugate()({"a"})
    Fraction(1, 2)
    """

    kind = "lower"

    def conjugate(self) -> "UpperProbability":
        return UpperProbability._made(self.space, **self._conjugate_parts())


class UpperProbability(Capacity):
    """An upper bound on the probability of every event. `Capacity` describes the arguments."""

    kind = "upper"

    def conjugate(self) -> LowerProbability:
        return LowerProbability._made(self.space, **self._conjugate_parts())


def plausibility(contour: Contour) -> UpperProbability:
    """The consonant plausibility function: the largest value of the contour on each event.

    >>> plausibility(Contour({"A": "1/4", "B": "1/2", "C": 1}))({"A", "B"})
    Fraction(1, 2)
    """
    if not isinstance(contour, Contour):
        raise ModelError(f"a Contour is needed, not {quoted(contour)}; build one with Contour({{label: value}})")
    contour.require_consonant()
    return UpperProbability._made(contour.space, contour=contour)


def as_capacity(model: object) -> Capacity:
    """A lower or upper probability as it is, or the plausibility function of a contour."""
    if isinstance(model, Capacity):
        return model
    if isinstance(model, Contour):
        return plausibility(model)
    raise ModelError(
        f"a LowerProbability, an UpperProbability or a Contour is needed, not {quoted(model)}; "
        "credal_set(model).lower_probability() gives the table of any other model"
    )
