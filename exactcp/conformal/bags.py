"""Bags: data without its order."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from exactcp.core.text import source

Example: TypeAlias = Any
"""A label, or a pair (x, y) of an object and its label."""


class Bag(Counter[Example]):
    """A read-only, hashable Counter without zero counts, whose examples come in sorted order.

    The order belongs to the examples themselves. If it followed the data, or gave away which example came last, a
    score that breaks ties with `most_common` would lose validity.

    >>> Bag("BAB")
    Bag({'A': 1, 'B': 2})
    """

    def __init__(self, examples: Iterable[Example] | Mapping[Example, int] = ()) -> None:
        counts = +Counter(examples)
        dict.update(self, {example: counts[example] for example in sorted(counts, key=sort_key)})

    @classmethod
    def unchecked(cls, counts: Mapping[Example, int]) -> "Bag":
        """A bag from positive counts that are already in sorted order."""
        bag = dict.__new__(cls)
        dict.update(bag, counts)
        return bag

    def plus(self, example: Example) -> "Bag":
        """The bag with one more of an example."""
        return Bag({**self, example: self[example] + 1})

    def minus(self, example: Example) -> "Bag":
        """The bag with one fewer of an example that it holds."""
        bag, count = Bag.unchecked(self), self[example]
        if count > 1:
            dict.__setitem__(bag, example, count - 1)
        else:
            dict.__delitem__(bag, example)
        return bag

    def copy(self) -> Counter[Example]:  # type: ignore[override]
        """An ordinary Counter, which may be changed."""
        return Counter(self)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Bag({source(dict(self))})"

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a Bag is read-only; change its .copy()")

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = subtract = update = _refuse
    __iadd__ = __isub__ = __ior__ = __iand__ = _refuse


def sort_key(example: Example) -> tuple[Any, ...]:
    """A total order on examples of any types: numbers, then text, tuples, sets, and the rest by their `repr`."""
    if isinstance(example, str):
        return 1, example
    if isinstance(example, int | float | Fraction | Decimal):
        return 0, example
    if isinstance(example, tuple):
        return 2, tuple(map(sort_key, example))
    if isinstance(example, frozenset):
        return 3, sorted(map(sort_key, example))
    return 4, type(example).__qualname__, repr(example)
