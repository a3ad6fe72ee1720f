"""Exchangeable laws: independent draws with known or symbolic probabilities, and urns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import perm, prod
from typing import Any, TypeAlias

from exactcp.conformal.bags import Example
from exactcp.conformal.enumeration import MOST_DRAWS, Counts
from exactcp.conformal.samples import label_list
from exactcp.core.errors import InputError, NumberError
from exactcp.core.integers import over_common_denominator
from exactcp.core.labels import LabelSpace, plain_label, require_mapping
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number, exact, probability, whole
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import counted, quoted, show, source

Terms: TypeAlias = Iterable[tuple[Counts, int | Fraction]]
Chance: TypeAlias = Any
"""A Fraction, or a sympy polynomial when the law is symbolic."""


class Urn(Summarised, Mapping[Example, int]):
    """The law of drawing without replacement from a bag, given by its counts or as a list of examples.

    Every exchangeable law of n + 1 examples is a mixture of urns of that size.

    >>> Urn("ABA")
    Urn({'A': 2, 'B': 1})
    """

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[Example, Number] | Iterable[Example]) -> None:
        if hasattr(counts, "iloc"):
            raise InputError("a pandas object could hold counts or examples; pass dict(series) or list(series)")
        if not isinstance(counts, Mapping):
            counts = Counter(map(plain_label, label_list(counts, "an urn")))
        numbers = {plain_label(example): whole(count, "a count") for example, count in counts.items()}
        self._counts = {example: count for example, count in numbers.items() if count}
        if not self._counts:
            raise InputError("the urn is empty; put at least one example in it")

    def __getitem__(self, example: Example) -> int:
        return self._counts[example]

    def __iter__(self) -> Iterator[Example]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Urn({source(self._counts)})"

    def summary(self, most: int | None = None) -> Summary:
        rows = ((show(example), Fraction(count)) for example, count in self.items())
        return Summary.first(most, "Urn", ("example", "count"), rows, len(self))


@dataclass(frozen=True)
class Draws:
    """A fixed number of draws from a law, as the enumerations need it.

    `labels` are those that can occur, each at most `caps` times. `total` sums, over terms (counts, coefficient), the
    coefficient times the probability of one sequence with those counts.
    """

    labels: tuple[Example, ...]
    caps: Sequence[int]
    total: Callable[[Terms], Chance]


def read_law(law: Any, size: int) -> Draws:
    """`size` draws from an `Urn`, or independent ones from a mapping of probabilities."""
    require_within(size, MOST_DRAWS, "draws from a law", "use a smaller n")
    if isinstance(law, Urn):
        caps = list(law.values())
        if sum(caps) < size:
            raise InputError(f"this needs {counted(size, 'draw')}, but the urn holds only {show(sum(caps))}; add more")
        return Draws(tuple(law), caps, _numeric(perm, caps, size))
    pairs = list(require_mapping(law, "a law is a mapping from label to probability, or an Urn").items())
    labels = LabelSpace(label for label, _ in pairs).labels
    chances = {label: _chance(value, label) for label, (_, value) in zip(labels, pairs, strict=True)}
    chances = {label: chance for label, chance in chances.items() if chance != 0}
    values, caps = list(chances.values()), [size] * len(chances)
    total: Chance = sum(values)
    if is_symbolic(total):
        total = total.expand()
    if total != 1 and not getattr(total, "free_symbols", None):
        raise NumberError(f"the law's probabilities sum to {show(total)}, not 1; for counts, use ec.Urn(counts)")
    if any(map(is_symbolic, values)):
        return Draws(tuple(chances), caps, _symbolic(values))
    return Draws(tuple(chances), caps, _numeric(pow, over_common_denominator(values)[0], size))


def is_symbolic(value: Any) -> bool:
    """Whether a value is a sympy expression other than a rational or a float."""
    return hasattr(value, "free_symbols") and not (value.is_Rational or value.is_Float)


def _chance(value: Any, label: Example) -> Chance:
    what = f"the probability of {quoted(label)}"
    if not is_symbolic(value):
        return probability(value, what)
    import sympy

    undefined = not isinstance(value, sympy.Expr) or value.has(sympy.nan, sympy.oo, -sympy.oo, sympy.zoo)
    if undefined or (value.is_number and not (value.is_nonnegative and (1 - value).is_nonnegative)):
        raise NumberError(f"{what} must be between 0 and 1, not {quoted(value)}")
    return value.xreplace({number: sympy.Rational(exact(number, what)) for number in value.atoms(sympy.Float)})


def _numeric(ways: Callable[[int, int], int], weights: list[int], size: int) -> Callable[[Terms], Fraction]:
    """`ways(m, c)` counts the sequences of c draws from m balls: `pow` with replacement, and `perm` without."""

    @lru_cache(maxsize=4096)
    def weight(counts: Counts) -> int:
        return prod(map(ways, weights, counts))

    def total(terms: Terms) -> Fraction:
        by_denominator: dict[int, int] = defaultdict(int)
        for counts, coefficient in terms:
            by_denominator[coefficient.denominator] += coefficient.numerator * weight(counts)
        return sum((Fraction(top, bottom) for bottom, top in by_denominator.items()), Fraction(0)) / sequences

    sequences = ways(sum(weights), size)
    return total


def _symbolic(chances: list[Any]) -> Callable[[Terms], Chance]:
    import sympy

    ring, polynomials = sympy.sring([sympy.S(chance) for chance in chances], field=True)
    # Horner's rule multiplies often by the outer factors and takes powers of the innermost, so that is the simplest.
    order = sorted(range(len(chances)), key=lambda position: -len(polynomials[position]))

    def horner(terms: list[tuple[Counts, int | Fraction]], depth: int) -> Any:
        position = order[depth]
        if depth == len(order) - 1:
            coefficient = ring.domain.convert(sympy.Rational(sum(value for _, value in terms)))
            return polynomials[position] ** terms[0][0][position] * coefficient
        by_power = defaultdict(list)
        for term in terms:
            by_power[term[0][position]].append(term)
        result = ring.zero
        for power in range(max(by_power, default=-1), -1, -1):
            result *= polynomials[position]
            if power in by_power:
                result += horner(by_power[power], depth + 1)
        return result

    def total(terms: Terms) -> Chance:
        listed = list(terms)
        expression = horner(listed, 0).as_expr() if listed else sympy.S.Zero
        return expression if all(symbol.is_Symbol for symbol in ring.symbols) else expression.expand()

    return total
