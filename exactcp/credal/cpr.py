"""The check that conformal prediction regions are imprecise highest density regions."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from exactcp.capacities.capacity import plausibility
from exactcp.capacities.contour import Contour
from exactcp.core.certificate import Certificate
from exactcp.core.errors import ExactCPError, InputError, ScoreError
from exactcp.core.labels import Event, Label
from exactcp.core.model import by_definition
from exactcp.core.numbers import Number, probability
from exactcp.core.text import counted, quoted, show
from exactcp.core.verdict import Verdict, Witness
from exactcp.credal.evidence import peak_evidence
from exactcp.credal.ihdr import Step, ihdr_path, ihdrs
from exactcp.credal.sets import credal_set

_LP_LABELS = 12
_NEAR = Fraction(1, 10**100)


@dataclass(frozen=True, repr=False)
class RegionMismatch(Witness):
    """A level at which the `region` is not the one and only member of `ihdrs`."""

    alpha: Fraction
    region: Event
    ihdrs: tuple[Event, ...]


def check_cpr_is_ihdr(
    contour: Contour,
    alpha: Number = None,
    region: Callable[[Fraction], Set[Label]] | None = None,
    method: str = "auto",
) -> Verdict:
    """Is the conformal region the one and only IHDR of the contour's credal set? The witness is a `RegionMismatch`.

    With `alpha=None` it covers all of [0, 1], since both sides are constant between breakpoints. The IHDRs come from
    the lower probabilities of all events, found by linear programs. Past 12 labels the default method uses the credal
    set's closed-form optima instead.

    `region` is a rival function from alpha to an event. It cannot be seen into, so it is tried at each breakpoint,
    just inside both ends of each gap and at its middle, and the scope says so.

    >>> pi = Contour({"A": "1/4", "B": 1})
    >>> bool(check_cpr_is_ihdr(pi))
    True
    >>> check_cpr_is_ihdr(pi, region=lambda alpha: {y for y in pi if pi[y] >= alpha}).message
    'At alpha = 1/4 the region is {A, B}, but the IHDR is {B}.'
    """
    plausibility(contour)
    if region is not None and not callable(region):
        raise InputError(f"region must be a function from alpha to a set of labels, not {quoted(region)}")
    credal, space = credal_set(contour), contour.space
    route = "definition" if by_definition(method) or len(space) <= _LP_LABELS else "auto"
    if alpha is None:
        path: list[Step] = ihdr_path(credal, method=route)
        breakpoints = sorted({step.start for step in path}.union(value for value, _ in contour.levels))
        levels = breakpoints if region is None else list(_probes(breakpoints))
    else:
        levels = breakpoints = [probability(alpha, "alpha")]
        path = [Step(levels[0], levels[0], tuple(ihdrs(credal, levels[0], method=route)))]
    starts, tried, witness = [step.start for step in path], [], None
    for level in levels:
        event = contour.region(level) if region is None else _ask(contour, region, level)
        tried.append((level, event))
        if (events := path[bisect_right(starts, level) - 1].events) != (event,):
            witness = RegionMismatch(level, event, events)
            break

    def message() -> str:
        name = "conformal region" if region is None else "region"
        if witness:
            found = f"IHDR{' is' if len(witness.ihdrs) == 1 else 's are'} {', '.join(map(space.show, witness.ihdrs))}"
            return f"At alpha = {show(witness.alpha)} the {name} is {space.show(witness.region)}, but the {found}."
        if alpha is not None:
            return f"At alpha = {show(levels[0])} the {name} {space.show(tried[0][1])} is the only IHDR."
        return f"The {name} is the only IHDR at {'every level' if region is None else 'each level tried'}."

    def scope() -> str:
        if alpha is not None:
            covered = f"alpha = {show(levels[0])}"
        elif region is None:
            covered = f"every alpha in [0, 1], through {counted(len(breakpoints), 'breakpoint')}"
        else:
            covered = f"{counted(len(levels), 'level')}: the breakpoints, and both ends and the middle of each gap"
        source = "linear programs for all events" if route == "definition" else "closed-form optima"
        return f"{covered}; {counted(len(space), 'label')}; lower probabilities from {source}"

    def certificate() -> Certificate:
        shown = [{"alpha": level, "event": sorted(space.positions(event))} for level, event in tried]
        regions = None if alpha is None and region is None and not witness else shown[-1:] if witness else shown
        claim = {"kind": "ihdr", "regions": regions, "holds": witness is None}
        return Certificate.of(contour, claim, peak_evidence(credal.statement))

    return Verdict(witness is None, message, scope, witness, certificate)


def _probes(breakpoints: list[Fraction]) -> Iterator[Fraction]:
    yield from breakpoints
    for share in (Fraction(1, 2), _NEAR, 1 - _NEAR):
        yield from (start + (stop - start) * share for start, stop in pairwise(breakpoints))


def _ask(contour: Contour, region: Callable[[Fraction], Set[Label]], level: Fraction) -> Event:
    try:
        event = region(level)
    except ExactCPError:
        raise
    except Exception as error:
        raise ScoreError(f"the region function raised {quoted(error)} at alpha = {show(level)}") from error
    return contour.space.event_at(contour.space.positions(event))
