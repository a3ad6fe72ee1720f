"""Uniqueness and nesting of IHDRs belong to consonant sets, not to the definition."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Counts

SOURCE = "Poster, definition of an IHDR, for any credal set"


def ihdr_path(first: Counts, second: Counts) -> list[Any]:
    """The IHDRs of the segment between the empirical laws of two bags."""
    points = [[Fraction(count, sum(bag.values())) for count in bag.values()] for bag in (first, second)]
    return ec.ihdr_path(ec.convex_hull(first, points), method="definition")


@ec.claim("A segment between two laws has one IHDR at each level.", source=SOURCE, expected="refuted")
def ihdrs_are_unique() -> ec.Outcome:
    ends = families.bags(2, 2)
    return ec.search(families.product(ends, ends), lambda a, b: all(len(step.events) == 1 for step in ihdr_path(a, b)))


@ec.claim("Where it has one at each of two levels, they nest.", source=SOURCE, expected="refuted")
def ihdrs_nest() -> ec.Outcome:
    def holds(first: Counts, second: Counts) -> bool:
        events = [step.events[0] for step in ihdr_path(first, second) if len(step.events) == 1]
        return all(larger >= smaller for larger, smaller in pairwise(events))

    ends = families.bags(3, 5)
    return ec.search(families.product(ends, ends), holds)
