"""Coverage at every level at once."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from exactcp.conformal.answers import Answers, Predictor, PValue
from exactcp.conformal.chances import next_p_values
from exactcp.conformal.enumeration import Counts
from exactcp.conformal.laws import read_law
from exactcp.core.errors import InputError


def coverage_curve(
    predictor: Predictor, law: Any, n: int, smoothed: bool, ignores_order: bool
) -> list[tuple[Fraction, Fraction]]:
    """The corners of P(p-value > alpha). It drops at a plain p-value, and falls evenly across a smoothed one."""
    chances = _p_value_law(predictor, law, n, smoothed, ignores_order)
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
    return corners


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
