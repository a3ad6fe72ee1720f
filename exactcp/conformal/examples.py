"""The examples of a bag as numbers, for the built-in scores."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

from exactcp.conformal.bags import Bag, Example
from exactcp.core.errors import InputError, ScoreError
from exactcp.core.labels import Label
from exactcp.core.numbers import measured
from exactcp.core.text import quoted


def object_and_response(example: Example) -> tuple[Any, int | Fraction]:
    """The object of an example, or None for a bare label, and its label as a number."""
    x, y = example if isinstance(example, tuple) and len(example) == 2 else (None, example)
    return x, response(y)


def response(label: Label) -> int | Fraction:
    """A label as a number."""
    return label if type(label) is int else measured(label, "a label under a residual score")


def bag_objects(bag: Bag) -> tuple[list[list[int]], int, list[Label]]:
    """The objects of examples (x, y) as integer rows, their denominator, and the labels. A lone x is one feature."""
    rows = []
    for example in bag:
        if not isinstance(example, tuple) or len(example) != 2:
            raise ScoreError(f"this score needs examples (x, y), not {quoted(example)}; pass objects= and at=")
        features = example[0] if isinstance(example[0], tuple) else example[:1]
        rows.append([value if type(value) is int else measured(value, "a feature") for value in features])
    if len(set(map(len, rows))) > 1:
        raise InputError("the objects have different numbers of features; give each the same")
    scale = lcm(*{value.denominator for row in rows for value in row})
    points = [[value.numerator * (scale // value.denominator) for value in row] for row in rows]
    return points, scale, [label for _, label in bag]


def squared_distances(points: list[list[int]]) -> Iterator[list[int]]:
    """From each point to every point."""
    norms = [sum(map(mul, point, point)) for point in points]
    for point, norm in zip(points, norms, strict=True):
        yield [norm + own - 2 * sum(map(mul, point, other)) for other, own in zip(points, norms, strict=True)]
