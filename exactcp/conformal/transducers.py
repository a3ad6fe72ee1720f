"""Full conformal prediction: for one test object, and online."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import repeat
from typing import Any

import numpy as np

from exactcp.capacities.contour import require_contour_size
from exactcp.conformal.calls import require_callable
from exactcp.conformal.measure import ScoreFunction, as_score
from exactcp.conformal.predictors import ConformalPredictor, Pool, Taxonomy, categories
from exactcp.conformal.ranks import ConformalContour, Tally, read_tau
from exactcp.conformal.samples import Sample, column, is_value_counts, read_codes, read_objects
from exactcp.conformal.scores import frequency
from exactcp.core.errors import InputError, LabelError
from exactcp.core.integers import IntArray
from exactcp.core.labels import Label, LabelSpace
from exactcp.core.numbers import Number
from exactcp.core.text import counted


def transducer(
    data: Any,
    labels: Iterable[Label] | None = None,
    score: ScoreFunction | None = None,
    *,
    objects: Any = None,
    at: Any = None,
    tau: Number = None,
    taxonomy: Taxonomy | None = None,
) -> ConformalContour:
    """The conformal transducer: for each label, the share of the n + 1 scores that are at least the candidate's.

    `data` is a mapping from label to count, or a sequence of labels with its label space. The score is
    `scores.frequency` unless given. With `objects`, one for each label, and the test object `at`, an example is a
    pair (x, y) whose x is a tuple of Fractions. `tau` weights the ties. With `taxonomy(example) -> category`, only
    the scores in the candidate's category are counted.

    >>> transducer({"A": 20, "B": 30, "C": 50})
    Contour({'A': '21/101', 'B': '51/101', 'C': 1})

    This is Algorithm 1 of Caprio, Sale and Hüllermeier's poster "Conformal Prediction Regions are Imprecise Highest
    Density Regions".
    """
    if objects is None and at is None:
        space = None if labels is None else LabelSpace.of(labels)
        if type(data) is not dict and is_value_counts(data, space and space.labels):
            data = dict(data)
        space = space or _label_space(data if isinstance(data, Mapping) else None)
        return ConformalPredictor(frequency if score is None else score, space, taxonomy)(data, tau)
    if objects is None or at is None:
        raise InputError("objects= and at= go together: the objects of the data, and the object to predict for")
    space, draw = _label_space(labels), read_tau(tau)
    codes = read_codes(data, space)
    sample = Sample(*read_objects(objects, data, len(codes), at), codes)
    return ConformalContour.of(space, _with_objects(sample, space, score, taxonomy, len(codes))(len(codes)), draw)


def online(
    y: Any,
    labels: Iterable[Label] | None = None,
    score: ScoreFunction | None = None,
    *,
    objects: Any = None,
    tau: Number | Iterable[Number] = None,
    taxonomy: Taxonomy | None = None,
) -> Iterator[ConformalContour]:
    """Yield the contour that predicts each example from those before it. `tau` is one draw for each, or one for all.

    >>> [str(pi[label]) for pi, label in zip(online("AAB", labels="AB"), "AAB")]
    ['1', '1', '1/3']
    """
    space = _label_space(labels)
    codes = read_codes(y, space)
    draws = _draws(tau, len(codes))
    if objects is None:
        steps = _without_objects(ConformalPredictor(frequency if score is None else score, space, taxonomy), codes)
    else:
        sample = Sample(*read_objects(objects, y, len(codes)), codes)
        steps = map(_with_objects(sample, space, score, taxonomy, 0), range(len(codes)))
    return map(ConformalContour.of, repeat(space), steps, draws)


def _label_space(labels: Iterable[Label] | None) -> LabelSpace:
    if labels is None:
        raise LabelError("a sequence needs labels=[...], as an unobserved label has a p-value too; counts go in a dict")
    space = LabelSpace.of(labels)
    require_contour_size(len(space))
    return space


def _draws(tau: Any, examples: int) -> Iterable[Fraction | None]:
    if isinstance(tau, str) or not np.iterable(tau):
        return repeat(read_tau(tau))
    draws = list(map(read_tau, column(tau, "tau")))
    if len(draws) != examples:
        raise InputError(f"tau has {counted(len(draws), 'draw')} for {counted(examples, 'example')}; give one for each")
    return draws


def _without_objects(predictor: ConformalPredictor, codes: IntArray) -> Iterator[list[Tally]]:
    counts = [0] * len(predictor.labels)
    for code in codes:
        yield predictor.tallies(counts)
        counts[code] += 1


def _with_objects(
    sample: Sample, space: LabelSpace, function: ScoreFunction | None, taxonomy: Taxonomy | None, first: int
) -> Callable[[int], list[Tally]]:
    """A function from a row, `first` or later, to the tallies of its object. The rows before it are the data."""
    if function is None:
        raise InputError("objects need a score, such as score=ec.scores.nearest_neighbour()")
    if taxonomy is not None:
        require_callable(taxonomy, "taxonomy(example)")
    score, labels = as_score(function), space.labels
    compare = score.comparer(sample, labels)
    if compare and taxonomy is None:
        return lambda row: list(map(_tally, compare(row)))

    index: dict[Any, int] = {}
    objects = sample.objects()
    seen = [index.setdefault((x, labels[code]), len(index)) for x, code in zip(objects, sample.codes, strict=False)]
    candidates = [[index.setdefault((x, label), len(index)) for label in labels] for x in objects[first:]]
    if compare and taxonomy is not None:
        kinds = np.array(categories(taxonomy, index))
        seen_kinds = kinds[seen]
        return lambda row: [
            _tally(signs[seen_kinds[:row] == kinds[candidate]])
            for signs, candidate in zip(compare(row), candidates[row - first], strict=True)
        ]
    pool = Pool(list(index), taxonomy)
    return lambda row: pool.tallies(
        score, np.bincount(seen[:row], minlength=len(index)).tolist(), candidates[row - first]
    )


def _tally(signs: IntArray) -> Tally:
    return int(np.count_nonzero(signs > 0)), len(signs) + 1 - int(np.count_nonzero(signs)), len(signs) + 1
