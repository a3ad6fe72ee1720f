"""On a finite space, consonance cannot be taken for granted."""

import exactcp as ec
from exactcp import families
from proofs_checks._cases import always_consonant

SOURCE = "Poster, section 4, on finite spaces"


@ec.claim("Every conformal transducer is consonant on all data.", source=SOURCE, expected="refuted")
def consonance_is_general() -> ec.Outcome:
    return ec.search(families.predictors(range(1, 4), range(1, 3)), always_consonant)


@ec.claim(
    "With 2 labels and n = 2, 3, 4 it is so for 8 of 9, 21 of 27 and 55 of 81; with 3 and n = 2, for 7,857 of 9,477.",
    source=f"{SOURCE}, counted",
)
def consonance_counts() -> ec.Outcome:
    counts = families.listed([(2, 2, 8), (2, 3, 21), (2, 4, 55), (3, 2, 7857)], "stated counts")
    return ec.search(
        counts, lambda labels, n, count: sum(map(always_consonant, families.predictors(labels, n))) == count
    )


@ec.claim(
    "The transducer of the frequency score is consonant on all data.", source=f"{SOURCE}, for the example's score"
)
def frequency_is_consonant(deep: bool) -> ec.Outcome:
    return ec.search(
        families.bags(range(1, 5), range(20 if deep else 9)), lambda bag: max(ec.transducer(bag).values()) == 1
    )
