"""The convex hull of mass functions, as a model."""

from collections.abc import Iterable
from typing import Any

from exactcp.core.errors import ModelError
from exactcp.core.labels import Label, LabelSpace, Point, is_mapping
from exactcp.core.model import Model
from exactcp.core.summary import Summary
from exactcp.core.text import literal, quoted, show, source


class Hull(Model):
    """The points that `convex_hull` was given, extreme or not."""

    points: tuple[Point, ...]

    def __init__(self, labels: Iterable[Label] | LabelSpace, points: Iterable[Any]) -> None:
        listed = list(points) if isinstance(points, Iterable) else []
        if not listed:
            raise ModelError(f"a convex hull needs a list of one or more points, not {quoted(points)}")
        space = LabelSpace.of(labels, by_position=not all(map(is_mapping, listed)))
        vars(self).update(space=space, points=tuple(map(space.point, listed)))

    def __repr__(self) -> str:
        points = ", ".join(f"[{', '.join(map(literal, point))}]" for point in self.points)
        return f"convex_hull({source(list(self.labels))}, [{points}])"

    def record(self) -> dict[str, Any]:
        return {"kind": "hull", "points": list(map(list, self.points))}

    def summary(self, most: int | None = None) -> Summary:
        return Summary.first(most, "Convex hull of", list(map(show, self.labels)), self.points, len(self.points))
