"""The true law need not be the centroid of the credal set, or lie in it at all."""

from fractions import Fraction

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Counts, corners

SOURCE = "Poster, section 5"


def fair(bag: Counts) -> list[Fraction]:
    """The uniform law, under which every bag can occur."""
    return [Fraction(1, len(bag))] * len(bag)


@ec.claim(
    "With the frequency score, data in exactly the proportions of the true law make it the centre of mass of M.",
    source=f"{SOURCE}, which denies it",
    expected="refuted",
)
def true_law_is_the_centroid() -> ec.Outcome:
    def holds(bag: Counts) -> bool:
        law = tuple(Fraction(count, sum(bag.values())) for count in bag.values())
        return ec.convex_hull(bag, corners(ec.transducer(bag))).centre_of_mass() == law

    return ec.search(families.bags(range(2, 4), range(1, 6)), holds, given=lambda bag: min(bag.values()) > 0)


@ec.claim(
    "On data from a fair die, M at least holds the true law.", source=f"{SOURCE}, taken further", expected="refuted"
)
def true_law_is_in_the_credal_set() -> ec.Outcome:
    bags = families.bags(range(2, 4), range(1, 6))
    return ec.search(bags, lambda bag: ec.check_member(fair(bag), ec.credal_set(ec.transducer(bag)), "definition"))
