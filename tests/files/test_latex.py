import shutil
import subprocess
from fractions import Fraction

import pytest

import exactcp as ec
from exactcp.files.latex import to_latex

ODD_LABELS = [
    "$x_",
    "[/bold]",
    "<b>",
    r"\input{x}",
    "50% & #1",
    "*a--b",
    "~^|",
    "!`",
    "é ß α",
    "中",
    "\x1b[2J",
    "x" * 99,
]


def test_signs_are_escaped():
    latex = to_latex(ec.Contour(dict.fromkeys(["[1]", r"\end", "é", "a%"], 1)))
    assert all(f"\n{cell} & $1$ \\\\\n" in latex for cell in ["{[}1{]}", r"\textbackslash{}end", r"\'{e}", r"a\%"])


def test_rows_left_out_are_counted():
    assert "97 more rows" in to_latex(ec.Contour(dict.fromkeys(range(100), 1)), most=3)


def test_the_path_of_ihdrs_is_a_table():
    latex = to_latex(ec.ihdr_path(ec.convex_hull("AB", [["1/2", "1/2"]])))
    assert r"$1/2$ & \{A\}, \{B\} \\" in latex


def test_other_things_are_refused():
    with pytest.raises(ec.InputError, match="needed for LaTeX"):
        to_latex({"A": 1})


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_long_numbers_and_sentences_stay_on_the_page(tmp_path):
    contours = [ec.transducer({"a": 10**digits, "b": 3 * 10**digits, "c": 7}) for digits in (3, 12, 40)]
    tables = [*contours, *map(ec.credal_set, contours), ec.check_cpr_is_ihdr(contours[0]), ec.classify(contours[2])]
    body = "".join(f"\n\\noindent\n{to_latex(table)}" for table in tables)
    (tmp_path / "paper.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8")
    log = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert b"Overfull \\hbox" not in log.stdout


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and pdftotext")
def test_tables_compile_and_labels_print_as_text(tmp_path):
    low = ec.LowerProbability(ODD_LABELS[:3], [0, 0, 0, 1, 0, 1, 1, 2], denominator=2)
    long = ec.Contour({"long": Fraction(1, 7**5500)})
    tables = [ec.Contour(dict.fromkeys(ODD_LABELS, "21/101")), low, low.mobius(), ec.check_monotone(low), long]
    body = "\n\\noindent".join(map(to_latex, tables))
    (tmp_path / "paper.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.run(["pdftotext", "paper.pdf", "-"], cwd=tmp_path, check=True, capture_output=True).stdout
    for printed in ("$x", "[/bold]", "<b>", r"\input{x}", "50%&#1", "*a--b", "[U+4E2D]", "21/101", "is not"):
        assert printed.replace(" ", "").encode() in text.replace(b" ", b"")
