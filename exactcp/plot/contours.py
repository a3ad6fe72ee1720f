"""A contour with its α-cuts."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from exactcp.capacities.contour import Contour
from exactcp.core.errors import ModelError
from exactcp.core.text import counted, quoted
from exactcp.plot.style import (
    PLAIN,
    STYLES,
    axes_or_new,
    ink,
    legend,
    levels,
    name_text,
    number_text,
    open_frame,
    scaled,
    small,
    styled,
)

_SIZE = (4.8, 2.7)
_NAMED_LABELS = 30
_LEGEND_LENGTH = 44
_COLUMNS = 2000  # more than a printed picture can show


def contour(pi: Contour, alpha: Any = None, *, ax: Axes | None = None) -> Axes:
    """Draw a contour as bars, with a line and a legend entry for the region at each level in `alpha`.

    With one level, the bars outside its region are hollow. More than 30 labels are drawn as one curve, from the most
    plausible down. Returns the axes.
    """
    if not isinstance(pi, Contour):
        raise ModelError(f"a Contour is needed, not {quoted(pi)}; build one with Contour({{label: value}})")
    regions = {level: pi.region(level) for level in levels(alpha)}
    cuts = styled(regions) if regions else []
    ax = axes_or_new(ax, _SIZE)
    ax.set_ylim(0, 1.1)
    if len(pi) > _NAMED_LABELS:
        _draw_curve(ax, pi)
    else:
        _draw_bars(ax, pi, cuts[0][1] if len(cuts) == 1 else frozenset(pi))
    entries: list[tuple[Artist, str]] = []
    for level, region, style in cuts:
        line = ax.axhline(float(level), color=ink(), linestyle=style.line, linewidth=1)
        members = pi.space.show(region)
        members = members if len(members) <= _LEGEND_LENGTH else counted(len(region), "label")
        entries.append((line, f"α = {number_text(level)}: {members}"))
    legend(ax, entries)
    return ax


def _draw_bars(ax: Axes, pi: Contour, filled: frozenset[Any]) -> None:
    colour, names = STYLES[0].colour, list(map(name_text, pi))
    faces = [to_rgba(colour, 0.45 if label in filled else 0) for label in pi]
    bars = ax.bar(range(len(pi)), list(map(float, pi.values())), width=0.6, color=faces, edgecolor=colour)
    ax.set_xlim(-0.6, len(pi) - 0.4)
    room = ax.get_window_extent().width * 72 / ax.figure.dpi / (len(pi) + 0.2)  # points for each label

    def fits(texts: list[str], size: float) -> bool:
        return max(map(len, texts)) * size * 0.7 < room

    ax.set_xticks(
        range(len(pi)),
        names,
        rotation=0 if fits(names, scaled(10)) else 90,
        fontsize=min(scaled(10), room * 0.8),
        **PLAIN,
    )
    if fits(values := list(map(number_text, pi.values())), small()):
        backing = {"facecolor": ax.get_facecolor(), "linewidth": 0, "pad": 1}  # a cut may pass behind a value
        ax.bar_label(bars, values, fontsize=small(), padding=3, bbox=backing)
    open_frame(ax, "label", "π")


def _draw_curve(ax: Axes, pi: Contour) -> None:
    heights = np.sort(np.fromiter(map(float, pi.ordered_values), float))[::-1]
    edges = np.unique(np.linspace(0, len(pi), _COLUMNS + 1).astype(int))
    colour = STYLES[0].colour
    ax.stairs(heights[edges[:-1]], edges, fill=True, facecolor=to_rgba(colour, 0.45), edgecolor=colour, linewidth=1)
    ax.set_xlim(0, len(pi))
    open_frame(ax, "labels, from the most plausible down", "π")
