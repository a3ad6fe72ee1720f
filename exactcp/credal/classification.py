"""Where a model stands among the classes of lower probability."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from exactcp.capacities.additivity import check_precise
from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_consonant
from exactcp.capacities.monotonicity import check_alternating, check_monotone, order_of
from exactcp.core.errors import InputError
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import quoted, show
from exactcp.core.verdict import Verdict
from exactcp.credal.assessment import Assessment
from exactcp.credal.coherence import Bounds, check_avoids_sure_loss, check_coherent
from exactcp.credal.sets import CredalSet, credal_set

_ORDERS = {"monotone": 1, "2-monotone": 2, "belief": None}
_CLASSES = ("monotone", "avoids sure loss", "coherent", "2-monotone", "belief", "consonant", "precise")


@dataclass(frozen=True, repr=False)
class Classification(Summarised):
    """A `Verdict` for each class, also as `classification["coherent"]`, and the exact `order` of monotonicity.

    The order is 0 for a model that is not monotone, `math.inf` for a belief function, and None for an assessment that
    incurs loss. `subject` says what was classified.
    """

    order: int | float | None
    verdicts: Mapping[str, Verdict]
    subject: str

    def __getitem__(self, name: str) -> Verdict:
        if name not in self.verdicts:
            raise InputError(
                f"there is no verdict on {quoted(name)}; there are {', '.join(map(quoted, self.verdicts))}"
            )
        return self.verdicts[name]

    def summary(self, most: int | None = None) -> Summary:
        order = "none" if self.order is None else "∞" if self.order == inf else show(self.order)
        rows = [(name, "yes", "") if held else (name, "no", held.message) for name, held in self.verdicts.items()]
        title = f"{self.subject}. Order of monotonicity: {order}"
        return Summary.first(most, title, ("class", "holds", "witness"), rows, len(rows))

    def __repr__(self) -> str:
        summary = self.summary()
        return "\n".join([summary.title, *(f"{name}: {held} {why}".rstrip() for name, held, why in summary.rows)])


def classify(model: Bounds, method: str = "auto") -> Classification:
    """Check every class from "monotone" to "precise". "belief" means monotone of every order.

    An upper probability is classified as its conjugate is, with witnesses in its own terms. An assessment is checked
    for loss and coherence as stated, and for the other classes through its lower envelope on events. A credal set is
    classified through that envelope alone.

    >>> from exactcp import LowerProbability
    >>> found = classify(LowerProbability("abc", [0, 0, 0, 1, 0, 1, 1, 2], denominator=2))
    >>> found.order, [name for name, verdict in found.verdicts.items() if not verdict]
    (2, ['belief', 'consonant', 'precise'])
    """
    table: Capacity | Contour
    if isinstance(model, CredalSet):
        stated: Bounds = model.lower_probability(method)
        subject = "The lower envelope of a credal set"
    elif isinstance(model, Assessment):
        stated, subject = model, "An assessment; past coherence, its lower envelope on events"
    else:
        stated, subject = model, "A lower probability" if as_capacity(model).kind == "lower" else "An upper probability"
    verdicts = {"avoids sure loss": check_avoids_sure_loss(stated, method), "coherent": check_coherent(stated, method)}
    if isinstance(stated, Capacity | Contour):
        table = stated
    elif verdicts["avoids sure loss"]:
        table = credal_set(stated).lower_probability(method)
    else:
        return Classification(None, verdicts, "An assessment")
    check = check_monotone if as_capacity(table).kind == "lower" else check_alternating
    verdicts |= {name: check(table, k, method) for name, k in _ORDERS.items()}  # type: ignore[arg-type]
    verdicts |= {"consonant": check_consonant(table, method), "precise": check_precise(table, method)}
    return Classification(order_of(verdicts["belief"]), {name: verdicts[name] for name in _CLASSES}, subject)
