"""The conjecture on half-coherence."""

import exactcp as ec

SOURCE = "Poster, conjecture of section 5"


ec.not_checkable(
    "half_coherence",
    "The main reason that M is not vacuous is that conformal prediction enjoys half-coherence.",
    reason="it offers an explanation, and is not a formal statement",
    source=SOURCE,
)
