import json
import socket
import sys

import pytest

from exactcp.cli import main
from proofs_checks import catalogue

TRUE = """
@ec.claim("Levels are at most 1.", source="Folklore")
def bounded(deep):
    print("noise")
    return ec.search(ec.families.levels(8 if deep else 4), lambda level: level <= 1)
"""
FALSE = """
@ec.claim("Every monotone table is 2-monotone.")
def convex():
    return ec.search(ec.families.lower_probabilities(range(1, 4), 2), lambda low: ec.check_monotone(low, 2))
"""


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("COLUMNS", "200")

    def run(text, *options):
        (tmp_path / "mine.py").write_text(f"import exactcp as ec\n{text}", "utf-8")
        code = main(["check", str(tmp_path / "mine.py"), *options])
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in options and out else out, err

    return run


def test_the_catalogue_is_the_default(capsys):
    assert main(["check", "--only", "as_printed", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [row["name"] for row in rows] == [claim.name for claim in catalogue() if "as_printed" in claim.name]
    assert all(row["status"] == row["expected"] == "refuted" and row["scope"] and row["counterexample"] for row in rows)


def test_own_claims_and_deep(check):
    code, out, _ = check(TRUE)
    assert code == 0
    assert "all levels with denominator 4 (5 cases)" in out
    assert "1 claim: all as expected" in out
    code, [row], _ = check(TRUE, "--json", "--deep")
    assert (code, row["name"], row["status"], row["expected"], row["cases"]) == (0, "bounded", "holds", "holds", "9")


def test_an_unexpected_outcome_is_shown_with_its_counterexample(check):
    code, out, _ = check(TRUE + FALSE)
    assert code == 1
    assert "REFUTED, expected holds" in out
    assert "counterexample = LowerProbability([0, 1], [0, 1, 1, 1], denominator=1)" in out
    assert check(FALSE.replace('.")', '.", expected="refuted")'))[0] == 0
    assert check(TRUE.replace('source="Folklore"', 'expected="refuted"'))[0] == 1


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("return ec.search([1], lambda _: True, lambda _: False)", "inconclusive", 1),
        ("return ec.check_maxitive(ec.Contour({0: 1}))", "holds", 0),
        ("return ec.check_precise(ec.Contour({0: 1, 1: 1}))", "refuted", 1),
        ("return [ec.search([1], bool), ec.search([], bool), ec.search([2], bool)]", "inconclusive", 1),
        ("return [ec.search([], bool), ec.search([0], bool)]", "refuted", 1),
        ("return []", "error", 2),
        ("return True", "error", 2),
        ("ec.search([0], bool)", "error", 2),
        ("raise SystemExit(0)", "error", 2),
        ("return ec.search([0], lambda x: 1 / x)", "error", 2),
    ],
)
def test_what_a_claim_may_return(check, body, status, code):
    found, rows, _ = check(f"@ec.claim('A claim.')\ndef mine():\n    {body}\n{TRUE}", "--json")
    assert (found, [row["status"] for row in rows]) == (code, [status, "holds"])


def test_a_claim_hidden_by_another_of_its_name_still_runs(check):
    assert check(FALSE + TRUE.replace("bounded", "convex"))[0] == 1


def test_an_interrupt_prints_what_is_known(check):
    text = "def stop(_):\n    raise KeyboardInterrupt\n@ec.claim('Slow.', expected='inconclusive')\n"
    code, rows, _ = check(f"{TRUE}{text}def slow():\n    return ec.search([1], stop)\n{FALSE}", "--json")
    assert (code, [row["status"] for row in rows]) == (130, ["holds", "inconclusive", "not run"])


def test_an_interrupt_just_after_a_part_holds_does_not_settle_the_claim(check):
    body = "    yield ec.Outcome('holds', 'one part', '', interrupted=True)\n    yield ec.search([0], bool)\n"
    code, [row], _ = check(f"@ec.claim('Two parts.')\ndef mine():\n{body}", "--json")
    assert (code, row["status"]) == (130, "not run")


def test_text_stays_text(check):
    text = "ec.not_checkable('a|b', '<b>*x*</b> \\x1b[2J', reason='[red]two\\nlines')"
    _, out, _ = check(text, "--markdown")
    assert out.splitlines()[2].startswith(r"| a\|b | \<b\>\*x\*\</b\> \\x1b\[2J |")
    assert len(out.splitlines()) == 3
    _, out, _ = check(text, "--verbose")
    assert "[red]two lines" in out
    assert "\x1b" not in out


def test_jobs_give_the_same_rows_and_do_the_work(check, tmp_path):
    (tmp_path / "neighbour_of_claims.py").write_text("import os\ndef away(home):\n    return os.getpid() != home\n")
    assert check(TRUE + FALSE, "--json", "--jobs", "2")[:2] == check(TRUE + FALSE, "--json")[:2]
    text = "import os\nfrom neighbour_of_claims import away\nHOME = os.getpid()\n@ec.claim('Elsewhere.')\ndef mine():\n"
    assert check(text + "    return ec.search(range(9), lambda _: away(HOME))", "--jobs", "2")[0] == 0


def test_time_limit_and_checkpoints(check, tmp_path):
    assert check(TRUE, "--json", "--time-limit", "0")[1][0]["status"] == "inconclusive"
    folder = str(tmp_path / "progress")
    assert check(TRUE, "--checkpoints", folder)[0] == 0
    assert check(TRUE, "--checkpoints", folder, "--time-limit", "0")[0] == 0
    assert check(TRUE.replace("<= 1", "< 1"), "--checkpoints", folder)[0] == 1


def test_a_folder(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name, text in {"b.py": FALSE, "a.py": TRUE, "_helper.py": "1 / 0"}.items():
        (tmp_path / name).write_text(f"import exactcp as ec\n{text}")
    assert main(["check", str(tmp_path), "--json"]) == 1
    assert [row["name"] for row in json.loads(capsys.readouterr().out)] == ["bounded", "convex"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", []),
        ("def (", []),
        ("raise SystemExit", []),
        ("@ec.claim\ndef bare(): pass", []),
        ("@ec.claim('A claim.', expected='true')\ndef mine(): pass", []),
        (TRUE, ["--only", "nothing"]),
        (TRUE, ["--jobs", "0"]),
        (TRUE, ["--time-limit", "soon"]),
        (TRUE, ["--json", "--markdown"]),
        (TRUE, ["no such file.py"]),
    ],
)
def test_bad_input_gets_one_line(check, text, options):
    code, out, err = check(text, *options)
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_a_scheduler_that_does_not_answer(check, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("exactcp.cli.check._CONNECT_SECONDS", 0.1)
    with socket.socket() as reserved:  # bound by this test, and never listening
        reserved.bind(("127.0.0.1", 0))
        code, _, err = check(TRUE, "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert code == 2
    assert "no Dask scheduler answers" in err
