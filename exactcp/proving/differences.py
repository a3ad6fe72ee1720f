"""The linear inequalities of k-monotonicity, on a table of anything that can be subtracted."""

from collections.abc import Iterator, Sequence
from typing import Any


def differences(table: Sequence[Any], order: int, below: int | None = None) -> Iterator[Any]:
    """The differences of a table along up to `order` labels. It is that monotone just when none is negative.

    >>> list(differences([0, 1, 2, 7], 2))
    [1, 5, 2, 6, 4]

    See Chateauneuf and Jaffray (1989), and `check_monotone`.
    """
    for bit in range(len(table).bit_length() - 1 if below is None else below):
        gains = [table[mask] - table[mask ^ 1 << bit] for mask in range(len(table)) if mask >> bit & 1]
        yield from gains
        if order > 1:
            yield from differences(gains, order - 1, bit)
