import json
from datetime import date, datetime
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec

CONTOUR = ec.Contour({"A": "1/4", 2: "1/2", ("x", Fraction(1, 3)): 1})
BOUNDS = [ec.Bound({"a"}, "3/4", given={"a", "b"}), ec.Bound([1, "-1/2", 0], upper=0), ec.Bound(set(), 0, 0)]
MODELS = {
    "contour": CONTOUR,
    "plausibility": ec.plausibility(CONTOUR),
    "necessity": ec.plausibility(CONTOUR).conjugate(),
    "lower": ec.LowerProbability("ab", [0, "2/3", "2/3", 1]),
    "upper": ec.UpperProbability("ab", [0, "1/2", "2/3", 1]),
    "assessment": ec.Assessment("abc", BOUNDS),
    "credal-set": ec.credal_set(CONTOUR),
    "hull": ec.convex_hull("ab", [["1/2", "1/2"], [0, 1]]),
}


@pytest.mark.parametrize("name", MODELS)
def test_models_load_back_equal_and_version_1_files_stay_readable(tmp_path, name):
    model = MODELS[name]
    ec.save(model, tmp_path / "model.json")
    for path in (tmp_path / "model.json", Path(__file__).parent / "version1" / f"{name}.json"):
        for loaded in (ec.load(path), ec.read_model(path)):
            assert (type(loaded), loaded.labels, loaded.record()) == (type(model), model.labels, model.record())
            assert loaded == model


def test_labels_keep_their_types(tmp_path):
    labels = ["1", 1, False, None, 2.5, float("inf"), Fraction(1, 3), Decimal("0.10"), b"\xff", 2**70, "\ud800 é"]
    labels += [(1, ("1", None)), frozenset({1, "a"}), date(2024, 2, 29), datetime(2024, 2, 29, 12), ()]
    ec.save(ec.Contour(dict.fromkeys(labels, 1)), tmp_path / "model.json")
    loaded = ec.load(tmp_path / "model.json").labels
    assert [(type(label), label) for label in loaded] == [(type(label), label) for label in labels]


@given(st.lists(st.text(max_size=5) | st.integers(), min_size=1, max_size=4, unique=True), st.fractions(0, 1))
def test_any_contour_loads_back(tmp_path_factory, labels, value):
    path, contour = tmp_path_factory.getbasetemp() / "contour.json", ec.Contour(dict.fromkeys(labels, value))
    ec.save(contour, path)
    assert list(ec.load(path).items()) == list(contour.items())


def test_numbers_of_any_length(tmp_path):
    contour = ec.Contour({7**9000: Fraction(2**30000, 3**30000), "B": 1})
    ec.save(contour, tmp_path / "long.json")
    assert ec.load(tmp_path / "long.json") == contour


def test_a_failed_save_leaves_the_old_file(written):
    path = written("old", "model.json")
    with pytest.raises(ec.LabelError, match="cannot be saved"):
        ec.save(ec.Contour({IntEnum("Colour", "RED").RED: 1}), path)
    with pytest.raises(ec.ModelError, match="can be saved"):
        ec.save({"A": 1}, path)
    with pytest.raises(ec.FileError, match="cannot tell the format"):
        ec.save(CONTOUR, path.with_suffix(".csv"))
    with pytest.raises(ec.FileError, match="file name second"):
        ec.save(path, CONTOUR)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version is '2'"),
        ({"format": "exactcp-certificate"}, "this is a certificate"),
        ({"format": None}, "did not write this"),
        ({"kind": "other"}, "kind 'other' is not known"),
        ({"labels": ["a", "a", "b"]}, "repeated"),
        ({"labels": ["a", {"float": "nan"}, "b"]}, "missing value"),
        ({"labels": ["a", {"tuple": [{"decimal": "sNaN"}]}, "b"]}, "hashable"),
        ({"labels": ["a", ["b"], "c"]}, "not in a form"),
        ({"bounds": [{"event": [-1], "lower": "0"}]}, "positions from 0 to 2"),
        ({"extra": 1}, "the key 'extra'"),
    ],
)
def test_damaged_files_are_refused(written, change, message):
    document = json.loads((Path(__file__).parent / "version1" / "assessment.json").read_text()) | change
    with pytest.raises(ec.FileError, match=message):
        ec.load(written(json.dumps(document)))
