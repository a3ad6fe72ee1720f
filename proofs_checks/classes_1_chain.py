"""Each class of lower probability lies in the next."""

import exactcp as ec

SOURCE = "The classes behind sections 3 and 4 of the poster"


@ec.claim("Every consonant lower probability is a belief function.", source=SOURCE)
def consonant_implies_belief(deep: bool) -> ec.Outcome:
    return ec.implies("consonant", "belief", labels=range(1, 7 if deep else 5))


@ec.claim("Every belief function is 2-monotone.", source=SOURCE)
def belief_implies_two_monotone(deep: bool) -> ec.Outcome:
    return ec.implies("belief", "2-monotone", labels=range(1, 9 if deep else 5))


@ec.claim("Every 2-monotone lower probability is coherent.", source=SOURCE)
def two_monotone_implies_coherent(deep: bool) -> ec.Outcome:
    return ec.implies("2-monotone", "coherent", labels=range(1, 7 if deep else 5))


@ec.claim("Every coherent lower probability avoids sure loss.", source=SOURCE)
def coherent_implies_avoids_sure_loss(deep: bool) -> ec.Outcome:
    return ec.implies("coherent", "avoids sure loss", labels=range(1, 7 if deep else 5))
