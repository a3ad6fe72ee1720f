"""The definition of an imprecise highest density region needs "≥" where "=" is printed."""

from fractions import Fraction
from itertools import pairwise

import exactcp as ec
from exactcp import families
from proofs_checks._cases import lower_envelope, small_contours

SOURCE = "Poster, definition of an IHDR"


def attained(pi: ec.Contour) -> set[Fraction]:
    """The levels α for which some event has lower probability exactly 1 − α."""
    envelope = lower_envelope(pi)
    return {1 - envelope(event) for event in envelope.events()}


@ec.claim(
    "For every α, some event has lower probability = 1 − α, as the printed definition needs.",
    source=SOURCE,
    expected="refuted",
)
def ihdr_exists_as_printed() -> ec.Outcome:
    cases = families.product(families.contours(range(2, 4), 2), families.levels(4))
    return ec.search(cases, lambda pi, alpha: alpha in attained(pi))


@ec.claim(
    "Such an event exists just when α is 0 or a value of π. With ≥, an IHDR exists for every α.",
    source=f"{SOURCE}, corrected",
)
def ihdr_exists(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour) -> bool:
        path = ec.ihdr_path(ec.credal_set(pi), method="definition")
        whole = path[0].start == 0 and path[-1].stop == 1 and all(a.stop == b.start for a, b in pairwise(path))
        return attained(pi) == {0, *pi.values()} and whole and all(step.events for step in path)

    return ec.search(small_contours(deep), holds)
