"""Why is the credal set distorted? It bounds tail sums, and only from above."""

from fractions import Fraction
from itertools import accumulate

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Counts, corners, same_set, small_contours

SOURCE = "Poster, first open question"


LAW = {0: Fraction(1, 5), 1: Fraction(3, 10), 2: Fraction(1, 2)}


@ec.claim("M is cut out by P(π ≤ t) ≤ t alone, for the values t of π.", source=SOURCE)
def only_tails_are_bounded(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour) -> bool:
        tails = [ec.Bound({label for label in pi if pi[label] <= top}, upper=top) for top in pi.values()]
        return same_set(pi, ec.Assessment(pi.labels, tails))

    return ec.search(small_contours(deep), holds)


@ec.claim("So M always holds the point mass at each mode.", source=SOURCE)
def holds_the_mode(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour) -> bool:
        masses = ([int(label == mode) for label in pi] for mode in pi if pi[mode] == 1)
        return all(ec.check_member(mass, ec.credal_set(pi), "definition") for mass in masses)

    return ec.search(small_contours(deep), holds)


@ec.claim(
    "On n observations in the proportions 2:3:5, M holds a fixed set with 4/25 of the simplex, of which the true law "
    "is a vertex, and has less than 1/n more.",
    source=SOURCE,
)
def does_not_shrink(deep: bool) -> ec.Outcome:
    def holds(n: int) -> bool:
        limit = corners(ec.Contour(dict(zip(LAW, accumulate(LAW.values()), strict=True))))
        inner, pi = ec.convex_hull(LAW, limit), ec.transducer({label: int(n * LAW[label]) for label in LAW})
        excess = ec.convex_hull(LAW, corners(pi)).volume() - inner.volume()
        inside = ec.check_subset(inner, ec.credal_set(pi), "definition")
        return bool(inside) and tuple(LAW.values()) in limit and inner.volume() == Fraction(4, 25) and excess * n < 1

    top = 100 if deep else 30
    return ec.search(
        families.listed([10**k for k in range(2, top + 1)], f"powers of ten n from 100 to 10^{top}"), holds
    )


@ec.claim("M holds that true law with probability 31/50 at n = 2, and 5103/16000 at n = 10.", source=SOURCE)
def chance_of_holding_the_true_law() -> ec.Outcome:
    def inside(counts: Counts) -> bool:
        pi = ec.transducer({label: counts[label] for label in LAW})
        return bool(ec.check_member(LAW, ec.credal_set(pi), "definition"))

    chances = families.listed([(2, Fraction(31, 50)), (10, Fraction(5103, 16000))], "stated chances")
    return ec.search(chances, lambda n, chance: ec.probability(inside, LAW, n) == chance)
