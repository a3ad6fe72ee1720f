"""The linear span of points, by fraction-free elimination."""

from collections.abc import Callable
from operator import mul

from exactcp.core.integers import primitive
from exactcp.polyhedra.systems import Vector


class Span:
    """Independent `points`, with the linear forms that describe their simplex.

    Each of `equations` is zero on all the points. `sides[i]` is positive on `points[i]` and zero on the others.
    """

    def __init__(self, size: int, off: Callable[[Vector], Vector | None]) -> None:
        """`off(form)` is a point of the set on which the form is not zero, or None if there is none."""
        self.points: list[Vector] = []
        self.sides: list[Vector] = []
        self.equations: list[Vector] = []
        forms: list[Vector] = [[int(i == j) for j in range(size)] for i in range(size)]
        while forms:
            form = forms.pop()
            if (point := off(form)) is None:
                self.equations.append(form)
                continue
            side = form if dot(form, point) > 0 else [-entry for entry in form]
            forms = [_vanishing(other, side, point) for other in forms]
            self.sides = [*(_vanishing(other, side, point) for other in self.sides), side]
            self.points.append(point)


def dot(left: Vector, right: Vector) -> int:
    """The scalar product."""
    total: int = sum(map(mul, left, right))
    return total


def _vanishing(form: Vector, side: Vector, point: Vector) -> Vector:
    """A positive multiple of `form`, plus the multiple of `side` that makes it zero at `point`."""
    if not (value := dot(form, point)):
        return form
    height = dot(side, point)
    return primitive(height * mine - value * theirs for mine, theirs in zip(form, side, strict=True))
