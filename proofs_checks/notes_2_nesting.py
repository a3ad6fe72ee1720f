"""Regions shrink as the level rises."""

from typing import Any

import exactcp as ec
from exactcp import families, symbolic
from proofs_checks._cases import Answers

SOURCE = "Lecture notes, equation (3)"


@ec.claim("If ε₁ ≥ ε₂, the region at ε₁ lies within the region at ε₂.", source=SOURCE)
def regions_nest(deep: bool) -> Answers:
    def nested(pi: Any, first: Any, second: Any) -> Any:
        return symbolic.if_then(first >= second, pi.region(first) <= pi.region(second))

    contours = families.contours(range(1, 5 if deep else 4), 3, consonant=False)
    yield ec.search(families.product(contours, families.levels(6), families.levels(6)), nested)
    yield ec.prove([symbolic.contour(100 if deep else 40, consonant=False), symbolic.level(), symbolic.level()], nested)
