"""Reading the sizes of a family, each of which is a whole number or several."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product
from typing import TypeAlias, TypeVar

from exactcp.core.errors import InputError, LimitError
from exactcp.core.labels import LabelSpace
from exactcp.core.limits import require_within
from exactcp.core.numbers import whole
from exactcp.core.text import quoted, show

T = TypeVar("T")
Sizes: TypeAlias = int | Iterable[int]

BEYOND = "ec.strategies draws larger models at random, and ec.prove covers all real values"
_MOST_SIZES = 1000
_MOST_PAIRS = 10**4


def read_sizes(sizes: Sizes, what: str, least: int, most: int, remedy: str) -> list[int]:
    """The sizes in rising order, each once. `remedy` names what still works past `most`."""
    several = isinstance(sizes, Iterable) and not isinstance(sizes, str)
    given = list(islice(sizes, _MOST_SIZES + 1)) if several else [sizes]  # type: ignore[arg-type]
    if len(given) > _MOST_SIZES:
        raise LimitError(f"{what} can take at most {_MOST_SIZES:,} values; split the range")
    if not given:
        raise InputError(f"{what} is {quoted(sizes)}, which is empty; give a whole number or a range of them")
    result = sorted({whole(size, what, least) for size in given})
    if result[-1] > most:
        raise LimitError(f"{what} can be at most {most:,} here, not {quoted(result[-1])}; {remedy}")
    return result


def pairs(labels: list[int], others: list[T]) -> Iterable[tuple[int, T]]:
    """Each number of labels with each value of a second size."""
    require_within(len(labels) * len(others), _MOST_PAIRS, "combinations of sizes", "split a range")
    return product(labels, others)


@lru_cache(maxsize=256)
def numbered(size: int) -> LabelSpace:
    """The labels 0, 1, 2, ..."""
    return LabelSpace(range(size))


def show_sizes(sizes: list[int]) -> str:
    """Sizes in words.

    >>> show_sizes([3]), show_sizes([1, 2, 3]), show_sizes([2, 4, 8])
    ('3', '1 to 3', '2, 4 or 8')
    """
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{show(sizes[0])} to {show(sizes[-1])}"
    return " or ".join(filter(None, [", ".join(map(show, sizes[:-1])), show(sizes[-1])]))


def show_labels(sizes: list[int]) -> str:
    """Numbers of labels in words."""
    return "1 label" if sizes == [1] else f"{show_sizes(sizes)} labels"
