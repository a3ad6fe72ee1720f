"""What a proof ranges over: every real contour, lower probability, event, point, gamble or level of some size."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from exactcp.capacities.capacity import LowerProbability
from exactcp.capacities.contour import Contour
from exactcp.core.labels import LabelSpace
from exactcp.core.limits import require_within
from exactcp.core.numbers import whole
from exactcp.proving.families.sizes import numbered, show_labels
from exactcp.proving.symbolic.models import SymbolicCapacity, SymbolicContour, SymbolicEvent
from exactcp.proving.symbolic.terms import Truth

TABLE_LABELS = 8
_LABELS = 1000


@dataclass(frozen=True, repr=False)
class Unknown:
    """So many variables of one `sort`, whose object meets `domain`.

    `symbolic` makes that object from terms or conditions, and `concrete` makes the ordinary one from their values.
    """

    description: str
    sort: Literal["probability", "real", "flag"]
    count: int
    symbolic: Callable[[list[Any]], Any]
    concrete: Callable[[list[Any]], Any]
    domain: Callable[[Any], Truth] = lambda _: True

    def __repr__(self) -> str:
        return f"<Unknown: any of the {self.description}>"


def contour(labels: int, *, consonant: bool = True) -> Unknown:
    """Every real-valued consonant contour, or every contour if `consonant` is False."""
    space, text = _space(labels, _LABELS)
    return Unknown(
        f"real-valued {'consonant ' * bool(consonant)}contours on {text}",
        "probability",
        len(space),
        lambda values: SymbolicContour(space, values),
        lambda values: Contour.unchecked(space, values),
        lambda pi: pi.is_consonant if consonant else True,
    )


def lower_probability(labels: int) -> Unknown:
    """Every table in [0, 1] that is 0 on the empty event and 1 on the whole, monotone or not. `is_a` narrows it."""
    space, text = _space(labels, TABLE_LABELS)
    return Unknown(
        f"real-valued lower probabilities on {text}",
        "probability",
        (1 << len(space)) - 2,
        lambda values: SymbolicCapacity("lower", space, [Fraction(0), *values, Fraction(1)]),
        lambda values: LowerProbability(space, [0, *values, 1]),
    )


def event(labels: int) -> Unknown:
    """Every event."""
    space, text = _space(labels, _LABELS)
    return Unknown(
        f"events on {text}",
        "flag",
        len(space),
        lambda inside: SymbolicEvent(space, inside),
        lambda inside: space.event_at(position for position, flag in enumerate(inside) if flag),
    )


def point(labels: int) -> Unknown:
    """Every probability mass function, as a tuple."""
    space, text = _space(labels, _LABELS)
    return Unknown(f"real-valued points on {text}", "probability", len(space), tuple, tuple, lambda p: sum(p) == 1)


def gamble(labels: int) -> Unknown:
    """Every gamble, as a list of real numbers of any sign."""
    space, text = _space(labels, _LABELS)
    return Unknown(f"real-valued gambles on {text}", "real", len(space), list, list)


def level() -> Unknown:
    """Every real number in [0, 1]."""
    return Unknown("real levels in [0, 1]", "probability", 1, _only, _only)


def _only(values: list[Any]) -> Any:
    return values[0]


def _space(labels: int, most: int) -> tuple[LabelSpace, str]:
    size = whole(labels, "labels", least=1)
    require_within(size, most, "labels in this unknown", "random_search tries larger models")
    return numbered(size), show_labels([size])
