"""What follows for aleatoric uncertainty? Measured by lower entropy, there is none."""

import exactcp as ec
from exactcp import families
from proofs_checks._cases import Answers, corners, small_contours

SOURCE = "Poster, second open question"


@ec.claim("The lower entropy of M is 0, so the usual split calls all uncertainty epistemic.", source=SOURCE)
def lower_entropy_is_zero(deep: bool) -> Answers:
    def holds(pi: ec.Contour) -> bool:
        return any(1 in point for point in corners(pi))  # a point mass has entropy 0, and no law has less

    yield ec.search(small_contours(deep), holds)
    yield ec.search(families.bags(3, range(30 if deep else 9)), lambda bag: holds(ec.transducer(bag)))
