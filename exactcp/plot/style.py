"""What all pictures share: axes, styles that survive grey print, and text that is never read as mathematics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from exactcp.core.errors import InputError
from exactcp.core.numbers import probability
from exactcp.core.text import quoted, show

T = TypeVar("T")

PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
"""Keywords for text that comes from the user."""
SMALL = 9
INK, FAINT = "0.15", "0.75"
_NAME_LENGTH = 28
_NUMBER_LENGTH = 13


@dataclass(frozen=True)
class Style:
    """One series. Each differs from the others in its line and its hatching as well as its colour."""

    colour: str
    line: Any
    hatch: str


# The colours are from Okabe and Ito's palette for colour-blind readers.
STYLES = (
    Style("#0072b2", "solid", ""),
    Style("#d55e00", "dashed", "//"),
    Style("#009e73", "dashdot", "\\\\"),
    Style("#cc79a7", "dotted", ".."),
    Style("#e69f00", (0, (6, 2, 1, 2, 1, 2)), "||"),
    Style("#000000", (0, (9, 3)), "--"),
)


def axes_or_new(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """The axes given, or those of a new pyplot figure of this size in inches."""
    if ax is None:
        ax = import_module("matplotlib.pyplot").subplots(figsize=size)[1]
    if not isinstance(ax, Axes) or ax.name != "rectilinear":
        raise InputError(f"ax must be ordinary two-dimensional matplotlib axes, not {quoted(ax)}")
    return ax


def styled(series: Mapping[Any, T]) -> list[tuple[Any, T, Style]]:
    """Each name and series with a style of its own."""
    if not 0 < len(series) <= len(STYLES):
        raise InputError(f"one picture holds 1 to {len(STYLES)} series, not {len(series)}; use several axes for more")
    return [(name, item, style) for (name, item), style in zip(series.items(), STYLES, strict=False)]


def levels(alpha: Any) -> list[Fraction]:
    """No level, one or several, from the highest down."""
    several = [] if alpha is None else alpha if np.iterable(alpha) and not isinstance(alpha, str) else [alpha]
    return sorted({probability(level, "alpha") for level in several}, reverse=True)


def name_text(name: object) -> str:
    """A label, with the middle of a long one left out."""
    text = name if isinstance(name, str) and name.isprintable() else show(name)
    return text if len(text) <= _NAME_LENGTH else f"{text[: _NAME_LENGTH - 9]}…{text[-8:]}"


def number_text(number: Fraction) -> str:
    """An exact number if it is short enough to print in a picture, and otherwise a decimal marked as rounded."""
    return text if len(text := show(number)) <= _NUMBER_LENGTH else f"≈{float(number):.4g}"


def legend(ax: Axes, entries: Sequence[tuple[Artist, str]], **placement: Any) -> Legend | None:
    """A legend whose names stay text, even one that starts with an underscore."""
    if not entries:
        return None
    drawn = ax.legend(
        [artist for artist, _ in entries], [" "] * len(entries), frameon=False, fontsize=SMALL, **placement
    )
    for text, (_, name) in zip(drawn.get_texts(), entries, strict=True):
        text.set(text=name, **PLAIN)
    return drawn


def open_frame(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Name the axes, and drop the top and right sides of the frame."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.set(xlabel=xlabel, ylabel=ylabel)
