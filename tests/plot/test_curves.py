from fractions import Fraction

import numpy as np
import pytest
import sympy

import exactcp as ec

LAW = {"A": "1/5", "B": "4/5"}
FREQUENCY = ec.ConformalPredictor(ec.scores.frequency, "AB")
RIDGE = ec.regression_transducer([1, 3, 2], objects=[1, 2, 3], at=4, score=ec.scores.ridge(penalty=1))


def legend_names(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_a_contour_with_its_cut(ax):
    assert ec.plot.contour(ec.Contour({"$x_": "1/4", "B": "1/2"}), "1/4", ax=ax) is ax
    ax.figure.draw_without_rendering()
    assert [(bar.get_height(), bar.get_facecolor()[3] > 0) for bar in ax.patches] == [(0.25, False), (0.5, True)]
    assert [text.get_text() for text in ax.get_xticklabels()] == ["$x_", "B"]
    assert legend_names(ax) == ["α = 1/4: {B}"]


def test_many_labels_are_one_falling_curve(ax):
    ec.plot.contour(ec.Contour({label: Fraction(label, 99) for label in range(100)}), [0, "1/2"], ax=ax)
    assert np.allclose(ax.patches[0].get_data().values, np.arange(99, -1, -1) / 99)
    assert legend_names(ax) == ["α = 1/2: 50 labels", "α = 0: 99 labels"]


def test_a_regression_contour_with_its_region(ax):
    assert ec.plot.regression(RIDGE, "1/4", ax=ax) is ax
    assert legend_names(ax) == ["α = 1/4", "region\n[-15/7, 29/3]"]
    [span] = ax.patches
    assert np.allclose([span.get_x(), span.get_x() + span.get_width()], [-15 / 7, 29 / 3])
    for (start, height), (stop, _) in ax.collections[0].get_segments():
        assert height == RIDGE((start + stop) / 2)


def test_an_unbounded_region_fills_the_limits(ax):
    ec.plot.regression(RIDGE, 0, limits=(0, 1), ax=ax)
    assert (ax.patches[0].get_x(), ax.patches[0].get_width()) == (0, 1)
    assert legend_names(ax)[1] == "region\n(−∞, ∞)"
    with pytest.raises(ec.InputError, match="rising order"):
        ec.plot.regression(RIDGE, limits=(1, 0), ax=ax)


@pytest.mark.parametrize(
    ("predictor", "law", "smoothed"),
    [
        (FREQUENCY, LAW, False),
        (FREQUENCY, LAW, True),
        (FREQUENCY, ec.Urn({"A": 2, "B": 4}), False),
        (lambda data: {"A": "1/7" if data[0] == "A" else 0, "B": Fraction(data.count("B"), 4)}, LAW, False),
    ],
)
def test_the_coverage_curve_is_the_coverage_at_each_level(ax, predictor, law, smoothed):
    assert ec.plot.coverage(predictor, law, 4, smoothed=smoothed, ax=ax) is ax
    for alpha in (Fraction(step, 23) for step in range(1, 23)):
        exact = ec.coverage(predictor, law, 4, alpha, smoothed=smoothed)
        assert np.interp(float(alpha), *ax.lines[0].get_data()) == pytest.approx(float(exact))


def test_a_symbolic_law_cannot_be_drawn(ax):
    p = sympy.Symbol("p")
    with pytest.raises(ec.InputError, match="rational probabilities"):
        ec.plot.coverage(FREQUENCY, {"A": p, "B": 1 - p}, 2, ax=ax)


@pytest.mark.parametrize(("name", "opening"), [("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG")])
def test_saving_gives_the_same_bytes_each_time(ax, tmp_path, name, opening):
    ec.plot.save(ec.plot.regression(RIDGE, ax=ax), tmp_path / name)
    first = (tmp_path / name).read_bytes()
    ec.plot.save(ax.figure, tmp_path / name)
    assert first.startswith(opening)
    assert (tmp_path / name).read_bytes() == first
