"""The p-value of a real label, as a step function with its region."""

from fractions import Fraction
from math import inf
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch

from exactcp.conformal.steps import Piece, RegressionContour
from exactcp.core.errors import InputError, ModelError
from exactcp.core.numbers import Number, measured, probability
from exactcp.core.text import counted, quoted
from exactcp.plot.style import STYLES, axes_or_new, ink, legend, number_text, open_frame

_SIZE = (4.8, 2.7)
_DOTTED_BREAKPOINTS = 40
_NAMED_PIECES = 3
_LARGEST = 10**300


def regression(rho: RegressionContour, alpha: Number = None, *, limits: Any = None, ax: Axes | None = None) -> Axes:
    """Draw a regression contour, with its region at `alpha` shaded and written out. Returns the axes.

    A dot is the value at a breakpoint, if there are at most 40. `limits` is the range of y to show. By default it
    holds every breakpoint, or with more than 40 the middle 98% of them and the ends of the region.
    """
    if not isinstance(rho, RegressionContour):
        raise ModelError(f"the result of regression_transducer is needed, not {quoted(rho)}")
    level = None if alpha is None else probability(alpha, "alpha")
    pieces = [] if level is None else rho.pieces(level)
    low, high = _default_limits(rho, pieces) if limits is None else _read_limits(limits)
    if max(abs(low), abs(high)) > _LARGEST or float(low) >= float(high):
        raise InputError("this range of y cannot be drawn; give limits=(low, high) in rising order, or rescale y")

    def place(y: Fraction | float) -> float:
        return float(min(max(y, low), high))

    ax, colour = axes_or_new(ax, _SIZE), STYLES[0].colour
    edges, heights = list(map(place, [low, *rho.breakpoints, high])), np.array(rho.gap_values, dtype=float)
    if len(rho.breakpoints) > _DOTTED_BREAKPOINTS:
        ax.plot(edges, [*heights, heights[-1]], drawstyle="steps-post", color=colour, linewidth=1.3)
    else:
        ax.hlines(heights, edges[:-1], edges[1:], color=colour, linewidth=1.6)
        dots = [(y, value) for y, value in zip(rho.breakpoints, rho.point_values, strict=True) if low <= y <= high]
        ax.plot(*np.array(dots, dtype=float).reshape(-1, 2).T, "o", color=colour, markersize=4.5)
    if level is not None:
        shade: dict[str, Any] = {"facecolor": to_rgba(colour, 0.15), "edgecolor": to_rgba(colour, 0.4)}
        for piece in pieces:
            if piece.start <= high and low <= piece.stop:
                ax.axvspan(place(piece.start), place(piece.stop), zorder=0, **shade)
        line = ax.axhline(float(level), color=ink(), linestyle="dashed", linewidth=1)
        entries: list[tuple[Artist, str]] = [
            (line, f"α = {number_text(level)}"),
            (Patch(**shade), _region_text(pieces)),
        ]
        legend(ax, entries)
    ax.set(xlim=(float(low), float(high)), ylim=(0, 1.05))
    open_frame(ax, "y", "π")
    return ax


def _default_limits(rho: RegressionContour, pieces: list[Piece]) -> tuple[Fraction, Fraction]:
    points = rho.breakpoints or (Fraction(0),)
    outliers = (len(points) + 99) // 100 if len(points) > _DOTTED_BREAKPOINTS else 0
    shown = [points[outliers], points[-1 - outliers]]
    shown += [end for piece in pieces for end in (piece.start, piece.stop) if isinstance(end, Fraction)]
    margin = (max(shown) - min(shown)) / 8 or max(abs(shown[0]), Fraction(1))
    return min(shown) - margin, max(shown) + margin


def _read_limits(limits: Any) -> tuple[Fraction, Fraction]:
    if not isinstance(limits, tuple | list) or len(limits) != 2:
        raise InputError(f"limits is a pair (low, high), not {quoted(limits)}")
    return measured(limits[0], "a limit"), measured(limits[1], "a limit")


def _region_text(pieces: list[Piece]) -> str:
    def end(y: Fraction | float) -> str:
        return number_text(y) if isinstance(y, Fraction) else "∞" if y == inf else "−∞"

    def text(piece: Piece) -> str:
        if piece.start == piece.stop:
            return f"{{{end(piece.start)}}}"
        return f"{'(['[piece.holds_start]}{end(piece.start)}, {end(piece.stop)}{')]'[piece.holds_stop]}"

    if len(pieces) > _NAMED_PIECES:
        return f"region: {counted(len(pieces), 'piece')}"
    return "region\n" + ("\n∪ ".join(map(text, pieces)) or "∅")
