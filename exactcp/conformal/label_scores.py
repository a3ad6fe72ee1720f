"""Scores that need only the labels' counts: frequency, and a fixed ranking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactcp.conformal.bags import Bag, Example
from exactcp.conformal.calls import Extended
from exactcp.conformal.measure import Score
from exactcp.conformal.ranks import Tally
from exactcp.core.errors import LabelError
from exactcp.core.labels import Label
from exactcp.core.text import quoted, source


@dataclass(frozen=True, repr=False)
class Frequency(Score):
    """One minus the example's share of the bag that holds it too."""

    def __call__(self, others: Mapping[Example, int], example: Example) -> Fraction:
        return 1 - Fraction(others.get(example, 0) + 1, sum(others.values()) + 1)

    def of_bag(self, bag: Bag) -> list[int]:
        return [-count for count in bag.values()]

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally]:
        # A candidate seen c times ties with the labels seen c + 1 times, and is beaten by the others seen c or fewer.
        mass: dict[int, int] = {}
        for count in counts:
            mass[count] = mass.get(count, 0) + count
        total, rarer, by_count = sum(mass.values()) + 1, 0, {}
        for count in sorted(mass):
            rarer += mass[count]
            by_count[count] = (rarer - count, count + 1 + mass.get(count + 1, 0), total)
        return [by_count[count] for count in counts]

    def __repr__(self) -> str:
        return "frequency"


@dataclass(frozen=True, repr=False)
class Ranking(Score):
    """A fixed score for each label, whatever the data."""

    table: dict[Label, Extended]

    def __call__(self, others: Mapping[Example, int], example: Example) -> Extended:
        if example in self.table:
            return self.table[example]
        if isinstance(example, tuple) and len(example) == 2 and example[1] in self.table:
            return self.table[example[1]]
        raise LabelError(f"the ranking has no place for {quoted(example)}; rank every label")

    def of_bag(self, bag: Bag) -> list[Extended]:
        return [self(bag, example) for example in bag]

    def tallies(self, labels: Sequence[Label], counts: Sequence[int]) -> list[Tally]:
        values = [self({}, label) for label in labels]
        mass: Counter[Extended] = Counter()
        for value, count in zip(values, counts, strict=True):
            mass[value] += count
        total, greater, by_value = sum(counts) + 1, 0, {}
        for value in sorted(mass, reverse=True):
            by_value[value] = (greater, mass[value] + 1, total)
            greater += mass[value]
        return [by_value[value] for value in values]

    def __hash__(self) -> int:
        return hash(frozenset(self.table.items()))

    def __repr__(self) -> str:
        return f"ranking({source(self.table)})"
