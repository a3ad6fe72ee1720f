"""Which questions `analyse` asks about a contour, and by which route, given how many labels it has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactcp.capacities.capacity import plausibility
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_maxitive
from exactcp.capacities.monotonicity import check_alternating
from exactcp.core.labels import Event, Label
from exactcp.core.verdict import Verdict
from exactcp.credal import CredalSet, Vertices, check_coherent, check_cpr_is_ihdr, credal_set, ihdr_path, ihdrs
from exactcp.credal.ihdr import Step

LP_LABELS = 8
DEFINITION_LABELS = 14
_LP_BITS, _LP_LABELS_AT_ANY_LENGTH = 670, 4  # 670 bits hold 200 digits
_LISTED_LABELS = 10**6  # in all regions together
_LISTED_COORDINATES = 3 * 10**6

CPR_IS_IHDR = "CPR = IHDR"
_CHECKS: dict[str, Callable[..., Verdict]] = {
    "k-alternating": check_alternating,
    "coherent": check_coherent,
    "tropically additive": check_maxitive,
}


@dataclass(frozen=True)
class Analysis:
    """A consonant contour, at one level or at all. A part is None where it would take too long."""

    contour: Contour
    alpha: Fraction | None

    @cached_property
    def credal(self) -> CredalSet:
        """The contour's credal set."""
        return credal_set(self.contour)

    @property
    def method(self) -> str:
        """How the checks and the IHDRs are found."""
        return "definition" if len(self.contour) <= DEFINITION_LABELS else "auto"

    @property
    def by_lp(self) -> bool:
        """Whether the vertices come from linear programs, whose cost grows with the labels and with the digits."""
        bits = max(value.denominator.bit_length() for value in self.contour.ordered_values)
        return len(self.contour) <= (LP_LABELS if bits <= _LP_BITS else _LP_LABELS_AT_ANY_LENGTH)

    @property
    def _can_list_regions(self) -> bool:
        return len(self.contour.levels) * len(self.contour) <= _LISTED_LABELS

    @cached_property
    def focal_sets(self) -> Mapping[Event, Fraction] | None:
        """The focal sets with their masses."""
        return self.contour.focal_sets() if self._can_list_regions else None

    def bounds(self) -> Iterator[tuple[Event, Fraction, Fraction]]:
        """Every event but the empty one, the smaller first, with its lower and upper probability."""
        upper = plausibility(self.contour)
        lower = upper.conjugate()
        return ((event, lower(event), upper(event)) for event in upper.events() if event)

    def listed(self, event: Event) -> list[Label]:
        """An event as a list in label order."""
        return sorted(event, key=self.contour.space.position)

    @cached_property
    def vertex_count(self) -> int:
        """The number of vertices."""
        return len(self.vertices or ()) if self.by_lp else self.credal.vertex_count()

    @cached_property
    def vertices(self) -> Vertices | None:
        """The vertices."""
        if self.by_lp:
            return self.credal.vertices(method="lp")
        return self.credal.vertices() if self.vertex_count * len(self.contour) <= _LISTED_COORDINATES else None

    @cached_property
    def volume(self) -> Fraction | None:
        """The credal set's share of the simplex."""
        return self.credal.volume() if len(self.contour) <= DEFINITION_LABELS else None

    @cached_property
    def steps(self) -> list[Step] | None:
        """The IHDRs for each range of alpha, or at the one level."""
        if self.alpha is not None:
            return [Step(self.alpha, self.alpha, tuple(ihdrs(self.credal, self.alpha, method=self.method)))]
        return ihdr_path(self.credal, method=self.method) if self._can_list_regions else None

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """The checks that ran. With many labels the first three are left out: a fast route would only assume them."""
        verdicts = {}
        if self.method == "definition":
            verdicts = {name: check(self.contour, method="definition") for name, check in _CHECKS.items()}
        if self.steps is not None:
            verdicts[CPR_IS_IHDR] = check_cpr_is_ihdr(self.contour, self.alpha, method=self.method)
        return verdicts

    @property
    def not_run(self) -> dict[str, str]:
        """The checks that did not run, each with the reason."""
        too_many = f"It tries all events, which this command does for up to {DEFINITION_LABELS} labels."
        reasons = dict.fromkeys(_CHECKS, too_many)
        reasons[CPR_IS_IHDR] = "There are too many regions to list; --alpha checks one level."
        return {name: reason for name, reason in reasons.items() if name not in self.verdicts}
