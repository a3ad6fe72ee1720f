"""Putting text beside points where it covers no other text and as few lines as it can."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from exactcp.plot.style import PLAIN, ink, scaled, small

Floats: TypeAlias = NDArray[np.float64]

_DISTANCES = np.array([8, 22, 36, 56, 80, 110])  # in points; past the first, a leader joins the text to its point
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_ALONG = np.linspace(0, 1, 120)[:, None]
_MARGIN = 2
_LINE_COST, _TEXT_COST = 150, 10_000  # against 1 for each point of distance


def annotate(ax: Axes, notes: Sequence[tuple[Floats, str]], lines: Sequence[Floats], marks: Sequence[Floats]) -> None:
    """Write each note near its point, clear of the axes' other text, of `lines` (pairs of ends) and of `marks`.

    Each note in turn takes the cheapest of a ring of places. Call this once the limits of the axes are final.
    """
    if not notes:
        return
    ax.apply_aspect()
    per_pixel = 72 / ax.figure.dpi / scaled(1)  # lengths here are in points, had the font its default size

    def on_page(points: Floats) -> Floats:
        return np.asarray(ax.transData.transform(points) * per_pixel)

    written = [*ax.texts, *filter(None, [ax.get_legend()])]
    boxes = [artist.get_window_extent().get_points() * per_pixel for artist in written]
    boxes += [on_page(mark) + np.array([[-2], [2]]) for mark in marks]
    drawn = np.vstack([np.empty((0, 2)), *(on_page(start + _ALONG * (end - start)) for start, end in lines)])
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_DISTANCES), 1))
    distances = np.repeat(_DISTANCES, len(_ANGLES))
    anchors = on_page(np.array([point for point, _ in notes]))

    for (point, text), anchor in zip(notes, anchors, strict=True):
        trial = ax.text(0, 0, text, fontsize=small(), **PLAIN)
        half = np.array(trial.get_window_extent().size) * per_pixel / 2
        trial.remove()
        tips = anchor + directions * distances[:, None]
        centres = tips + half * np.clip(2 * directions, -1, 1)
        low, high = centres - half - _MARGIN, centres + half + _MARGIN
        cost = distances + _LINE_COST * _hit(low, high, drawn, drawn).any(axis=1)
        # Without a leader, text beside a second point could be taken for that point's.
        others = anchors[(anchors != anchor).any(axis=1)]
        cost += _LINE_COST * (distances == _DISTANCES[0]) * _hit(low - 8, high + 8, others, others).any(axis=1)
        outward = anchor - anchors.mean(axis=0)
        cost = cost - 4 * directions @ outward / (np.hypot(*outward) + 1e-9)
        for box_low, box_high in boxes:
            cost += _TEXT_COST * _hit(low, high, box_low[None], box_high[None])[:, 0]
            if not ((box_low - _MARGIN <= anchor) & (anchor <= box_high + _MARGIN)).all():
                leaders = anchor + _ALONG[::4, None] * (tips - anchor)
                cost += _LINE_COST * ((box_low <= leaders) & (leaders <= box_high)).all(axis=2).any(axis=0)
        best = int(cost.argmin())
        offset: dict[str, Any] = {"xy": tuple(point), "textcoords": "offset points", "annotation_clip": False}
        ax.annotate(
            text,
            xytext=tuple(scaled(1) * (centres[best] - anchor)),
            ha="center",
            va="center",
            fontsize=small(),
            **offset,
            **PLAIN,
        )
        boxes.append(np.array([centres[best] - half, centres[best] + half]))
        if distances[best] > _DISTANCES[0]:
            leader = {"arrowstyle": "-", "color": ink(), "linewidth": 0.4, "shrinkA": 1, "shrinkB": 3}
            ax.annotate("", xytext=tuple(scaled(1) * (tips[best] - anchor)), arrowprops=leader, **offset)
            drawn = np.vstack([drawn, anchor + _ALONG * (tips[best] - anchor)])


def _hit(low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> NDArray[np.bool_]:
    """Which of the first boxes (rows) meet which of the others (columns)."""
    return np.asarray(((low[:, None] <= other_high) & (other_low <= high[:, None])).all(axis=2))
