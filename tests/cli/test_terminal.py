from fractions import Fraction

import pytest

import exactcp as ec
from exactcp.cli.terminal import print_summary
from exactcp.core.summary import Summary
from exactcp.core.text import show

LABELS = ["[/bold]", "[red]x", ":smile:", "$x_", "<b>", "a\\"]


def test_labels_are_only_names(capsys):
    contour = ec.Contour(dict.fromkeys([*LABELS, "\x1b[2J"], 1))
    print_summary(contour.summary())
    printed = capsys.readouterr().out
    assert [row.split()[0] for row in printed.splitlines()[3:-1]] == [*LABELS, r"'\x1b[2J'"]
    assert "<b>" not in contour._repr_html_()


@pytest.mark.parametrize("columns", ["1", "20", "80"])
def test_a_number_is_never_cut(capsys, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    numbers = (Fraction(1, 7**6000), *(Fraction(top, 10**9 + 7) for top in range(1, 30)))
    print_summary(Summary("", (), (("some words", *numbers),)))
    assert set(map(show, numbers)) <= set(capsys.readouterr().out.split())


def test_sentences_wrap_to_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    print_summary(Summary("Title", ("name", "sentence"), (("x", "word " * 50),), omitted=1200))
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 40
    assert printed.count("word") == 50
    assert "1,200 more rows" in printed
