"""The credal set can be smaller than the simplex, but need not be."""

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Counts, corners

SOURCE = "Poster, section 5"


def is_the_simplex(bag: Counts) -> bool:
    """Whether the credal set of the frequency score holds every point mass."""
    return sum(1 in point for point in corners(ec.transducer(bag))) == len(bag)


@ec.claim("With the frequency score, M is always smaller than the simplex.", source=SOURCE, expected="refuted")
def always_smaller_than_the_simplex() -> ec.Outcome:
    return ec.search(families.bags(range(2, 4), range(1, 5)), lambda bag: not is_the_simplex(bag))


@ec.claim("It is smaller just when two counts differ by more than 1.", source=f"{SOURCE}, made precise")
def smaller_than_the_simplex(deep: bool) -> ec.Outcome:
    bags = families.bags(range(1, 6 if deep else 5), range(10 if deep else 7))
    return ec.search(bags, lambda bag: is_the_simplex(bag) == (max(bag.values()) - min(bag.values()) <= 1))
