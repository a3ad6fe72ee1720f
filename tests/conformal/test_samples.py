from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.conformal.decimals import scaled


def objects_seen(objects, at, y="AB"):
    seen = set()
    ec.transducer(y, "AB", lambda others, z: seen.add(z) or 0, objects=objects, at=at)
    return seen


def expected(first, second, at):
    return {(first, "A"), (second, "B"), (at, "A"), (at, "B")}


def assert_read_as_printed(values):
    numerators, denominator = scaled(values, "a value")
    assert [F(top, denominator) for top in numerators.tolist()] == [F(str(value)) for value in values]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_any_float_is_read_as_it_prints(values):
    assert_read_as_printed(np.array(values * 40))


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.float16])
def test_arrays_of_floats_are_read_as_they_print(kind):
    rng = np.random.default_rng(0)
    normal, reach = rng.normal(size=2000), 3 if kind is np.float16 else 17
    edges = np.array([10.0**e for e in range(-7, reach)] + [2.0**e for e in range(-20, 3 * reach)]).astype(kind)
    neighbours = [np.nextafter(edges, kind(side)) for side in (0, np.inf)]
    for values in (normal, normal.round(2), normal * 10.0 ** rng.integers(-7, reach, 2000), np.arange(999) / 1024):
        assert_read_as_printed(values.astype(kind))
    assert_read_as_printed(np.concatenate([edges, *neighbours]))


@pytest.mark.parametrize(
    "convert",
    [
        list,
        np.array,
        pd.DataFrame,
        lambda rows: np.array(rows, np.float32),
        lambda rows: pd.DataFrame(rows, dtype="f4"),
    ],
)
def test_containers_give_the_same_objects(convert):
    seen = objects_seen(convert([[0.1, 2], [0.3, -1]]), convert([[0.7, 0]])[:1])
    assert seen == expected((F(1, 10), 2), (F(3, 10), -1), (F(7, 10), 0))


def test_mixed_columns_are_not_rounded():
    big = 2**62 + 1
    frame = pd.DataFrame({"a": [big, 1], "b": np.array([0.1, 0.2], np.float32), "c": np.array([2**64 - 1, 0], "u8")})
    first, second = (big, F(1, 10), 2**64 - 1), (1, F(1, 5), 0)
    assert objects_seen(frame, frame.iloc[[0]]) == expected(first, second, first)
    assert objects_seen([[big, 0.1], [0.5, big]], [big, 0.25]) == expected(
        (big, F(1, 10)), (F(1, 2), big), (big, F(1, 4))
    )


def test_pandas_rows_go_by_position_and_features_by_name():
    frame = pd.DataFrame({"u": [1, 3], "v": [2, 4], "y": ["A", "B"]}, index=[1, 0])
    for at in (pd.Series({"v": 6, "u": 5}), {"v": 6, "u": 5}, pd.DataFrame({"v": [6], "u": [5]})):
        assert objects_seen(frame[["u", "v"]], at, frame["y"]) == expected((1, 2), (3, 4), (5, 6))
    with pytest.raises(ec.InputError, match="different orders"):
        objects_seen(frame[["u", "v"]], [5, 6], frame["y"].sort_index())
    with pytest.raises(ec.InputError, match="same features"):
        objects_seen(frame[["u", "v"]], {"u": 1, "w": 2})


def test_a_series_is_a_column_unless_it_is_value_counts():
    labels = pd.Series([1, 1, 0, 1], index=[1, 0, 3, 2])
    pi = ec.transducer({0: 1, 1: 3})
    assert ec.transducer(labels, [0, 1]) == ec.transducer(labels.value_counts()) == pi
    assert ec.transducer(labels.astype("category"), np.arange(2)) == pi
    with pytest.raises(ec.LabelError, match="counts or labels"):
        ec.transducer(pd.Series([0, 1]).value_counts(), [0, 1])


@pytest.mark.parametrize("kind", [np.float32, np.float16, np.longdouble])
@pytest.mark.parametrize("container", [np.array, pd.Series])
def test_float_labels_of_any_width_are_read_as_they_print(kind, container):
    data = container(np.array(["0.1", "0.2", "0.2"], kind))
    assert ec.transducer(data, [0.1, 0.2, 0.3]) == ec.transducer({0.1: 1, 0.2: 2, 0.3: 0})
    assert len(list(ec.online(data, np.unique(data)))) == 3
    assert ec.Urn(np.array(data)) == {0.1: 1, 0.2: 2}
    assert ec.split_threshold([1, 2, 3], "1/2", categories=data, category=0.2) == 3


def test_one_string_is_not_a_column_of_numbers():
    for call in (
        lambda: ec.split_threshold("123", "1/2"),
        lambda: ec.regression_transducer(b"12", score=ec.scores.distance_to_mean),
        lambda: objects_seen("12", 3),
    ):
        with pytest.raises(ec.InputError, match="not the text"):
            call()


def test_dates_are_labels():
    days = pd.Series(pd.to_datetime(["2020-01-01", "2020-01-01", "2020-01-02"]))
    assert list(ec.transducer(days, days.unique()).values()) == [1, 1]


@pytest.mark.parametrize(
    ("objects", "at", "words"),
    [
        (np.array([1, np.nan]), 0, "NaN"),
        (np.full((2, 40), np.inf), [0] * 40, "finite"),
        (pd.Series([1, None], dtype="Int64"), 0, "NaN"),
        (np.ma.array([[1], [2]], mask=[[0], [1]]), 0, "masked"),
        ([1, 2, 3], 0, "3 objects and 2 labels"),
        ([[1, 2], [3]], 0, "different numbers"),
        ([[1, 2], [3, 4]], 0, "1 feature"),
        (["red", "blue"], 0, "must be a number"),
        (np.zeros((2, 2, 2)), 0, "shape"),
        (5, 0, "must be a list"),
    ],
)
def test_bad_objects(objects, at, words):
    with pytest.raises(ec.InputError, match=words):
        objects_seen(objects, at)
