"""What all pictures share: axes, styles that survive grey print, and text that is never read as mathematics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from importlib import import_module
from typing import Any, TypeVar

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from exactcp.core.errors import InputError
from exactcp.core.numbers import probability
from exactcp.core.text import quoted, show

T = TypeVar("T")

PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
"""Keywords for text that comes from the user."""
FAINT = "0.7"
_NAME_LENGTH = 28
_NUMBER_LENGTH = 13


@dataclass(frozen=True)
class Style:
    """One series. Each differs from the others in its line and its hatching as well as its colour."""

    colour: str
    line: Any
    hatch: str


# The colours, but for the grey, are from Okabe and Ito's palette for colour-blind readers.
STYLES = (
    Style("#0072b2", "solid", ""),
    Style("#d55e00", "dashed", "//"),
    Style("#009e73", "dashdot", "\\\\"),
    Style("#cc79a7", "dotted", ".."),
    Style("#e69f00", (0, (6, 2, 1, 2, 1, 2)), "||"),
    Style("#808080", (0, (9, 3)), "--"),
)


def ink() -> Any:
    """The colour of frames and marks. It is that of the text, so that they show on a dark slide too."""
    return rcParams["text.color"]


def scaled(length: float) -> float:
    """A length that suits the default font of 10 points, in proportion to the font in use."""
    return length * float(rcParams["font.size"]) / 10


def small() -> float:
    """The size of notes and legends, in points."""
    return scaled(9)


def axes_or_new(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """The axes given, or new ones of this size in inches, on a pyplot figure with room for a legend and for names."""
    if ax is None:
        width, height = size[0] + 3.2, size[1] + 1.2
        frame = {"left": 0.8 / width, "right": 1 - 2.4 / width, "bottom": 0.8 / height, "top": 1 - 0.4 / height}
        ax = import_module("matplotlib.pyplot").subplots(figsize=(scaled(width), scaled(height)), gridspec_kw=frame)[1]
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
    if len(text := show(number)) <= _NUMBER_LENGTH:
        return text
    return f"≈{Context(prec=4).divide(number.numerator, number.denominator):g}"


def legend(ax: Axes, entries: Sequence[tuple[Artist, str]], left: float = 1.0) -> None:
    """A legend beside the axes, from `left` as a share of their width. Names stay text, even "_x" or "$x_"."""
    if entries:
        artists, names = zip(*entries, strict=True)
        look: dict[str, Any] = {"frameon": False, "fontsize": small(), "labelspacing": 0.8}
        drawn = ax.legend(artists, [" "] * len(names), loc="upper left", bbox_to_anchor=(left, 1), **look)
        for text, name in zip(drawn.get_texts(), names, strict=True):
            text.set(text=name, **PLAIN)


def open_frame(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Name the axes, and drop the top and right sides of the frame."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.set(xlabel=xlabel, ylabel=ylabel)
