from pathlib import Path

import pytest

import exactcp as ec


def classes(document):
    return [name for name, verdict in document["verdicts"].items() if verdict["holds"]]


def test_a_table(exactcp):
    document = exactcp("classify capacity.csv --json").json()
    assert (document["order"], classes(document)) == ("2", ["monotone", "avoids sure loss", "coherent", "2-monotone"])
    result = exactcp("classify capacity.csv")
    assert result.code == 0
    assert "{A, B, C} has 1 < 3/2" in result.out
    assert result.rows[-1] == "Order of monotonicity: 2."


def test_an_assessment_with_its_witness(exactcp):
    assert "it implies P({rain, fog}) ≥ 3/10" in " ".join(exactcp("classify forecast.csv").rows)


def test_conflicting_bounds(exactcp):
    Path("loss.csv").write_text("event,lower,upper\na,2/3,\nb,2/3,\n")
    document = exactcp("classify loss.csv --json").json()
    assert (document["order"], classes(document)) == (None, [])
    assert "The bounds conflict" in exactcp("classify loss.csv --plot empty.png").out


@pytest.mark.parametrize("name", ["capacity.csv", "forecast.csv", "assessment.json"])
def test_certificates_verify_and_models_save(exactcp, name):
    assert exactcp(f"classify {name} --certificate proof.json --save model.json --latex tables.tex").code == 0
    assert exactcp("verify proof.json").code == 0
    assert ec.load("model.json") == ec.read_model(name)
    assert "this is a certificate" in exactcp("classify proof.json").err


@pytest.mark.parametrize(
    "name", sorted((Path(__file__).parents[1] / "files" / "version1").iterdir()), ids=lambda path: path.stem
)
def test_every_saved_kind(exactcp, name):
    assert exactcp("classify --certificate proof.json", str(name)).code == 0
    assert exactcp("verify proof.json").code == 0
    assert exactcp("classify --json", str(name)).json()["verdicts"]


def test_a_table_with_events_missing(exactcp):
    result = exactcp("classify capacity.csv --labels A,B,C,D")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert "lacks 8 of the 16 events" in result.err
