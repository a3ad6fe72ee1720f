"""Conformal prediction regions are imprecise highest density regions."""

from fractions import Fraction
from typing import Any

import exactcp as ec
from exactcp import families, symbolic
from proofs_checks._cases import Answers, lower_envelope, small_contours

SOURCE = "Poster, first proposition"


@ec.claim("R(α) is a smallest event with lower probability = 1 − α, as printed.", source=SOURCE, expected="refuted")
def cpr_is_ihdr_as_printed() -> ec.Outcome:
    def holds(pi: ec.Contour, alpha: Fraction) -> bool:
        envelope = lower_envelope(pi)
        events = [event for event in envelope.events() if envelope(event) == 1 - alpha]
        return pi.region(alpha) in events and len(pi.region(alpha)) == min(map(len, events))

    return ec.search(families.product(families.contours(range(2, 4), 2), families.levels(4)), holds)


@ec.claim(
    "For every α in [0, 1], R(α) is the only smallest event with lower probability ≥ 1 − α.",
    source=f"{SOURCE}, corrected",
)
def cpr_is_ihdr(deep: bool) -> Answers:
    yield ec.search(small_contours(deep), lambda pi: ec.check_cpr_is_ihdr(pi, method="definition"))
    bags = families.bags(range(1, 6 if deep else 5), range(9 if deep else 6))
    yield ec.search(bags, lambda bag: ec.check_cpr_is_ihdr(ec.transducer(bag), method="definition"))


@ec.claim("The same holds when size is a total of positive weights, here 1, 2, 4, ...", source=f"{SOURCE}, corrected")
def cpr_is_ihdr_with_weights(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour, alpha: Fraction) -> bool:
        weights = [2**label for label in pi]
        return ec.ihdrs(ec.credal_set(pi), alpha, weights, "definition") == [pi.region(alpha)]

    return ec.search(families.product(families.contours(range(1, 6 if deep else 4), 4), families.levels(8)), holds)


@ec.claim(
    "The conjugate of pl is at least 1 − α on A just when A ⊇ R(α), so R(α) is the IHDR for any weights.",
    source=f"{SOURCE}, corrected",
)
def cpr_is_ihdr_for_real_values(deep: bool) -> ec.Outcome:
    # That this conjugate is the credal set's lower envelope is the claim `coherent`.
    def holds(pi: Any, alpha: Any, event: Any) -> Any:
        return (1 - pi.upper(set(pi.labels) - event) >= 1 - alpha) == (pi.region(alpha) <= event)

    labels = 80 if deep else 40
    return ec.prove([symbolic.contour(labels), symbolic.level(), symbolic.event(labels)], holds)
