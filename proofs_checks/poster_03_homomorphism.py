"""A consonant plausibility function is a monoid homomorphism from (events, ∪) to ([0, 1], max)."""

from itertools import combinations
from typing import Any

import exactcp as ec
from exactcp import families, symbolic
from proofs_checks._cases import Answers, small_contours

SOURCE = "Poster, lemma of section 3"


@ec.claim("pl(∅) = 0 and pl(A ∪ B) = max(pl(A), pl(B)).", source=SOURCE)
def homomorphism(deep: bool) -> Answers:
    def holds(pi: ec.Contour) -> ec.Verdict | bool:
        return ec.plausibility(pi)(set()) == 0 and ec.check_maxitive(pi, "definition")

    yield ec.search(small_contours(deep), holds)
    labels = 20 if deep else 10
    yield ec.prove(
        [symbolic.contour(labels), symbolic.event(labels), symbolic.event(labels)],
        lambda pi, a, b: pi.upper(a | b) == symbolic.maximum([pi.upper(a), pi.upper(b)]),
    )


@ec.claim(
    "An upper probability that is such a homomorphism is the plausibility function of a contour.",
    source=f"{SOURCE}, converse",
)
def homomorphism_converse(deep: bool) -> Answers:
    def from_a_contour(low: ec.LowerProbability) -> bool:
        upper = low.conjugate()
        pi = ec.Contour({label: upper({label}) for label in low.labels})
        return pi.is_consonant and all(upper(event) == pi.upper(event) for event in upper.events())

    def maxitive(low: Any) -> Any:
        upper, pairs = low.conjugate(), combinations(low.events(), 2)
        return symbolic.all_of(upper(a | b) == symbolic.maximum([upper(a), upper(b)]) for a, b in pairs)

    tables = families.lower_probabilities(range(1, 4), 4 if deep else 2, monotone=False)
    yield ec.search(tables, from_a_contour, given=lambda low: ec.check_maxitive(low.conjugate(), "definition"))
    yield ec.prove(symbolic.lower_probability(5 if deep else 4), lambda low: symbolic.is_a(low, "consonant"), maxitive)
