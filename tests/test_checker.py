import json
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp import checker
from tests import models, oracles

POSTER = ec.Contour({"A": "21/101", "B": "51/101", "C": 1})
M = ec.credal_set(POSTER)
PAIRS = ec.LowerProbability("abc", [0, 0, 0, 1, 0, 1, 1, 2], 2)
LOSS = ec.LowerProbability("ab", [0, "2/3", "2/3", 1])
LOOSE = ec.probability_intervals("ab", ["1/2", 0], [1, 1])
GIVEN = ec.Assessment("abc", [ec.Bound({"a"}, "1/4", given={"a", "b"}), ec.Bound({"c"}, 1)])
PARTIAL = ec.Assessment("abc", [ec.Bound({label}, "3/4", given={"a", "b"}) for label in "ab"])
HULL = ec.convex_hull("ABC", [[0, 0, 1], ["1/5", "1/5", "3/5"], ["1/10", "1/10", "4/5"]])
SIMPLEX = ec.convex_hull("ABC", [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
SMALL = ec.credal_set(ec.Contour({"A": "1/10", "B": "1/2", "C": 1}))


def document(result):
    return json.loads(result.certificate.to_json())


def assert_verified(result):
    written = document(result)
    assert checker.verify(written)[1].startswith("Verified")
    claim = written["claims"][0]["claim"]
    if "holds" in claim:
        assert claim["holds"] == bool(result)
        claim["holds"] = not claim["holds"]
        with pytest.raises((checker.Rejected, checker.Malformed)):
            checker.verify(written)


@given(
    models.bounded_models() | models.contours().map(lambda pi: ec.plausibility(pi).conjugate()),
    st.sampled_from(["auto", "definition"]),
)
def test_every_verdict_on_a_model_is_verified_and_its_opposite_is_not(model, method):
    for verdict in ec.classify(model, method).verdicts.values():
        assert_verified(verdict)
    if isinstance(model, ec.Contour):
        assert_verified(ec.check_cpr_is_ihdr(model))
        assert_verified(ec.check_cpr_is_ihdr(model, "1/2"))
        assert_verified(ec.check_cpr_is_ihdr(model, region=lambda alpha: set(model)))
    elif not isinstance(model, ec.Assessment):
        for check in (ec.check_monotone, ec.check_alternating, ec.check_maxitive):
            assert_verified(check(model, method=method))


@given(models.credal_sets(models.label_lists(5)), st.data())
def test_every_vertex_list_optimum_and_relation_is_verified(credal, data):
    labels = credal.labels
    assert_verified(credal.vertices())
    assert_verified(ec.check_member(data.draw(models.points(len(labels))), credal))
    other = data.draw(models.credal_sets(st.permutations(labels)))
    assert_verified(ec.check_subset(credal, other))
    assert_verified(ec.check_subset(credal & other, other))
    if not credal.is_empty:
        gamble, event = data.draw(models.gambles(len(labels))), data.draw(st.sampled_from(oracles.events(labels)[1:]))
        assert_verified(credal.minimise(gamble))
        assert_verified(credal.maximise(gamble, method="definition"))
        if credal.upper(event):
            assert_verified(credal.maximise(gamble, given=event, regular=True))
        short = document(credal.vertices())
        short["claims"][0]["claim"]["points"].pop(data.draw(st.integers(0, credal.vertex_count() - 1)))
        with pytest.raises((checker.Rejected, checker.Malformed)):
            checker.verify(short)


def changed(result, path, value):
    """The certificate with one value replaced. `value` may be a function of the old one."""
    written = document(result)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    place = written["claims"][0] if path.startswith(("claim.", "evidence")) else written
    for step in steps:
        place = place[step]
    place[last] = value(place[last]) if callable(value) else value
    return written


BEST = M.minimise([3, 1, 2])
FALSE = {
    "a better value": (BEST, "claim.value", "1", "does not attain"),
    "the other direction": (BEST, "claim.kind", "maximum", "do not prove"),
    "a proof for another model": (BEST, "model.values.1", "52/101", "do not prove"),
    "a point outside the set": (BEST, "model.values.1", "50/101", "not in the credal set"),
    "no stakes": (BEST, "evidence.stakes", [], "do not prove"),
    "a negative stake": (BEST, "evidence.stakes", lambda old: [*old, [2, "-1"]], "not positive"),
    "a point that sums to 2": (BEST, "evidence.point", ["0", "1", "1"], "mass function"),
    "a negative mass": (BEST, "evidence.point", ["-1", "0", "2"], "mass function"),
    "a condition of probability 0": (BEST, "claim.given", [0], "does not attain"),
    "a hull with a better point": (HULL.minimise([1, 0, 2]), "model.points.0", ["0", "1", "0"], "does better"),
    "a missing vertex": (M.vertices(), "claim.points", lambda old: old[1:], "not complete"),
    "a repeated vertex": (M.vertices(), "claim.points", lambda old: old + old[:1], "twice"),
    "an inner point": (M.vertices(), "claim.points", lambda old: [*old, ["1/5", "3/10", "1/2"]], "not a vertex"),
    "an outer point": (M.vertices(), "claim.points.0", ["1", "0", "0"], "not in the credal set"),
    "a set called empty": (ec.credal_set(LOSS).vertices(), "model.values.1", "1/3", "do not lose"),
    "a missing corner of a hull": (HULL.vertices(), "claim.points", lambda old: old[1:], "not the extreme"),
    "a corner mixed from itself": (HULL.vertices(), "evidence.places.0", {"weights": [[0, "1"]]}, "itself"),
    "a corner mixed partly from itself": (
        HULL.vertices(),
        "evidence.places.2",
        {"weights": [[0, "1/4"], [1, "1/4"], [2, "1/2"]]},
        "itself",
    ),
    "wrong weights": (HULL.vertices(), "evidence.places.2", {"weights": [[0, "1"]]}, "do not give"),
    "a flat gamble": (HULL.vertices(), "evidence.places.2", {"gamble": ["0", "0", "0"]}, "does not separate"),
    "too high an order": (ec.check_monotone(PAIRS, 2), "claim.k", "3", "broken"),
    "too large a family": (ec.check_monotone(PAIRS, 3), "claim.k", "2", "does not qualify"),
    "a family outside its event": (ec.check_monotone(PAIRS), "evidence.event", [0], "does not qualify"),
    "an inequality that is met": (ec.check_monotone(PAIRS), "evidence.family", lambda old: old[1:], "is met"),
    "a harmless pair": (ec.check_maxitive(PAIRS), "evidence.family.0", [], "do not break"),
    "a table that is not maxitive": (ec.check_maxitive(PAIRS), "claim.holds", True, "breaks"),
    "an additive event": (ec.check_precise(PAIRS), "evidence.event", [0], "additive"),
    "a contour below 1": (ec.check_maxitive(POSTER), "model.values.2", "1/2", "not consonant"),
    "a contour that reaches 1": (ec.check_consonant(ec.Contour({"a": 0})), "model.values.0", "1", "reaches 1"),
    "stakes that break even": (ec.check_avoids_sure_loss(LOSS), "model.values.1", "1/3", "do not lose"),
    "no stakes at all": (ec.check_avoids_sure_loss(LOSS), "evidence.stakes", [], "do not lose"),
    "incoherence called loss": (ec.check_coherent(LOOSE), "claim.kind", "avoids sure loss", "reversed"),
    "a bound left unreached": (ec.check_avoids_sure_loss(LOOSE), "claim.kind", "coherent", "reached by no"),
    "no chain": (ec.check_avoids_sure_loss(PAIRS), "evidence.chains", [], "no point"),
    "a chain that breaks a bound": (ec.check_coherent(PAIRS), "evidence.chains.0", [["1", "0", "0"]], "breaks"),
    "a chain that stops early": (ec.check_coherent(GIVEN), "evidence.chains.0", lambda old: old[:1], "unsettled"),
    "a short peak": (ec.check_cpr_is_ihdr(POSTER), "evidence.points.0", ["0", "0", "1"], "does not reach"),
    "a peak outside": (ec.check_coherent(POSTER), "evidence.points.0", ["21/101", "80/101", "0"], "does not reach"),
    "a wrong region": (ec.check_cpr_is_ihdr(POSTER, "1/4"), "claim.regions.0.event", [2], "opposite"),
    "another point": (ec.check_member([0, 0, 1], M), "claim.point", ["1", "0", "0"], "opposite"),
    "a smaller outer set": (ec.check_subset(SMALL, M), "claim.of.values.0", "1/11", "do not prove"),
    "a hull that sticks out": (ec.check_subset(HULL, M), "claim.of.values.0", "1/11", "escapes"),
    "an unplaced vertex": (ec.check_subset(M, SIMPLEX), "evidence.points", lambda old: old[1:], "not complete"),
    "an escape from outside": (ec.check_subset(M, SMALL), "evidence.point", ["1", "0", "0"], "not in the first"),
    "an escape that stays": (ec.check_subset(M, SMALL), "evidence.point", ["0", "0", "1"], "is in the second"),
}
MALFORMED = {
    "another format": (BEST, "format", "exactcp-model"),
    "a later version": (BEST, "version", 2),
    "no claims": (BEST, "claims", []),
    "an unknown claim": (BEST, "claim.kind", "prime"),
    "an unknown model": (BEST, "model.kind", "cloud"),
    "a repeated label": (BEST, "model.labels.0", "B"),
    "a float": (BEST, "claim.value", 1.5),
    "a zero denominator": (BEST, "claim.value", "1/0"),
    "a short gamble": (BEST, "claim.gamble", ["3", "1"]),
    "a row from the end": (BEST, "evidence.stakes", [[-1, "1"]]),
    "an empty condition": (BEST, "claim.given", []),
    "a value above 1": (BEST, "model.values.0", "2"),
    "a table that ends below 1": (ec.check_coherent(PAIRS), "model.values.7", "1/2"),
    "a plausibility below 1": (ec.check_coherent(ec.plausibility(POSTER)), "model.values.2", "1/2"),
    "order zero": (ec.check_monotone(PAIRS, 2), "claim.k", "0"),
    "a verdict in words": (ec.check_coherent(PAIRS), "claim.holds", "false"),
    "alpha above 1": (ec.check_cpr_is_ihdr(POSTER, 1), "claim.regions.0.alpha", "2"),
    "no regions": (ec.check_cpr_is_ihdr(POSTER, 1), "claim.regions", []),
}


@pytest.mark.parametrize("defect", FALSE)
def test_false_evidence_is_rejected_for_its_own_reason(defect):
    *change, reason = FALSE[defect]
    assert_verified(change[0])
    with pytest.raises(checker.Rejected, match=reason):
        checker.verify(changed(*change))


@pytest.mark.parametrize("defect", MALFORMED)
def test_a_malformed_certificate_is_named_as_one(defect):
    with pytest.raises(checker.Malformed):
        checker.verify(changed(*MALFORMED[defect]))


def paths(value, path):
    yield path
    children = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for key, child in children:
        yield from paths(child, f"{path}.{key}")


def test_no_value_in_any_place_crashes_the_checker():
    results = {id(change[0]): change[0] for change in FALSE.values()}.values()
    refused = 0
    for result in results:
        written = document(result)
        for path in [*paths(written["model"], "model"), *paths(written["claims"], "claims")]:
            for value in (None, True, 99, "0", [], [[]], {}):
                refused += 1
                with suppress(checker.Rejected, checker.Malformed):
                    checker.verify(changed(result, path, value))
                    refused -= 1
    assert refused > 3000


def test_partial_loss_is_not_called_sure_loss():
    assert "partial loss, on {'a', 'b'}" in checker.verify(document(ec.check_avoids_sure_loss(PARTIAL)))[1]


def test_a_contour_is_not_passed_off_as_its_necessity():
    necessity = ec.plausibility(POSTER).conjugate()
    assert checker.verify(document(ec.check_monotone(necessity)))[0].startswith("Model: necessity of the contour on")


def test_a_belief_function_is_verified_without_all_its_differences(monkeypatch):
    monkeypatch.delattr(checker, "rising")
    assert "contour's plausibility is alternating" in checker.verify(document(ec.check_alternating(POSTER)))[1]


def test_a_contour_too_large_to_write_out_is_not_checked():
    point = [1] + [0] * 3162
    with pytest.raises(checker.Rejected, match="not checked"):
        checker.verify(document(ec.check_member(point, ec.Contour(dict(enumerate(point))))))


def test_the_checker_runs_alone_on_numbers_of_any_length(tmp_path):
    contour = ec.Contour({"π": F(1, 7**6000), 1: 1, "1": 0})
    (ec.check_cpr_is_ihdr(contour).certificate + ec.credal_set(contour).vertices().certificate).save(
        tmp_path / "c.json"
    )
    run = subprocess.run([sys.executable, "-I", "-S", checker.__file__, tmp_path / "c.json"], capture_output=True)
    assert (run.returncode, run.stdout.count(b"Verified"), run.stderr) == (0, 2, b"")


def test_exit_codes(tmp_path):
    texts = {json.dumps(changed(BEST, "claim.value", "1")): 1, "{": 2, "[" * 10**5: 2, '{"a": 1, "a": 2}': 2}
    for text, code in texts.items():
        (tmp_path / "c.json").write_text(text)
        assert checker.main([str(tmp_path / "c.json")]) == code
    assert checker.main([str(tmp_path / "missing")]) == checker.main([]) == 2


def test_certificates_about_different_models_do_not_join():
    with pytest.raises(ec.ModelError, match="different models"):
        BEST.certificate + SMALL.vertices().certificate


def test_the_model_is_printed_with_its_values():
    assert checker.verify(document(ec.check_coherent(LOSS)))[0] == (
        "Model: lower probability on {'a', 'b'}, with {}: 0; {'a'}: 2/3; {'b'}: 2/3; {'a', 'b'}: 1."
    )
    assert checker.verify(document(ec.check_coherent(ec.Assessment("a", []))))[0].endswith("with no bounds.")


@pytest.mark.parametrize("place", [0, -1])
def test_a_table_must_be_normalised_at_both_ends(place):
    written = document(ec.check_monotone(PAIRS, 1))
    written["model"]["values"][place] = "1/2"
    with pytest.raises(checker.Malformed, match="not normalised"):
        checker.verify(written)


def test_values_that_are_not_printed_are_counted():
    written = document(ec.check_coherent(ec.Contour(dict.fromkeys(range(66), 1))))
    assert checker.verify(written)[0].endswith("; and 2 more in the file.")
