import numpy as np
import pandas as pd
import pytest

import exactcp as ec
from exactcp.core.labels import LabelSpace

SPACE = LabelSpace(["b", "a", (1, 2)])


def test_labels_keep_their_order_and_lose_numpy_types():
    assert [type(label) for label in LabelSpace(np.array([3, 1])).labels] == [int, int]
    assert LabelSpace(np.float32([0.5, 0.1])).labels == (0.5, 0.1)
    assert LabelSpace([0.5, 0.1]).position(np.float32(0.1)) == 1
    assert LabelSpace(iter("ba")).labels == ("b", "a")
    assert SPACE.mask({"a", (1, 2)}) == 0b110
    assert SPACE.event(0b101) == {"b", (1, 2)}
    assert SPACE.show({(1, 2), "a", "b"}) == "{b, a, (1, 2)}"


@pytest.mark.parametrize("labels", [[], "aa", [1, True], [float("nan")], [pd.NA], [pd.NaT], [[1]], 3], ids=repr)
def test_bad_label_spaces(labels):
    with pytest.raises(ec.LabelError):
        LabelSpace(labels)


def test_a_gamble_is_a_list_an_array_a_mapping_or_an_event():
    keyed = {"a": 1, (1, 2): 0, "b": 0}
    for gamble in ([0, 1, 0], np.array([False, True, False]), keyed, pd.Series(keyed), {"a"}):
        assert SPACE.gamble(gamble) == (0, 1, 0)


@pytest.mark.parametrize(
    ("gamble", "cause"),
    [((0, 1, 0), "ambiguous"), ("a", "ambiguous"), ([1], "3 labels"), ({"a": 1}, "'b'"), ({"z"}, "'z'"), (1, "list")],
)
def test_bad_gambles(gamble, cause):
    with pytest.raises(ec.LabelError, match=cause):
        SPACE.gamble(gamble)


@pytest.mark.parametrize("event", ["a", ("a",), ["a"]])
def test_an_event_is_a_set(event):
    with pytest.raises(ec.LabelError, match="set of labels"):
        SPACE.mask(event)


@pytest.mark.parametrize(
    "build",
    [
        lambda labels: ec.LowerProbability(labels, [0, 0, "1/2", 1]),
        lambda labels: ec.convex_hull(labels, [{"a": 1, "b": 0}, [0, 1]]),
        lambda labels: ec.Assessment(labels, [ec.Bound([1, 0], lower=0)]),
        lambda labels: ec.probability_intervals(labels, {"a": 0, "b": 0}, ["1/2", 1]),
        lambda labels: ec.p_box(labels, {"a": 1, "b": 1}, {"a": 1, "b": 1}),
    ],
)
def test_values_by_position_need_labels_with_an_order(build):
    assert build({"b": 0, "a": 0}.keys()).labels == ("b", "a")
    with pytest.raises(ec.LabelError, match="no order"):
        build({"a", "b"})


def test_values_by_label_need_no_order():
    labels, law = {"a", "b"}, {"a": 1, "b": 0}
    intervals = ec.probability_intervals(labels, law, law)
    table = ec.LowerProbability(labels, {("a",): 1, ("b",): 0})
    assert ec.convex_hull(labels, [law]) == ec.credal_set(intervals) == ec.credal_set(table)


@pytest.mark.parametrize("count", [10**9, 10**30])
def test_a_range_too_long_to_list_is_refused_without_listing_it(count):
    with pytest.raises(ec.LimitError, match="labels"):
        ec.LowerProbability(range(count), [0, 1])
