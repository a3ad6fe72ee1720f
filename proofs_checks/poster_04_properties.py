"""The upper probability of a conformal transducer preserves suprema, is coherent and is tropically additive."""

from itertools import combinations
from typing import Any

import exactcp as ec
from exactcp import families, symbolic
from proofs_checks._cases import Answers, lower_envelope, small_contours, subsets

SOURCE = "Poster, lemma of section 4"


@ec.claim("pl of the union of any collection of events is the supremum of their values.", source=f"{SOURCE} (i)")
def preserves_suprema(deep: bool) -> ec.Outcome:
    def holds(pi: ec.Contour) -> bool:
        pl = ec.plausibility(pi)
        value = {event: pl(event) for event in pl.events()}
        return all(
            value[frozenset().union(*events)] == max(map(value.__getitem__, events), default=0)
            for events in subsets(value)
        )

    return ec.search(families.order_types(range(1, 5 if deep else 4), up_to_relabelling=deep), holds)


@ec.claim("pl is coherent, and its conjugate is the lower envelope of its credal set.", source=f"{SOURCE} (ii)")
def coherent(deep: bool) -> Answers:
    def holds(pi: ec.Contour) -> ec.Verdict | bool:
        pl, envelope = ec.plausibility(pi), lower_envelope(pi)
        conjugates = all(
            pl.conjugate()(event) == envelope(event) and envelope.conjugate()(event) == pl(event)
            for event in pl.events()
        )
        return conjugates and ec.check_coherent(pl, "definition")

    yield ec.search(small_contours(deep), holds)
    yield ec.prove(symbolic.contour(4), lambda pi: symbolic.is_a(pi, "coherent"))


@ec.claim("Consonant or not, the maximum of a contour over events is tropically additive.", source=f"{SOURCE} (iii)")
def tropically_additive(deep: bool) -> Answers:
    def additive(pi: Any, a: Any, b: Any) -> Any:
        return pi.upper(a | b) == symbolic.maximum([pi.upper(a), pi.upper(b)])

    contours = families.contours(range(1, 5 if deep else 4), 3, consonant=False)
    yield ec.search(contours, lambda pi: all(additive(pi, a, b) for a, b in combinations(subsets(pi), 2)))
    labels = 20 if deep else 10
    yield ec.prove(
        [symbolic.contour(labels, consonant=False), symbolic.event(labels), symbolic.event(labels)], additive
    )


@ec.claim("Without consonance the credal set is empty, so coherence needs it.", source=f"{SOURCE}, its premise")
def empty_without_consonance(deep: bool) -> ec.Outcome:
    def incurs_sure_loss(pi: ec.Contour) -> bool:
        bounds = [ec.Bound(event, upper=pi.upper(event)) for event in subsets(pi)]
        return not ec.check_avoids_sure_loss(ec.Assessment(pi.labels, bounds), "definition")

    contours = families.contours(range(1, 6 if deep else 4), 4, consonant=False)
    return ec.search(contours, incurs_sure_loss, given=lambda pi: max(pi.values()) < 1)
