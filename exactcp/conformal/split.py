"""Split conformal prediction, from the scores of any model."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache
from math import floor, inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactcp.capacities.contour import require_contour_size
from exactcp.conformal.calls import Extended, ask, extended, is_float, require_callable
from exactcp.conformal.decimals import brackets, native_array
from exactcp.conformal.predictors import Taxonomy
from exactcp.conformal.ranks import ConformalContour, Tally, read_tau
from exactcp.conformal.samples import label_list, number_column, require_aligned
from exactcp.conformal.threshold import Threshold
from exactcp.core.errors import InputError, NumberError
from exactcp.core.labels import Label, LabelSpace, plain_label, require_mapping
from exactcp.core.numbers import Number, ascending, probability
from exactcp.core.text import counted


def split_transducer(
    calibration_scores: Any,
    test_scores: Mapping[Label, Number],
    tau: Number = None,
    *,
    categories: Any = None,
    taxonomy: Taxonomy | None = None,
) -> ConformalContour:
    """For each label, the share of the calibration scores and its own that are at least its own.

    Scores may be any floats, each read as the decimal that prints it, or infinite. For a Mondrian transducer give the
    `categories` of the calibration scores, and `taxonomy(label)`: the test example's category if it had that label.

    >>> split_transducer([3, 4, 5, 6, 7], {"A": 5.5, "B": 3}, tau="1/2")
    Contour({'A': '5/12', 'B': '5/6'})
    """
    return Calibration(calibration_scores, categories).transducer(test_scores, tau, taxonomy)


def split_threshold(
    calibration_scores: Any, alpha: Number, *, categories: Any = None, category: Hashable = None
) -> Extended:
    """The largest score that the region at alpha admits: the ceil((n + 1)(1 - alpha))-th smallest of the n.

    It is `math.inf` when there are too few, and `-math.inf` at alpha = 1, where the region is empty.

    >>> split_threshold(range(1, 10), "1/10"), split_threshold(range(1, 6), "1/10")
    (Fraction(9, 1), inf)
    """
    return Calibration(calibration_scores, categories).threshold(alpha, category)


class Calibration:
    """Calibration scores, sorted once to serve many test examples. See `split_transducer` and `split_threshold`."""

    def __init__(self, scores: Any, categories: Any = None) -> None:
        given = number_column(scores, "the calibration scores")
        values = _comparable(given, "a calibration score")
        self._has_floats = given.dtype.kind == "f" or (given.dtype == object and any(map(is_float, given)))
        self._mondrian = categories is not None
        groups = {None: values}
        if self._mondrian:
            require_aligned(scores, categories)
            kinds = label_list(categories, "categories")
            if len(kinds) != len(values):
                raise InputError(f"categories needs one entry for each of the {len(values):,} calibration scores")
            rows = defaultdict(list)
            for row, kind in enumerate(map(plain_label, kinds)):
                rows[kind].append(row)
            groups = {kind: values[members] for kind, members in rows.items()}
        self._groups: dict[Hashable, NDArray[Any]] = {kind: _sorted(group) for kind, group in groups.items()}
        self._empty = values[:0].copy()

    def transducer(
        self, test_scores: Mapping[Label, Number], tau: Number = None, taxonomy: Taxonomy | None = None
    ) -> ConformalContour:
        """The contour of one test example."""
        require_contour_size(len(require_mapping(test_scores, "the test scores are a mapping from label to score")))
        space, draw = LabelSpace(test_scores.keys()), read_tau(tau)
        given = list(test_scores.values()) if isinstance(test_scores, Mapping) else test_scores
        values = _comparable(native_array(given), "a test score")
        self._require_category(taxonomy, "taxonomy")
        if taxonomy is None:
            return ConformalContour.of(space, _tallies(self._groups[None], values), draw)
        require_callable(taxonomy, "taxonomy(label)")
        groups = (self._group(ask(taxonomy, "the taxonomy", label)) for label in space.labels)
        tallies = [_tallies(group, values[row : row + 1])[0] for row, group in enumerate(groups)]
        return ConformalContour.of(space, tallies, draw)

    def threshold(self, alpha: Number, category: Hashable = None) -> Extended:
        """The largest score that the region at alpha admits."""
        self._require_category(category, "category")
        scores = self._group(category)
        rank = len(scores) + 1 - floor(probability(alpha, "alpha") * (len(scores) + 1))
        if not 0 < rank <= len(scores):
            return inf if rank else -inf
        score = _exact(scores[rank - 1])
        return Threshold(score) if self._has_floats and abs(score) != inf else score

    def __repr__(self) -> str:
        kinds = f" in {counted(len(self._groups), 'category', 'categories')}" * self._mondrian
        return f"<Calibration with {counted(sum(map(len, self._groups.values())), 'score')}{kinds}>"

    def _group(self, category: Hashable) -> NDArray[Any]:
        return self._groups.get(plain_label(category), self._empty)

    def _require_category(self, given: object, name: str) -> None:
        if (given is not None) != self._mondrian:
            raise InputError(f"categories= and {name}= go together: those of the calibration scores and of the test")


def _exact(score: Any) -> Extended:
    return extended(score, "a score")


def _comparable(scores: NDArray[Any], what: str) -> NDArray[Any]:
    """Scores that compare as their exact values do. Floats of one type are in the same order as their decimals."""
    if scores.dtype.kind not in "biuf":
        return np.fromiter((extended(score, what) for score in scores), object, len(scores))
    if scores.dtype.kind == "f" and np.isnan(scores).any():
        raise NumberError(f"{what} is NaN, which has no rank; drop it, or use math.inf for the strangest")
    return scores


def _sorted(scores: NDArray[Any]) -> NDArray[Any]:
    if scores.dtype != object:
        return np.sort(scores)
    finite, infinite = ([score for score in scores if (type(score) is float) == wanted] for wanted in (False, True))
    rising = [finite[position] for position in ascending(finite)]
    return np.array([-inf] * infinite.count(-inf) + rising + [inf] * infinite.count(inf), object)


def _tallies(calibration: NDArray[Any], tests: NDArray[Any]) -> list[Tally]:
    if calibration.dtype == tests.dtype:
        starts, ends = (np.searchsorted(calibration, tests, side).tolist() for side in ("left", "right"))
    else:  # numpy would round one side to the other's type
        starts, ends = _windows(calibration, tests)
        for row, (low, high) in enumerate(zip(starts, ends, strict=True)):
            if low < high:
                value, key = _exact(tests[row]), cache(_exact)
                starts[row] = bisect_left(calibration, value, low, high, key=key)
                ends[row] = bisect_right(calibration, value, starts[row], high, key=key)
    size = len(calibration)
    return [(size - end, end - start + 1, size + 1) for start, end in zip(starts, ends, strict=True)]


def _windows(calibration: NDArray[Any], tests: NDArray[Any]) -> tuple[list[int], list[int]]:
    """For each test score, a stretch of the calibration scores outside which their order against it is certain.

    A float's decimal lies between its neighbours, so floats of two widths are in doubt only within a step or two of
    the narrower.
    """
    if calibration.dtype.kind != "f" or tests.dtype.kind != "f":
        return [0] * len(tests), [len(calibration)] * len(tests)
    low, high = (ends.astype(calibration.dtype) for ends in brackets(tests, min(calibration.dtype, tests.dtype)))
    return np.searchsorted(calibration, low, "left").tolist(), np.searchsorted(calibration, high, "right").tolist()
