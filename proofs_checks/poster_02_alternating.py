"""A consonant plausibility function is k-alternating."""

from functools import reduce
from itertools import combinations, product
from operator import or_
from typing import Any

import exactcp as ec
from exactcp import families, symbolic
from proofs_checks._cases import Answers, small_contours, subsets

SOURCE = "Poster, inequality (1)"


def inequality(pi: Any, event: Any, family: tuple[Any, ...]) -> Any:
    """pl(A) ≤ Σ (−1)^(|I|−1) pl(∪ of Aᵢ, i in I)."""
    parts = (part for size in range(1, len(family) + 1) for part in combinations(family, size))
    return pi.upper(event) <= sum((-1) ** (len(part) - 1) * pi.upper(reduce(or_, part)) for part in parts)


@ec.claim("pl satisfies inequality (1) whenever each Aᵢ ⊆ A, as printed.", source=SOURCE, expected="refuted")
def alternating_as_printed() -> ec.Outcome:
    def holds(pi: ec.Contour) -> ec.Outcome:
        events = subsets(pi)
        cases = [(event, family) for k in (1, 2) for event in events for family in product(subsets(event), repeat=k)]
        return ec.search(cases, lambda event, family: inequality(pi, event, family))

    return ec.search(families.contours(range(1, 4), 2), holds)


@ec.claim(
    "pl satisfies inequality (1) whenever A ⊆ each Aᵢ: for every k on the grid, and k = 3 by z3.",
    source=f"{SOURCE}, corrected",
)
def alternating(deep: bool) -> Answers:
    yield ec.search(small_contours(deep), lambda pi: ec.check_alternating(pi, method="definition"))
    labels = 5 if deep else 4
    yield ec.prove(
        [symbolic.contour(labels), *[symbolic.event(labels)] * 4],
        lambda pi, event, *family: symbolic.if_then(
            symbolic.all_of(event <= each for each in family), inequality(pi, event, family)
        ),
    )
