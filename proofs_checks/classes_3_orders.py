"""Each order of monotonicity is stricter than the one before, given enough labels."""

import exactcp as ec
from exactcp import families

SOURCE = "Chateauneuf and Jaffray (1989), for the definition"


@ec.claim("Every 2-monotone lower probability is 3-monotone.", source=SOURCE, expected="refuted")
def two_monotone_implies_three_monotone() -> ec.Outcome:
    return ec.search(
        families.lower_probabilities(range(1, 5), 2),
        lambda low: ec.check_monotone(low, 3, "definition"),
        given=lambda low: ec.check_monotone(low, 2, "definition"),
    )


@ec.claim(
    "k-monotone implies (k+1)-monotone on k labels. On k + 1, the model with 1/k on the events of k labels "
    "and 0 below separates them.",
    source=SOURCE,
)
def orders_separate_on_one_more_label(deep: bool) -> ec.Outcome:
    def holds(k: int) -> ec.Outcome | bool:
        values = [{k: 1, k + 1: k}.get(mask.bit_count(), 0) for mask in range(2 ** (k + 1))]
        low = ec.LowerProbability(range(k + 1), values, denominator=k)
        separates = ec.check_monotone(low, k, "definition") and not ec.check_monotone(low, k + 1, "definition")
        return bool(separates) and ec.implies(f"{k}-monotone", f"{k + 1}-monotone", labels=range(1, k + 1))

    most = 6 if deep else 4
    return ec.search(families.listed(range(1, most + 1), f"orders k = 1 to {most}, over real values"), holds)
