"""Credal sets on the segment, in the triangle and in the tetrahedron."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from exactcp import credal
from exactcp.core.errors import InputError
from exactcp.core.integers import over_common_denominator
from exactcp.core.labels import LabelSpace, Point, require_mapping
from exactcp.core.model import Model
from exactcp.core.text import counted, show
from exactcp.plot.placement import Floats, annotate
from exactcp.plot.style import FAINT, PLAIN, Style, axes_or_new, ink, legend, name_text, scaled, styled

_SIZES = {2: (4.6, 1.2), 3: (4.6, 4.1), 4: (4.6, 4.5)}

# Where each label's point mass is drawn. The tetrahedron is seen from the front, with its second corner nearest.
_CORNERS = {
    2: np.array([[0, 0], [1, 0]]),
    3: np.array([[0, 0], [1, 0], [0.5, 0.866]]),
    4: np.array([[0, 0.2], [0.68, 0], [1, 0.32], [0.53, 0.98]]),
}
_TOWARDS_VIEWER = (-904, 1791, -1591, 704)  # the direction in the tetrahedron that moves nothing on the page
_NAMED_VERTICES = 12
_POINT_LENGTH = 34
_ROW = 0.1  # between the sets on a segment
_MARKERS = {"empirical pmf": "*", "centre of mass": "+", "vertex average": "x", "Shapley value": "^"}
_OTHER_MARKERS = "sDvph"


def credal_set(
    models: Any,
    *,
    empirical: Any = None,
    centres: bool = False,
    points: Mapping[str, Any] | None = None,
    vertex_labels: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw credal sets on 2, 3 or 4 labels in their simplex, and return the axes.

    `models` is a credal set or any model that has one, a list of them, or a mapping from name to model. `empirical`
    holds the observed counts, and `points` maps names to probability vectors. `centres` marks the centre of mass, the
    vertex average and the Shapley value of the first set. The vertices of a lone set are labelled with their exact
    values if there are at most 12; `vertex_labels` turns that on or off for all sets.
    """
    sets = styled({name: credal.credal_set(model) for name, model in _named(models).items()})
    space = sets[0][1].space
    if len(space) not in _CORNERS:
        raise InputError(f"a simplex is drawn for 2 to 4 labels, not {counted(len(space), 'label')}; plot the contour")
    orders = [space.positions_in(members.space) for _, members, _ in sets]
    marked = _marked_points(sets[0][1], empirical, centres, points)
    ax, corners = axes_or_new(ax, _SIZES[len(space)]), _CORNERS[len(space)]
    lines = _draw_simplex(ax, space)
    entries: list[tuple[Artist, str]] = []
    notes: list[tuple[Floats, str]] = []
    marks: list[Floats] = []
    for row, ((name, members, style), order) in enumerate(zip(sets, orders, strict=True)):
        own_corners = corners[np.argsort(order)] + [0, _ROW * row * (len(space) == 2)]
        vertices = [] if members.is_empty else sorted(members.vertices())
        if vertices:
            lines += _draw_set(ax, members, vertices, own_corners, style, order)
        marks += list(places := _projected(vertices, own_corners))
        if vertex_labels or (vertex_labels is None and len(sets) == 1 and len(vertices) <= _NAMED_VERTICES):
            notes += zip(places, (_point_text([vertex[at] for at in order]) for vertex in vertices), strict=True)
        key = Patch(**_fill(style)) if len(space) > 2 else Line2D([], [], color=style.colour, linestyle=style.line)
        entries.append((key, name_text(name) + " (empty)" * (not vertices)))
    for (name, point), marker in zip(marked.items(), cycle(_OTHER_MARKERS)):
        [place] = _projected([point], corners)
        entries.append((_draw_mark(ax, place, _MARKERS.get(name, marker)), f"{name_text(name)}\n{_point_text(point)}"))
        marks.append(place)
    top = _ROW * (len(sets) + 1) if len(space) == 2 else corners[:, 1].max() + _headroom(ax)
    ax.set(xlim=(-0.1, 1.1), ylim=(-0.1, top), aspect=1)
    ax.set_axis_off()
    legend(ax, entries, left=1.1 if len(space) == 2 else 0.86)
    annotate(ax, list({(*place, text): (place, text) for place, text in notes}.values()), lines, marks)
    return ax


def _named(models: Any) -> Mapping[Any, Any]:
    if isinstance(models, list | tuple):
        return {f"credal set {count}": model for count, model in enumerate(models, 1)}
    return models if isinstance(models, Mapping) and not isinstance(models, Model) else {"credal set": models}


def _headroom(ax: Axes) -> float:
    """The space that the top corner's name takes, in sides of the simplex, so that a title stands clear of it."""
    side = min(ax.get_window_extent().size) * 72 / ax.figure.dpi / 1.2
    return max(0.1, scaled(24) / float(side))


def _marked_points(
    members: credal.CredalSet, empirical: Any, centres: bool, points: Mapping[str, Any] | None
) -> dict[str, Point]:
    space, marked = members.space, {}
    if empirical is not None:
        if isinstance(empirical, Mapping):
            empirical = dict.fromkeys(space.labels, 0) | dict(empirical)
        counts = space.vector(empirical, "empirical")
        if min(counts) < 0 or not (total := sum(counts)):
            raise InputError("empirical holds the observed counts, so none is negative and one is positive")
        marked["empirical pmf"] = tuple(count / total for count in counts)
    if centres:
        marked["centre of mass"] = members.centre_of_mass()
        marked["vertex average"] = members.vertex_average()
        marked["Shapley value"] = members.lower_probability().shapley()
    for name, values in require_mapping(points or {}, "points is a mapping from name to probability vector").items():
        marked[name] = space.point(values)
    return marked


def _draw_simplex(ax: Axes, space: LabelSpace) -> list[Floats]:
    """Draw the frame and name its corners. Returns its lines."""
    corners = _CORNERS[len(space)]
    lines = [corners[list(ends)] for ends in combinations(range(len(space)), 2)]
    for position, line in enumerate(lines):
        behind = len(space) == 4 and position == 1
        ax.plot(*line.T, color=FAINT if behind else ink(), linewidth=0.9, linestyle="dashed" if behind else "solid")
    for position, (label, corner) in enumerate(zip(space.labels, corners, strict=True)):
        outward = corner - corners.mean(axis=0)
        on_top, sideways = len(space) > 2 and position == len(space) - 1, abs(outward[0]) > 0.3
        side = ("left" if outward[0] > 0 else "right") if sideways else "center"
        right, up = (7 * np.sign(outward[0]), -6) if sideways else (0, 13 if on_top else -13)
        text = {"ha": side, "va": "center", "fontsize": scaled(12), "fontweight": "bold", **PLAIN}
        ax.annotate(name_text(label), tuple(corner), (scaled(right), scaled(up)), textcoords="offset points", **text)
    return lines


def _draw_set(
    ax: Axes, members: credal.CredalSet, vertices: list[Point], corners: Floats, style: Style, order: list[int]
) -> list[Floats]:
    """Fill the outline and draw the edges and vertices. Returns the edges."""
    places = _projected(vertices, corners)
    ax.add_patch(Polygon(_outline(places), **{**_fill(style), "linewidth": 0, "linestyle": "solid"}))
    lines = []
    for ends in members.edges():
        lines.append(_projected(ends, corners))
        behind = len(order) == 4 and _is_behind(members, ends, order)
        width = 3.0 if len(order) == 2 else 0.5 if behind else 1.5
        ax.plot(*lines[-1].T, color=style.colour, linestyle=style.line, linewidth=width, zorder=3)
    ax.plot(*places.T, "o", color=style.colour, markersize=4.5 if len(order) > 2 else 7, zorder=4)
    return lines


def _is_behind(members: credal.CredalSet, ends: Sequence[Point], order: list[int]) -> bool:
    """An edge is hidden when a tiny step from its middle towards the viewer stays in the set."""
    step = [Fraction(_TOWARDS_VIEWER[order.index(position)], 10**30) for position in range(len(order))]
    return tuple((start + end) / 2 + move for start, end, move in zip(*ends, step, strict=True)) in members


def _draw_mark(ax: Axes, place: Floats, marker: str) -> Line2D:
    """Marks are hollow, because centres lie close together and the empirical pmf lies close to a vertex."""
    size = scaled({"*": 13, "+": 7}.get(marker, 5))
    return ax.plot(*place, marker, color=ink(), markersize=size, fillstyle="none", markeredgewidth=0.9, zorder=5)[0]


def _fill(style: Style) -> dict[str, Any]:
    shade = to_rgba(style.colour, 0.08 if style.hatch else 0.2)
    return {"facecolor": shade, "edgecolor": style.colour, "linestyle": style.line, "hatch": style.hatch}


def _projected(points: Sequence[Point], corners: Floats) -> Floats:
    return np.asarray(np.array(points, dtype=float).reshape(-1, len(corners)) @ corners)


def _outline(places: Floats) -> Floats:
    """The convex hull of points on the page, by Andrew's monotone chain."""
    ordered, outline = sorted(map(tuple, places)), []
    for sweep in (ordered, ordered[::-1]):
        chain: list[complex] = []
        for point in (complex(*place) for place in sweep):
            while len(chain) > 1 and ((chain[-1] - chain[-2]).conjugate() * (point - chain[-2])).imag <= 0:
                chain.pop()
            chain.append(point)
        outline += chain
    return np.array([(point.real, point.imag) for point in outline])


def _point_text(point: Sequence[Fraction]) -> str:
    """A point over its common denominator, or rounded if that is too long to print."""
    numerators, denominator = over_common_denominator(point)
    text = show(tuple(numerators)) + (f"/{show(denominator)}" if denominator > 1 else "")
    return text if len(text) <= _POINT_LENGTH else f"≈({', '.join(f'{float(value):.3g}' for value in point)})"
