import re
from fractions import Fraction
from pathlib import Path

import pytest

import exactcp as ec
from exactcp.cli import analysis

POSTER = "analyse A=20 B=30 C=50"


def distinct_counts(labels):
    return "analyse " + " ".join(f"y{label}={3 * label + 1}" for label in range(labels))


def test_the_posters_report(exactcp):
    result = exactcp(POSTER)
    assert (result.code, result.err) == (0, "")
    for row in (
        "A 20 21/101 0.2079",
        "{B, C} 30/101",
        "{B, C} 80/101 1",
        "Credal set: 4 extreme points, recovered by linear programs",
        "21/101 30/101 50/101",
        "21/101 ≤ α < 51/101 {B, C} {B, C} 80/101",
        "α = 1 {} {} 0",
        "The conformal region is the only IHDR for every α in [0, 1]; all 4 checks hold.",
    ):
        assert row in result.rows


def test_json(exactcp):
    document = exactcp(f"{POSTER} --json").json()
    assert document["contour"] == {"A": "21/101", "B": "51/101", "C": "1"}
    assert [[101 * Fraction(value) for value in vertex] for vertex in document["vertices"]] == [
        [0, 0, 101],
        [0, 51, 50],
        [21, 0, 80],
        [21, 30, 50],
    ]
    assert document["volume"] == "1701/10201"
    assert [verdict["holds"] for verdict in document["verdicts"].values()] == [True] * 4


@pytest.mark.parametrize(("alpha", "region"), [("0", "ABC"), ("21/101", "BC"), ("25%", "BC"), ("0.6", "C"), ("1", "")])
def test_one_level(exactcp, alpha, region):
    [step] = exactcp(f"{POSTER} --json --alpha {alpha}").json()["regions"]
    assert (step["region"], step["ihdrs"]) == (list(region), [list(region)])


@pytest.mark.parametrize(
    ("line", "contour"),
    [
        ("A=5", {"A": "1"}),
        ("A=0 B=0", {"A": "1", "B": "1"}),
        ("--labels A,B", {"A": "1", "B": "1"}),
        ("B=3 --labels A,B", {"A": "1/4", "B": "1"}),
        ("-1=1 --alpha 0 +1=8", {"-1": "1/5", "+1": "1"}),
        ("a=b=1 c=1e40", {"a=b": f"1/{5 * 10**39 + 1}", "c": "1"}),
        ("0=2 1=2 2=0 --score distance-to-median", {"0": "1", "1": "1", "2": "3/5"}),
        ("counts.csv --count count", {"A": "21/101", "B": "51/101", "C": "1"}),
        (
            "weather.csv --label weather --labels sun,rain,fog,snow",
            {"sun": "1", "rain": "1/2", "fog": "1/5", "snow": "1/5"},
        ),
    ],
)
def test_ordinary_input(exactcp, line, contour):
    assert list(exactcp(f"analyse {line} --json").json()["contour"].items()) == list(contour.items())
    assert exactcp(f"analyse {line} --plot picture.png").code == 0


def test_features_and_the_two_normalisations(exactcp):
    Path("data.csv").write_text("x;label\n0;A\n1,0;A\n5;B\n6;B\n")
    line = "analyse data.csv --features x --at 2"
    assert re.search("not consonant.*--normalise raise.*--normalise divide", exactcp(line).err)
    assert exactcp(f"{line} --normalise raise --json").json()["contour"] == {"A": "1", "B": "1/5"}
    assert "B 2 1/5 1/2 0.5000" in exactcp(f"{line} --normalise divide").rows


def test_it_says_that_it_took_the_labels_seen(exactcp):
    assert "labels seen" in exactcp("analyse weather.csv --label weather").out
    assert "labels seen" not in exactcp("analyse weather.csv --label weather --labels sun,rain,fog").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "there are no data"),
        ("A=-1 B=2", "the count of 'A' must be a whole number"),
        ("A=1.5", "must be a whole number"),
        ("A=nan", "must be a number"),
        ("A=1 A=2", "'A' is repeated"),
        ("A=1 A=2 --labels A,B", "'A' is repeated"),
        ("A=1.000 B=2", "may group thousands"),
        ("A=12,500 B=2", "may group thousands"),
        ("A=1,B=2", "holds several counts"),
        ("assessment.json", "classify' reads a model"),
        ("A=1 B", "'B' is not a label with its count"),
        ("=1", "is not a label with its count"),
        ("A=1 --labels B,C", "'A' is not in the label space"),
        ("A=1 --labels A,,B", "is not a list"),
        ("A=1 --alpha 1.5", "alpha must be between 0 and 1"),
        ("A=1 --alpha -1/2", "alpha must be between 0 and 1"),
        ("A=1 --alpha NaN", "alpha must be a number"),
        ("A=1 --score other", "invalid choice"),
        ("A=1 B=2 --score distance-to-mean", "must be a number"),
        ("A=1 --count n", "is for reading a file"),
        ("A=1 --rows 0", "--rows must be"),
        ("A=1 --rows 1e30", "past the limit"),
        ("missing.csv", "cannot read missing.csv"),
        ("fish.csv --features length", "needs .* --at"),
        ("fish.csv --features length --at 1,5", "2 values for 1 feature"),
        ("fish.csv --at 1", "belongs to the nearest-neighbour score"),
        ("fish.csv --latex ./fish.csv", "would overwrite the input"),
        ("A=1 --latex a.json --certificate a.json", "would overwrite the output"),
        ("A=1 --plot a.gif --latex a.tex", r"\.svg, \.pdf or \.png"),
        ("A=1 --save a.txt", "cannot tell the format"),
        ("A=1 --certificate no/folder.json", "cannot write"),
        ("A=1 --certificate=", "cannot write"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(exactcp, line, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = exactcp(f"analyse {line}")
    assert (result.code, result.out) == (2, "")
    assert re.fullmatch(f"exactcp: .*{message}.*\n", result.err)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_files_out(exactcp):
    result = exactcp(f"{POSTER} --json --certificate proof.json --plot set.svg --latex tables.tex --save pi.json")
    assert result.json()["labels"] == ["A", "B", "C"]
    assert ec.load("pi.json") == ec.transducer({"A": 20, "B": 30, "C": 50})
    assert "(21, 30, 50)/101" in Path("set.svg").read_text("utf-8")
    assert r"\{B, C\} & $30/101$" in Path("tables.tex").read_text("utf-8")
    assert exactcp("verify proof.json").code == 0
    Path("proof.json").write_text(Path("proof.json").read_text().replace("21/101", "22/101", 1))
    assert exactcp("verify proof.json").code == 1


def test_many_labels_shorten_the_report_and_name_what_did_not_run(exactcp):
    result = exactcp(distinct_counts(60))
    assert result.code == 0
    assert len(result.rows) < 110
    assert sum(" not run " in row for row in result.rows) == 3
    assert "3 other checks did not run" in result.out
    document = exactcp(distinct_counts(60), "--json").json()
    assert (document["vertices"], document["vertex_count"]) == (None, str(2**59))
    assert list(document["not_run"]) == ["k-alternating", "coherent", "tropically additive"]


def test_very_many_labels_are_checked_one_level_at_a_time(exactcp):
    assert exactcp(distinct_counts(1100)).rows[-1] == "No check was run."
    assert "only IHDR at α = 1/2" in exactcp(distinct_counts(1100), "--alpha", "1/2").out


def test_json_lists_vertices_past_the_linear_programs(exactcp):
    document = exactcp(distinct_counts(9), "--json").json()
    assert {tuple(map(Fraction, vertex)) for vertex in document["vertices"]} == set(
        ec.credal_set(ec.Contour(document["contour"])).vertices()
    )
    assert (document["vertices_from"], document["not_run"]) == ("closed form", {})


def test_very_long_counts_take_the_closed_form_and_print_in_full(exactcp):
    result = exactcp("analyse A=1e4000 B=1 C=3 D=5 E=7")
    assert "16 extreme points, by the closed form" in result.out
    assert f"A 1{'0' * 4000} 1 1.0000" in result.rows


def test_a_wrong_region_fails_the_check(exactcp, monkeypatch):
    monkeypatch.setattr(ec.Contour, "region", lambda pi, alpha: frozenset(y for y in pi if pi[y] >= alpha))
    result = exactcp(POSTER)
    assert (result.code, result.rows[-1]) == (1, "Failed: CPR = IHDR.")


def test_the_verdicts_use_no_fast_route(exactcp, monkeypatch):
    from exactcp.credal.statements import ContourStatement

    for route in ("fastest", "stated"):
        monkeypatch.setattr(ContourStatement, route, property(lambda _: pytest.fail("a fast route was used")))
    found = analysis.Analysis(ec.transducer({"A": 20, "B": 30, "C": 50}), None)
    assert [verdict.holds for verdict in found.verdicts.values()] == [True] * 4
    assert found.vertex_count == 4
