"""Exact coverage against α."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from exactcp.conformal.answers import Answers, Predictor, PValue
from exactcp.conformal.chances import next_p_values
from exactcp.conformal.enumeration import Counts
from exactcp.conformal.laws import read_law
from exactcp.core.errors import InputError
from exactcp.core.numbers import whole
from exactcp.core.text import show
from exactcp.plot.placement import Floats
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
    curves = [_curve(_p_value_law(predictor, law, n, smoothed, ignores_order)) for _, predictor, _ in named]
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


def _p_value_law(predictor: Predictor, law: Any, n: int, smoothed: bool, ignores_order: bool) -> dict[PValue, Fraction]:
    """The probability of each p-value that the next label can get. One pass over the bags then serves every alpha."""
    draws = read_law(law, n + 1)
    answers = Answers(predictor, draws.labels, smoothed, ignores_order)
    terms: dict[PValue, list[tuple[Counts, int]]] = defaultdict(list)
    for value, counts, ways in next_p_values(answers, draws, n):
        terms[value].append((counts, ways))
    chances = {value: draws.total(its_terms) for value, its_terms in terms.items()}
    if not all(isinstance(chance, Fraction) for chance in chances.values()):
        raise InputError("a picture needs a law with rational probabilities; substitute numbers for its symbols")
    return chances


def _curve(chances: dict[PValue, Fraction]) -> Floats:
    """The corners of P(p-value > alpha). It drops at a plain p-value, and falls evenly across a smoothed one."""
    drops: dict[Fraction, Fraction] = defaultdict(Fraction, {Fraction(0): Fraction(0), Fraction(1): Fraction(0)})
    bends: dict[Fraction, Fraction] = defaultdict(Fraction)
    for (low, width, total), chance in chances.items():
        if width:
            bends[Fraction(low, total)] += chance * total / width
            bends[Fraction(low + width, total)] -= chance * total / width
        else:
            drops[Fraction(low, total)] += chance
    corners, height, slope, before = [], Fraction(1), Fraction(0), Fraction(0)
    for level in sorted({*drops, *bends}):
        height -= slope * (level - before)
        corners += [(level, height), (level, height - drops[level])]
        height, slope, before = height - drops[level], slope + bends[level], level
    return np.array(corners, dtype=float)
