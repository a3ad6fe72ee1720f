"""A list of vertices that stays an integer array until its points are read."""

from collections.abc import Callable, Iterator, Sequence, Sized
from functools import cached_property
from typing import Any, overload

from exactcp.core.certificate import Certificate
from exactcp.core.integers import IntArray, frozen, normalised, over_common_denominator
from exactcp.core.labels import LabelSpace, Point
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import counted, listing, show
from exactcp.polyhedra.points import as_points, totals


class Vertices(Summarised, Sequence[Point]):
    """Distinct points in no particular order. It equals any collection of the same points.

    `numerators` has a row for each point. Dividing a row by its sum, which is its entry of `denominators`, gives the
    point.
    """

    def __init__(self, space: LabelSpace, numerators: IntArray, certify: Callable[[list[Point]], Certificate]) -> None:
        self.numerators = frozen(numerators)
        self._space, self._certify = space, certify

    @cached_property
    def denominators(self) -> IntArray:
        """The sum of each row of `numerators`."""
        return frozen(totals(self.numerators))

    @cached_property
    def certificate(self) -> Certificate:
        """The claim that these are all the vertices of the model's credal set."""
        return self._certify(list(self))

    def __len__(self) -> int:
        return len(self.numerators)

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> list[Point]: ...
    def __getitem__(self, index: int | slice) -> Point | list[Point]:
        rows = self.numerators[index]
        return list(as_points(rows)) if isinstance(index, slice) else normalised(rows.tolist())

    def __iter__(self) -> Iterator[Point]:
        return as_points(self.numerators)

    def __contains__(self, point: Any) -> bool:
        tops, bottom = over_common_denominator(self._space.vector(point, "a point"))
        rows, sums = self.numerators, self.denominators
        for position, top in enumerate(tops):
            same = rows[:, position].astype(object) * bottom == sums.astype(object) * top
            rows, sums = rows[same], sums[same]
        return len(rows) > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vertices | list | tuple | set | frozenset):
            return NotImplemented
        if len(self) != len(other) or not all(
            isinstance(point, Sized) and len(point) == len(self._space) for point in other
        ):
            return False
        return set(self) == {self._space.vector(point, "a point") for point in other}

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'vertex', 'vertices')}: {listing(map(show, self), len(self), most=8)}>"

    def summary(self, most: int | None = None) -> Summary:
        return Summary.first(most, "Vertices", list(map(show, self._space.labels)), self, len(self))
