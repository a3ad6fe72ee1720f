"""Exact coverage against α."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from exactcp.conformal.answers import Predictor
from exactcp.conformal.curve import coverage_curve
from exactcp.core.numbers import whole
from exactcp.core.text import show
from exactcp.plot.style import axes_or_new, ink, legend, name_text, open_frame, styled

_SIZE = (3.4, 3.4)


def coverage(
    predictors: Predictor | Mapping[str, Predictor],
    law: Any,
    n: int,
    *,
    smoothed: bool = False,
    ignores_order: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw `ec.coverage(predictor, law, n, alpha)` for every alpha, beside the line 1 - alpha. Returns the axes.

    `predictors` is one, or a mapping from name to predictor. No grid is used: the curve has every step.
    """
    n = whole(n, "n")
    named = styled(predictors if isinstance(predictors, Mapping) else {f"n = {show(n)}": predictors})
    curves = [np.array(coverage_curve(predictor, law, n, smoothed, ignores_order), float) for _, predictor, _ in named]
    ax = axes_or_new(ax, _SIZE)
    entries: list[tuple[Artist, str]] = []
    for (name, _, style), curve in zip(named, curves, strict=True):
        [line] = ax.plot(*curve.T, color=style.colour, linestyle=style.line, linewidth=1.6, zorder=3, clip_on=False)
        entries.append((line, name_text(name)))
    entries.append((ax.plot([0, 1], [1, 0], color=ink(), linewidth=0.6)[0], "1 − α"))
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect=1)
    open_frame(ax, "α", "coverage")
    legend(ax, entries)
    return ax
