"""Coherence and 2-monotonicity part on four labels."""

import exactcp as ec
from exactcp import families

SOURCE = "The classes behind sections 3 and 4 of the poster"


@ec.claim("On up to 3 labels, every coherent lower probability is 2-monotone.", source=SOURCE)
def coherent_is_two_monotone_on_three_labels() -> ec.Outcome:
    return ec.implies("coherent", "2-monotone", labels=range(1, 4))


@ec.claim("Every coherent lower probability is 2-monotone.", source=SOURCE, expected="refuted")
def coherent_implies_two_monotone() -> ec.Outcome:
    return ec.search(
        families.lower_probabilities(range(1, 6), 2),
        lambda low: ec.check_monotone(low, 2, "definition"),
        given=lambda low: ec.check_coherent(low, "definition"),
    )
