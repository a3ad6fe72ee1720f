"""The extreme k-monotone lower probabilities."""

import exactcp as ec
from exactcp import families

SOURCE = "Quaeghebeur and de Cooman"


@ec.claim(
    "For k = 1, 2, ... there are 18, 8 and 7 extreme k-monotone lower probabilities on 3 labels, "
    "and 166, 41, 16 and 15 on 4.",
    source=SOURCE,
)
def extreme_counts() -> ec.Outcome:
    def holds(labels: int, k: int, count: int) -> bool:
        models = set(families.extreme_lower_probabilities(labels, k))
        return len(models) == count and all(ec.check_monotone(low, k, "definition") for low in models)

    counts = [(3, 1, 18), (3, 2, 8), (3, 3, 7), (4, 1, 166), (4, 2, 41), (4, 3, 16), (4, 4, 15)]
    return ec.search(families.listed(counts, "published counts"), holds)
