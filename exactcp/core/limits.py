"""The stated size limits."""

from exactcp.core.errors import LimitError
from exactcp.core.text import show

TYPED_DIGITS = 4000
CONTOUR_LABELS = 10**6
TABLE_LABELS = 26
COORDINATES = 10**8
"""Integers in one array."""
ENTRIES = 10**7
"""Python objects in one answer, each of which takes several times the memory."""


def require_within(size: int, limit: int, what: str, remedy: str) -> None:
    """Refuse when there are more than `limit` of `what`. The remedy names a route that still works."""
    if size > limit:
        count = f"{size:,}" if size < 10**18 else f"about 10^{len(show(size)) - 1}"
        raise LimitError(f"{count} {what} are past the limit of {limit:,}; {remedy}")


def require_table(labels: int) -> None:
    """Refuse a table of all events on too many labels."""
    require_within(
        labels,
        TABLE_LABELS,
        "labels in a table of all events",
        "a Contour or an Assessment still gives lower and upper expectations with the default method",
    )
