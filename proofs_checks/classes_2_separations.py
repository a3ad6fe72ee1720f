"""No class in the chain equals the next."""

import exactcp as ec

SOURCE = "The classes behind sections 3 and 4 of the poster"


@ec.claim("Every belief function is consonant.", source=SOURCE, expected="refuted")
def belief_implies_consonant() -> ec.Outcome:
    return ec.implies("belief", "consonant", labels=range(1, 5))


@ec.claim("Every monotone lower probability that avoids sure loss is coherent.", source=SOURCE, expected="refuted")
def avoids_sure_loss_implies_coherent() -> ec.Outcome:
    return ec.implies(["monotone", "avoids sure loss"], "coherent", labels=range(1, 5))


@ec.claim("Every monotone lower probability avoids sure loss.", source=SOURCE, expected="refuted")
def monotone_implies_avoids_sure_loss() -> ec.Outcome:
    return ec.implies("monotone", "avoids sure loss", labels=range(1, 5))
