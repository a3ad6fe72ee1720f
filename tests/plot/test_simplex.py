from fractions import Fraction
from itertools import combinations

import matplotlib.style
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import exactcp as ec

COUNTS = {"A": 20, "B": 30, "C": 50}
POSTER = ec.transducer(COUNTS)


def legend_names(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def corners_of(patch):
    return {tuple(corner) for corner in patch.get_xy().round(9)}


def test_the_posters_figure(ax):
    assert ec.plot.credal_set(POSTER, empirical=COUNTS, centres=True, ax=ax) is ax
    notes = {text.get_text(): text.xy for text in ax.texts if text.get_text()}
    assert notes.keys() == {"A", "B", "C", "(0, 0, 1)", "(0, 51, 50)/101", "(21, 0, 80)/101", "(21, 30, 50)/101"}
    assert np.allclose(notes["(21, 30, 50)/101"], np.array([21, 30, 50]) @ [notes[label] for label in "ABC"] / 101)
    assert corners_of(ax.patches[0]) == {tuple(np.round(xy, 9)) for text, xy in notes.items() if "(" in text}
    assert legend_names(ax)[1:] == [
        "empirical pmf\n(2, 3, 5)/10",
        "centre of mass\n(259, 559, 1909)/2727",
        "vertex average\n(42, 81, 281)/404",
        "Shapley value\n(7, 22, 72)/101",
    ]


@pytest.mark.parametrize(
    "counts",
    [(1, 2), (1, 99), (20, 30, 50), (1, 3, 96), (96, 3, 1), (5, 5, 5), (10, 20, 30, 40), (90, 5, 3, 1), (1, 10**40, 3)],
)
def test_no_text_overlaps(ax, counts):
    counts = dict(zip(["setosa", "versicolor", "$x_", "y" * 60], counts, strict=False))
    ec.plot.credal_set(ec.transducer(counts), empirical=counts, centres=True, ax=ax)
    ax.figure.draw_without_rendering()
    boxes = [Text.get_window_extent(text) for text in [*ax.texts, *ax.get_legend().get_texts()] if text.get_text()]
    assert len(boxes) > len(counts) + 5
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_a_slide_style_sets_the_colour_of_the_frame_and_the_size_of_all_text():
    with matplotlib.style.context(["dark_background", {"font.size": 20}]):
        triangle, bars = Figure((18, 9)).subplots(1, 2)
        ec.plot.credal_set(POSTER, empirical=COUNTS, centres=True, ax=triangle)
        ec.plot.contour(POSTER, "1/4", ax=bars)
        triangle.figure.draw_without_rendering()
    texts = [text for ax in (triangle, bars) for text in [*ax.texts, *ax.get_legend().get_texts()] if text.get_text()]
    assert min(text.get_fontsize() for text in texts) == 18
    assert not any(a.overlaps(b) for a, b in combinations(map(Text.get_window_extent, texts), 2))
    assert {line.get_color() for line in [*triangle.lines[:3], triangle.lines[-1], *bars.lines]} == {"white"}
    assert {text.get_bbox_patch().get_facecolor() for text in bars.texts} == {(0, 0, 0, 1)}


def test_a_title_stands_clear_of_the_top_corner_on_small_axes():
    ax = ec.plot.credal_set(POSTER, vertex_labels=False, ax=Figure((2, 2)).subplots())
    title = ax.set_title("A title")
    ax.figure.draw_without_rendering()
    assert not any(title.get_window_extent().overlaps(text.get_window_extent()) for text in ax.texts)


def test_overlaid_sets_follow_the_first_ones_label_order(ax):
    shuffled = ec.Contour({label: POSTER[label] for label in "BCA"})
    empty = ec.Assessment("ABC", [ec.Bound({"A"}, 1), ec.Bound({"B"}, 1)])
    ec.plot.credal_set({"_one": POSTER, "$two_": shuffled, "none": empty}, ax=ax)
    ax.figure.draw_without_rendering()
    assert corners_of(ax.patches[0]) == corners_of(ax.patches[1])
    assert ax.patches[0].get_hatch() != ax.patches[1].get_hatch()
    assert legend_names(ax) == ["_one", "$two_", "none (empty)"]


@pytest.mark.parametrize("labels", ["ABCD", "BDCA"])
def test_only_the_rear_edge_of_a_tetrahedron_is_thin(ax, labels):
    ec.plot.credal_set([ec.convex_hull("ABCD", [[1, 0, 0, 0]]), ec.Contour(dict.fromkeys(labels, 1))], ax=ax)
    [thin] = [line for line in ax.lines if line.get_linewidth() == 0.5]
    corners = {text.get_text(): text.xy for text in ax.texts}
    assert {tuple(end) for end in thin.get_xydata()} == {corners["A"], corners["C"]}


def test_a_point_too_long_to_print_is_marked_as_rounded(ax):
    ec.plot.credal_set(ec.Contour({"a": Fraction(10**50, 3 * 10**50 + 1), "b": 1}), ax=ax)
    assert "≈(0.333, 0.667)" in [text.get_text() for text in ax.texts]


def test_new_axes_hold_their_legend():
    matplotlib.use("agg")
    ax = ec.plot.credal_set(POSTER, centres=True)
    assert ax.figure.bbox.fully_contains(*ax.get_legend().get_window_extent().max)
    matplotlib.pyplot.close(ax.figure)


def test_refusals(ax):
    for models, options, message in [
        (ec.Contour(dict.fromkeys("ABCDE", 1)), {}, "2 to 4 labels"),
        ([POSTER, ec.Contour({"A": 1, "B": 1})], {}, "same labels"),
        ([], {}, "1 to 6 series"),
        (POSTER, {"points": {"p": [1, 1, 1]}}, "sum to 1"),
        (POSTER, {"empirical": [0, 0, 0]}, "observed counts"),
        (POSTER, {"ax": Figure().add_subplot(projection="3d")}, "two-dimensional"),
    ]:
        with pytest.raises(ec.InputError, match=message):
            ec.plot.credal_set(models, **{"ax": ax, **options})
