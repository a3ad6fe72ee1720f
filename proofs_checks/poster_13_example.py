"""The example: 20 A, 30 B and 50 C, with one minus the frequency as the score."""

from fractions import Fraction
from typing import Any

import exactcp as ec
from exactcp import families
from proofs_checks._cases import corners

SOURCE = "Poster, example of section 5"


@ec.claim(
    "The contour is (21, 51, 101)/101, M has four vertices, and the empirical law lies in M but is not its centroid.",
    source=SOURCE,
)
def example() -> ec.Outcome:
    def holds(counts: dict[str, int]) -> bool:
        pi, law = ec.transducer(counts), tuple(Fraction(count, 100) for count in counts.values())
        vertices: set[Any] = {tuple(101 * value for value in point) for point in corners(pi)}
        return (
            [101 * value for value in pi.values()] == [21, 51, 101]
            and vertices == {(0, 0, 101), (0, 51, 50), (21, 0, 80), (21, 30, 50)}
            and bool(ec.check_member(law, ec.credal_set(pi), "definition"))
            and ec.convex_hull(pi.labels, corners(pi)).centre_of_mass() != law
        )

    return ec.search(families.listed([{"A": 20, "B": 30, "C": 50}], "data sets on the poster"), holds)


@ec.claim(
    "Frequencies from the n observations alone, without the test point, give valid p-values.",
    source=f"{SOURCE}, read as a plug-in",
    expected="refuted",
)
def plug_in_frequencies_are_valid() -> ec.Outcome:
    def plug_in(data: tuple[int, ...]) -> dict[int, Fraction]:
        return {y: Fraction(1 + sum(data.count(seen) <= data.count(y) for seen in data), len(data) + 1) for y in (0, 1)}

    return ec.search(
        families.listed(range(1, 6), "sizes n, with 2 labels"), lambda n: ec.check_valid(plug_in, (0, 1), n)
    )
