"""The catalogue passes, with or without the fast routes, and fails when a fault is planted."""

import pytest

import exactcp as ec
from exactcp.capacities.capacity import Capacity
from exactcp.conformal.label_scores import Frequency
from exactcp.core import subsets
from exactcp.credal import ihdr
from exactcp.polyhedra.box import Box
from exactcp.polyhedra.nested import Nested
from exactcp.polyhedra.supermodular import Supermodular
from proofs_checks import catalogue

CLAIMS = {claim.name: claim for claim in catalogue()}
each_claim = pytest.mark.parametrize("claim", CLAIMS.values(), ids=CLAIMS)


@each_claim
def test_claim(claim):
    outcome = claim.run()
    assert outcome.status == claim.expected, outcome
    assert all([claim.statement, claim.source, outcome.scope])


def test_names_are_distinct():
    assert len(CLAIMS) == len(catalogue())


@pytest.fixture
def broken_fast_routes(monkeypatch):
    def broken(*_, **__):
        raise AssertionError("a fast route was taken")

    for route in (Nested, Supermodular, Box):
        monkeypatch.setattr(route, "__init__", broken)
    monkeypatch.setattr(subsets, "mobius", broken)
    monkeypatch.setattr(ec.Contour, "focal_sets", broken)
    monkeypatch.setattr(Frequency, "tallies", lambda *_: None)  # so that every bag is scored


# These two are the slowest, and use no credal set or capacity.
@pytest.mark.parametrize("name", [name for name in CLAIMS if name not in ("coverage", "conservative")])
@pytest.mark.usefixtures("broken_fast_routes")
def test_claim_with_the_fast_routes_broken(name):
    assert CLAIMS[name].run().status == CLAIMS[name].expected


@pytest.mark.usefixtures("broken_fast_routes")
def test_the_fast_routes_really_are_broken():
    with pytest.raises(AssertionError, match="fast route"):
        ec.credal_set(ec.Contour({0: 1, 1: "1/2"})).vertices()


def in_the_transducer(change):
    def plant(monkeypatch):
        tallies = ec.ConformalPredictor.tallies
        monkeypatch.setattr(
            ec.ConformalPredictor, "tallies", lambda *given: [change(*tally) for tally in tallies(*given)]
        )

    return plant


def conjugate_without_the_complement(monkeypatch):
    def parts(self):
        table = self.denominator - self.numerators
        table[0], table[-1] = 0, self.denominator
        return {"_table": (table, self.denominator)}

    monkeypatch.setattr(Capacity, "_conjugate_parts", parts)


def conjugate_that_keeps_the_values(monkeypatch):
    monkeypatch.setattr(
        ec.LowerProbability, "conjugate", lambda low: ec.UpperProbability(low.labels, low.numerators, low.denominator)
    )


def ihdr_with_a_strict_bound(monkeypatch):
    """With > in place of ≥, the IHDR at a breakpoint is that of the step before."""
    changes = ihdr._changes

    def late(*given):
        found = changes(*given)
        return [(start, found[max(index - 1, 0)][1]) for index, (start, _) in enumerate(found)]

    monkeypatch.setattr(ihdr, "_changes", late)


def ihdr_for_half_the_confidence(monkeypatch):
    changes = ihdr._changes
    monkeypatch.setattr(ihdr, "_changes", lambda *given: [(start / 2, events) for start, events in changes(*given)])


def region_with_its_boundary(monkeypatch):
    monkeypatch.setattr(ec.Contour, "region", lambda pi, alpha: frozenset(y for y in pi if pi[y] >= alpha))


FAULTS = {
    "> for ≥": (
        in_the_transducer(lambda greater, tied, total: (greater, 0, total)),
        ["coverage", "conservative", "type_2_validity", "frequency_is_consonant", "negated_measure"],
    ),
    "n for n + 1, without the test point": (
        in_the_transducer(lambda greater, tied, total: (greater, tied - (total > 1), max(total - 1, 1))),
        ["coverage", "conservative", "ihdr_coverage", "example", "one_off_is_exact"],
    ),
    "n for n + 1, in the denominator alone": (
        in_the_transducer(lambda greater, tied, total: (greater, tied, max(total - 1, 1))),
        ["frequency_is_consonant", "one_off_is_exact", "negated_measure"],
    ),
    "conjugate": (conjugate_without_the_complement, ["alternating"]),
    "no conjugate": (conjugate_that_keeps_the_values, ["coherent"]),
    "strict IHDR": (ihdr_with_a_strict_bound, ["cpr_is_ihdr", "normalising_gives_consonance"]),
    "small IHDR": (ihdr_for_half_the_confidence, ["cpr_is_ihdr", "ihdr_coverage"]),
    "region": (region_with_its_boundary, ["cpr_is_ihdr", "cpr_is_ihdr_with_weights"]),
}


@pytest.mark.parametrize(("fault", "name"), [(fault, name) for fault, (_, names) in FAULTS.items() for name in names])
def test_a_planted_fault_refutes_a_true_claim(monkeypatch, fault, name):
    FAULTS[fault][0](monkeypatch)
    assert (CLAIMS[name].expected, CLAIMS[name].run().status) == ("holds", "refuted")
