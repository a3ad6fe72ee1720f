import os
import pickle
from fractions import Fraction as F

import pytest
import sympy

import exactcp as ec
from exactcp.core import progress
from exactcp.core.atomic import write_atomically
from exactcp.core.text import source


def test_a_verdict_is_a_truth_value_and_a_sentence():
    verdict = ec.check_monotone(ec.LowerProbability("abc", [0, 0, 0, 1, 0, 1, 1, 2], 2))
    copy = pickle.loads(pickle.dumps(verdict))
    assert not verdict
    assert "1 < 3/2" in str(verdict)
    assert (bool(copy), str(copy), copy.witness, copy.certificate) == (
        False,
        str(verdict),
        verdict.witness,
        verdict.certificate,
    )
    with pytest.raises(AttributeError):
        verdict.holds = True


def test_labels_stay_text():
    contour = ec.Contour({"<b>": 1, "$x$": 0, "\x1b[2J": "1/2"})
    page = contour._repr_html_()
    assert "&lt;b&gt;" in page
    assert "$x$" not in page
    assert "\x1b" not in page + repr(contour) + str(ec.check_cpr_is_ihdr(contour, 0))


def test_a_long_table_says_what_it_left_out():
    assert "68 more" in ec.Contour(dict.fromkeys(range(100), 1))._repr_html_()


def test_a_failed_write_leaves_the_earlier_file_and_no_draft(tmp_path, monkeypatch):
    write_atomically(tmp_path / "file", "π")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ec.FileError, match="No space"):
        write_atomically(tmp_path / "file", "other")
    assert [(path.name, path.read_text("utf-8")) for path in tmp_path.iterdir()] == [("file", "π")]
    for path in (tmp_path, tmp_path / "missing" / "file", tmp_path / "file" / "file", tmp_path / ("x" * 300)):
        with pytest.raises(ec.FileError):
            write_atomically(path, "")


def test_progress_reaches_the_hook(monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    calls = []
    with ec.reporting_progress(lambda *call: calls.append(call)):
        assert list(progress.tracked("ab", "Job", 2)) == ["a", "b"]
    assert calls == [("Job", 1, 2, False), ("Job", 2, 2, False), ("Job", 2, 2, True)]


def test_verdicts_compare_as_truth_values():
    coin = ec.LowerProbability("ab", [0, 1, 1, 2], 2)
    assert ec.check_coherent(coin) == ec.check_monotone(coin, 2) != ec.check_consonant(coin)
    assert [ec.check_coherent(coin), ec.check_consonant(coin)] == [True, False]
    assert {ec.check_coherent(coin), ec.check_precise(coin)} == {True}


def test_a_table_can_be_a_witness():
    coin = ec.LowerProbability("ab", [0, 1, 1, 2], 2)
    assert ec.Verdict(False, "It fails.", "one case", coin).witness is coin


def test_witnesses_print_at_any_length():
    tiny = F(1, 7**6000)
    pi, loss = ec.Contour({"a": tiny, "b": 1}), ec.LowerProbability("ab", [0, tiny, 1, 1])
    verdicts = [
        *(check(loss) for check in (ec.check_coherent, ec.check_monotone, ec.check_precise, ec.check_consonant)),
        ec.check_coherent(ec.probability_intervals("ab", [tiny, 0], [1, 1])),
        ec.check_cpr_is_ihdr(pi, tiny, region=lambda alpha: set()),
        ec.check_member([1, 0], pi),
    ]
    assert all(len(repr(verdict.witness)) > 4000 for verdict in verdicts)


def test_source_keeps_any_fraction_exact():
    assert source([sympy.Rational(1, 3), F(2), True]) == "[Fraction(1, 3), Fraction(2, 1), True]"
