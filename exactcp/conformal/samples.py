"""Reading data from lists, numpy arrays and pandas objects."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactcp.conformal.decimals import native_array, rescaled, scaled
from exactcp.core.errors import InputError, LabelError
from exactcp.core.integers import IntArray
from exactcp.core.labels import Label, LabelSpace, plain_label
from exactcp.core.numbers import whole
from exactcp.core.text import counted, quoted


@dataclass(frozen=True)
class Sample:
    """Objects as the rows of `points / scale`, and for each row with a label, that label's position."""

    points: IntArray
    scale: int
    codes: IntArray

    def objects(self) -> list[tuple[Fraction, ...]]:
        """The objects as scores and taxonomies see them."""
        return [tuple([Fraction(value, self.scale) for value in row]) for row in self.points.tolist()]


def column(values: Any, what: str) -> Any:
    """Ordered data as a list or a flat array, by position. A pandas index plays no part."""
    if hasattr(values, "__array__"):
        array = _array(values, what)
        if array.ndim != 1:
            raise InputError(f"{what} must be one column, not an array of shape {array.shape}")
        return array
    if isinstance(values, Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, an array or a pandas column, not {quoted(values)}")
    return values if type(values) in (list, tuple) else list(values)


def number_column(values: Any, what: str) -> NDArray[Any]:
    """A column of numbers as an array in which no value has changed."""
    _refuse_text(values, what)
    return native_array(column(values, what))


def read_counts(data: Any, space: LabelSpace) -> list[int]:
    """How often each label occurs, from a mapping of counts or a sequence of labels."""
    counts = [0] * len(space)
    if type(data) is tuple or not isinstance(data, Mapping):
        labels = label_list(data)
        try:
            data = Counter(labels)
        except TypeError:
            data = Counter(map(plain_label, labels))  # names the unhashable one
    for label, count in data.items():
        known = space.index.get(label)
        position = space.position(plain_label(label)) if known is None else known
        if type(count) is not int or count < 0:
            count = whole(count, f"the count of {quoted(label)}")
        counts[position] += count
    return counts


def label_list(data: Any, what: str = "the data") -> Sequence[Label]:
    """A column of labels as Python objects."""
    labels = column(data, what)
    if isinstance(labels, np.ndarray):
        if labels.dtype.kind == "f" and labels.dtype != np.float64:  # tolist would turn 0.1 into 0.10000000149011612
            distinct, places = np.unique(labels, return_inverse=True)
            labels = np.array(list(map(plain_label, distinct)))[places]
        return list(labels) if labels.dtype.kind in "mM" else labels.tolist()
    return labels  # type: ignore[no-any-return]


def read_codes(y: Any, space: LabelSpace) -> IntArray:
    """The position of each label of a sequence."""
    return np.array([space.position(plain_label(label)) for label in label_list(y)], np.int64)


def is_value_counts(data: Any, labels: Any) -> bool:
    """Whether the data is the result of pandas' `value_counts`. Any other Series is a column of labels."""
    if getattr(data, "name", None) != "count" or not hasattr(data, "iloc"):
        return False
    if labels is not None and len(data) and set(data.index) <= set(labels):
        raise LabelError("this Series could hold counts or labels; pass dict(series) for counts or list(series)")
    return labels is None


def read_objects(objects: Any, y: Any, examples: int, at: Any = None) -> tuple[IntArray, int]:
    """The objects of the labels `y`, then the test object if there is one, as integer rows over one denominator."""
    require_aligned(objects, y)
    columns, rows = _columns(objects)
    if rows != examples:
        raise InputError(f"there are {counted(rows, 'object')} and {counted(examples, 'label')}; give one for each")
    # Columns of one type are read in one pass, and any others one at a time so that none is rounded.
    parts = [np.concatenate(columns)] if len({part.dtype for part in columns}) == 1 else columns
    test = [] if at is None else [_test_object(at, objects)]
    features = len(test[0]) if test and not rows else len(columns)
    if test and len(test[0]) != features:
        raise InputError(f"at= has {counted(len(test[0]), 'feature')} and the objects have {features}")
    numbers = [scaled(part, "a feature") for part in [np.zeros(0, np.int64), *parts, *test]]
    scale = lcm(*(denominator for _, denominator in numbers))
    flat = np.concatenate([rescaled(numerators, scale // denominator) for numerators, denominator in numbers])
    known, last = np.split(flat, [rows * features])
    points = np.vstack([known.reshape(features, rows).T, last.reshape(len(test), features)])
    return np.ascontiguousarray(points), scale


def require_aligned(first: Any, second: Any) -> None:
    """Refuse two pandas objects with the same rows in different orders, which could be paired in two ways."""
    if hasattr(first, "iloc") and hasattr(second, "iloc"):
        left, right = first.index, second.index
        if not left.equals(right) and set(left) == set(right):
            raise InputError(
                "the two pandas inputs have the same index in different orders; pair them by index with "
                ".loc[other.index], or by position with .to_numpy()"
            )


def _columns(objects: Any) -> tuple[list[NDArray[Any]], int]:
    """The features, each in its own type, and the number of objects."""
    if hasattr(objects, "columns") and hasattr(objects, "iloc"):
        return [np.asarray(values) for _, values in objects.items()], len(objects)
    if hasattr(objects, "__array__") and np.ndim(objects) == 2:
        return list(_array(objects, "objects").T), len(objects)
    _refuse_text(objects, "objects")
    rows = column(objects, "objects")
    if not len(rows) or not _is_row(rows[0]):
        return [native_array(rows)] if len(rows) else [], len(rows)
    if not all(map(_is_row, rows)) or len(set(map(len, rows))) > 1:
        raise InputError("the objects have different numbers of features; give each the same")
    rows = [column(row, "an object") for row in rows]
    return [native_array(values) for values in zip(*rows, strict=True)], len(rows)


def _refuse_text(values: Any, what: str) -> None:
    if isinstance(values, str | bytes):  # "123" would pass for the column 1, 2, 3
        raise InputError(f"{what} must be a list of numbers, not the text {quoted(values)}")


def _array(values: Any, what: str) -> NDArray[Any]:
    if hasattr(values, "recordmask") and values.mask.any():  # numpy would uncover them
        raise InputError(f"{what} has masked entries; drop them first")
    return np.asarray(values)


def _is_row(value: Any) -> bool:
    return type(value) in (list, tuple) or (np.iterable(value) and not isinstance(value, str | bytes))


def _test_object(at: Any, objects: Any) -> NDArray[Any]:
    if hasattr(at, "columns") and len(at) == 1:
        at = {name: np.asarray(values)[0] for name, values in at.items()}
    elif isinstance(at, list | np.ndarray) and _is_row(at) and len(at) == 1 and _is_row(at[0]):
        at = at[0]  # a table of one row, as scikit-learn takes it
    if hasattr(objects, "columns") and hasattr(at, "keys") and not hasattr(at, "columns"):
        if set(at.keys()) == set(objects.columns):
            return native_array([at[name] for name in objects.columns])
        if list(at.keys()) != list(range(len(at))):
            raise InputError(f"at= needs the same features as the objects, {quoted(list(objects.columns))}")
    return native_array(column(at, "at=") if _is_row(at) else [at[()] if isinstance(at, np.ndarray) else at])
