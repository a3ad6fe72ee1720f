"""Credal sets in the .ine and .ext formats of cddlib and lrs. There is one coordinate for each label."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from typing import Any

from exactcp.core.limits import COORDINATES, require_within
from exactcp.core.text import show
from exactcp.credal import CredalSet, Vertices, credal_set

_NAME_LENGTH = 40  # both programs read a comment's words into buffers of a fixed size


def to_ine(model: Any) -> str:
    """The model's own inequalities, as an H-representation. A row (b, a) says that b + a·p ≥ 0.

    The first row is the equation that p sums to 1, and the next say that no probability is negative.

    >>> from exactcp import Contour
    >>> print(to_ine(Contour({"A": "1/4", "B": 1})), end="")
    exactcp
    * p1:"A"
    * p2:"B"
    H-representation
    linearity 1 1
    begin
    5 3 rational
    -1 1 1
    0 1 0
    0 0 1
    1/4 -1 0
    1 -1 -1
    end
    """
    members = credal_set(model)
    system, size = members.statement.stated.system, len(members.space)
    count = 1 + size + system.count
    require_within(count * size, COORDINATES, "entries in an .ine file", "save the model as .json")
    signs = (" ".join(["0"] * (position + 1) + ["1"] + ["0"] * (size - position - 1)) for position in range(size))
    bounds = (
        " ".join(map(show, [Fraction(-bound, system.scale), *row]))
        for row, bound in map(system.row, range(system.count))
    )
    return _file(members, ["H-representation", "linearity 1 1"], count, chain(["-1" + " 1" * size], signs, bounds))


def to_ext(model: Any) -> str:
    """The vertices of the model's credal set, as a V-representation. A row (1, p) is the vertex p."""
    members = credal_set(model)
    rows = vertex_texts(members.vertices())
    return _file(members, ["V-representation"], len(rows), (" ".join(["1", *row]) for row in rows))


def vertex_texts(vertices: Vertices) -> list[list[str]]:
    """Each coordinate as a reduced fraction. Vertices share few values, so each is reduced and written once."""
    text = cache(lambda top, bottom: show(Fraction(top, bottom)))
    pairs = zip(vertices.numerators, vertices.denominators.tolist(), strict=True)
    return [list(map(text, row.tolist(), repeat(bottom))) for row, bottom in pairs]


def _file(members: CredalSet, opening: Sequence[str], count: int, rows: Iterable[str]) -> str:
    # cddlib looks for its keywords even in comments, so each label is kept inside one word.
    names = (json.dumps(show(label)[:_NAME_LENGTH]).replace(" ", r"\u0020") for label in members.labels)
    comments = (f"* p{position}:{name}" for position, name in enumerate(names, 1))
    shape = f"{count} {len(members.space) + 1} rational"
    return "\n".join(chain(["exactcp"], comments, opening, ["begin", shape], rows, ["end\n"]))
