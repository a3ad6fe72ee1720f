"""The exported files go through the real lrs and cddlib, whose answers must be ours."""

import shutil
import subprocess
from fractions import Fraction

import pytest

import exactcp as ec

TINY = Fraction(1, 10**40)
MODELS = {
    "poster": ec.transducer({"A": 20, "B": 30, "C": 50}),
    "long numbers": ec.Contour({"a": TINY, "b": 2 * TINY, "c": 1}),
    "keywords as labels": ec.Contour(
        {"x begin": "1/2", "linearity 1 2": 1, "\nend é": 0, "V-representation" * 999: "1/3"}
    ),
    "table": ec.LowerProbability("abc", [0, 0, 0, 1, 0, 1, 1, 2], denominator=2),
    "upper": ec.UpperProbability("ab", [0, "1/2", "2/3", 1]),
    "assessment": ec.Assessment(
        "abc", [ec.Bound({"a"}, "3/4", given={"a", "b"}), ec.Bound([1, "-1/2", 0], upper="1/7")]
    ),
    "flat hull": ec.convex_hull("abc", [[0, "1/5", "4/5"], ["3/5", "2/5", 0]]),
    "empty": ec.LowerProbability("ab", [0, "2/3", "2/3", 1]),
}
PROGRAMS = [
    pytest.param(name, marks=pytest.mark.skipif(not shutil.which(name), reason=f"needs {name}"))
    for name in ("lrs", "scdd_gmp")
]


def converted(program, model, path):
    """The rows of the other representation, and the positions of those that are equations."""
    ec.save(model, path)
    answer = path.with_suffix(".ext" if path.suffix == ".ine" else ".ine")
    subprocess.run([program, path.name, *[answer.name] * (program == "lrs")], cwd=path.parent, capture_output=True)
    text = answer.read_text()
    if "No feasible solution" in text:
        return [], []
    before, _, after = text.rpartition("\nbegin")  # lrs starts again when its numbers overflow
    rows = [list(map(Fraction, line.split())) for line in after.partition("end")[0].strip().splitlines()[1:]]
    lines = [line.split() for line in before.splitlines() if line.startswith("linearity")]
    return rows, [int(word) - 1 for line in lines[-1:] for word in line[2:]]


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("name", MODELS)
def test_their_vertices_of_our_inequalities(tmp_path, program, name):
    rows, _ = converted(program, MODELS[name], tmp_path / "set.ine")
    assert {tuple(row) for row in rows} == {(1, *vertex) for vertex in ec.credal_set(MODELS[name]).vertices()}


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("name", [name for name in MODELS if name != "empty"])
def test_their_inequalities_of_our_vertices(tmp_path, program, name):
    rows, equations = converted(program, MODELS[name], tmp_path / "set.ext")
    bounds = [ec.Bound(row[1:], -row[0], -row[0] if at in equations else None) for at, row in enumerate(rows)]
    assert ec.credal_set(ec.Assessment(MODELS[name].labels, bounds)) == ec.credal_set(MODELS[name])


def test_the_text_of_a_vertex_file():
    lines = ec.to_ext(ec.Contour({"A": "1/4", "B": 1})).splitlines()
    assert lines[3:6] == ["V-representation", "begin", "2 3 rational"]
    assert sorted(lines[6:]) == ["1 0 1", "1 1/4 3/4", "end"]
    assert ec.to_ext(MODELS["empty"]).endswith("begin\n0 3 rational\nend\n")
