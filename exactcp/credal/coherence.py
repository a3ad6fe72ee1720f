"""Avoiding sure loss, coherence and its correction (Walley, 1991; for conditional bounds, Williams, 1975)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.core.certificate import Certificate
from exactcp.core.errors import ModelError
from exactcp.core.integers import normalised
from exactcp.core.labels import Event, Point
from exactcp.core.model import by_definition
from exactcp.core.text import counted, listing, show
from exactcp.core.verdict import Verdict, Witness
from exactcp.credal.assessment import Assessment, Bound, Side
from exactcp.credal.conditioning import bets_of, peel
from exactcp.credal.evidence import peak_evidence
from exactcp.credal.sets import CredalSet, credal_set
from exactcp.credal.statements import AssessmentStatement, ContourStatement, HullStatement, Statement, statement_of
from exactcp.polyhedra.box import Box
from exactcp.polyhedra.nested import Nested
from exactcp.polyhedra.reach import tight_vertices
from exactcp.polyhedra.supermodular import Supermodular
from exactcp.polyhedra.tiny import Tiny

Bounds: TypeAlias = Contour | Capacity | Assessment | CredalSet
B = TypeVar("B", bound=Bounds)


@dataclass(frozen=True, repr=False)
class SureLoss(Witness):
    """`stakes` on some bounds that lose at least `loss` on every label `on` which any of them is in force.

    A stake buys at a lower bound or sells at an upper one. `on` is the whole space unless all those are conditional.
    """

    stakes: dict[Bound, Fraction]
    loss: Fraction
    on: Event


@dataclass(frozen=True, repr=False)
class UnreachableBound(Witness):
    """A `bound` that the model itself improves to `implied`."""

    bound: Bound
    implied: Fraction


def check_avoids_sure_loss(model: Bounds, method: str = "auto") -> Verdict:
    """Can no stakes on the bounds lose whatever happens? The witness is a `SureLoss`.

    Conditional bounds must avoid partial loss: no stakes may lose whenever one of their conditions occurs.

    >>> from exactcp import LowerProbability
    >>> print(check_avoids_sure_loss(LowerProbability("ab", [0, "2/3", "2/3", 1])).message)
    The model incurs sure loss: the stakes 1 on P({a}) ≥ 2/3, 1 on P({b}) ≥ 2/3 lose at least 1/3 whatever happens.
    """
    return _check(model, "avoids sure loss", method)


def check_coherent(model: Bounds, method: str = "auto") -> Verdict:
    """Does the model avoid sure loss, and is each bound as tight as the others make it?

    The witness is a `SureLoss` or an `UnreachableBound`. A credal set stands for the model that it was built from,
    and a convex hull, which states no bounds, for its lower envelope.
    """
    return _check(model, "coherent", method)


def natural_extension(model: B, method: str = "auto") -> B:
    """The coherent correction: a model of the same kind with each bound moved to the value that the model implies."""
    credal = credal_set(model)
    corrected: Any = model
    if isinstance(model, CredalSet) and isinstance(model.model, Capacity | Assessment):
        corrected = CredalSet(natural_extension(model.model, method))
    elif isinstance(model, Capacity):
        lower = credal.lower_probability(method)
        corrected = lower if model.kind == "lower" else lower.conjugate()
    elif isinstance(model, Assessment):
        if not (verdict := check_avoids_sure_loss(model, method)):
            raise ModelError(f"there is no coherent correction. {verdict.message}")

        def tightened(bound: Bound) -> Bound:
            ends = ((credal.lower, bound.lower), (credal.upper, bound.upper))
            low, high = (
                None if end is None else find(bound.event_or_gamble, bound.given, method) for find, end in ends
            )
            return Bound(bound.event_or_gamble, low, high, bound.given)

        corrected = Assessment(model.space, map(tightened, model.bounds))
    return corrected  # type: ignore[no-any-return]


@dataclass(frozen=True)
class _Outcome:
    """What a check found. `stakes` lose, if need be together with a stake of 1 against the `unreachable` row.

    Otherwise the model passes. Each of the `chains` is points that settle all its bounds in turn; they are None if
    the model's structure decided.
    """

    stakes: dict[int, Fraction] | None = None
    unreachable: int | None = None
    chains: list[list[Point]] | None = None


def _check(model: Bounds, kind: str, method: str) -> Verdict:
    literally, coherent = by_definition(method), kind == "coherent"
    if isinstance(model, Contour) and not model.is_consonant:
        return _check_subnormal(model, kind)
    given = model.model if isinstance(model, CredalSet) else model
    own = model.statement if isinstance(model, CredalSet) else statement_of(model)
    if isinstance(own, HullStatement):
        return _check(CredalSet(given).lower_probability(), kind, method)
    statement = statement_of(_tabled(given)) if literally and isinstance(own, ContourStatement) else own
    found = _decide(statement, coherent, literally)
    holds = found.stakes is None

    def witness() -> SureLoss | UnreachableBound | None:
        if found.unreachable is None:
            return None if found.stakes is None else _sure_loss(statement, found.stakes)
        bound, credal = statement.bound(found.unreachable), CredalSet(statement.model)
        find = credal.upper if bound.lower is None else credal.lower
        return UnreachableBound(bound, find(bound.event_or_gamble, bound.given, method))

    def message() -> str:
        return _sentence(statement, verdict.witness, coherent)

    def scope() -> str:
        sides = given.sides if isinstance(given, Assessment) else None
        bounds = "all events" if sides is None else counted(len(sides), "inequality", "inequalities")
        if found.chains is not None or not holds:
            route = "by exact linear programs"
        else:
            route = "by its vertices" if isinstance(own.fastest, Tiny) else "by the model's structure"
        return f"{bounds} on {counted(len(own.space), 'label')}, {route}"

    def certificate() -> Certificate:
        evidence: dict[str, Any]
        if found.stakes is not None:
            against = None if found.unreachable is None else own.number(found.unreachable)
            evidence = {"stakes": own.numbered(found.stakes), "against": against}
        elif isinstance(own, ContourStatement):
            evidence = peak_evidence(own)
        else:
            evidence = {"chains": found.chains or _decide(own, coherent, literally=True).chains}
        return Certificate.of(given, {"kind": kind, "holds": holds}, evidence)

    verdict = Verdict(holds, message, scope, witness, certificate)
    return verdict


def _tabled(model: object) -> Capacity:
    capacity = as_capacity(model)
    return type(capacity).unchecked(capacity.space, capacity.numerators, capacity.denominator)


def _decide(statement: Statement, coherent: bool, literally: bool) -> _Outcome:
    if isinstance(statement, AssessmentStatement) and statement.assessment.is_conditional:
        return _decide_conditional(statement.assessment, coherent)
    if not literally and _passes_by_structure(statement, coherent):
        return _Outcome()
    polytope, system = statement.stated, statement.stated.system
    chains: list[list[Point]] = []
    for found in tight_vertices(system) if coherent else ():
        if not isinstance(found, int):
            chains.append([normalised(found)])
        elif chains or polytope.farkas is None:
            stakes = statement.stakes(polytope.multipliers(tuple(map(Fraction, system.row(found)[0]))))
            against = statement.stakes({found: Fraction(1)})[found]
            return _Outcome({row: stake / against for row, stake in stakes.items()}, found)
        else:
            break
    if chains:
        return _Outcome(chains=chains)
    if (best := polytope.minimum((Fraction(0),) * polytope.size)) is not None:
        return _Outcome(chains=[[best.point]])
    return _Outcome(statement.stakes(polytope.farkas or {}))


def _passes_by_structure(statement: Statement, coherent: bool) -> bool:
    if isinstance(polytope := statement.fastest, Box) and isinstance(statement, AssessmentStatement):
        return not coherent or all(_reached(polytope, statement, side) for side in statement.assessment.sides)
    if isinstance(polytope, Tiny):
        return polytope.is_met(tightly=coherent)
    return isinstance(polytope, Nested | Supermodular)


def _reached(box: Box, statement: Statement, side: Side) -> bool:
    [at] = statement.space.positions(frozenset(side.bound.event_or_gamble))
    return side.value == (box.lowest if side.sign > 0 else box.highest)[at]


def _decide_conditional(assessment: Assessment, coherent: bool) -> _Outcome:
    """A bound is reached just when the model still avoids partial loss with the opposite bound added."""
    bets = bets_of(assessment)
    if (peeled := peel(bets)).left:
        return _Outcome(peeled.stakes)
    chains = [peeled.points]
    for row, bet in enumerate(bets if coherent else ()):
        if (peeled := peel([*bets, bet.opposite()])).left:
            against = peeled.stakes.pop(len(bets))
            return _Outcome({number: stake / against for number, stake in peeled.stakes.items()}, row)
        chains.append(peeled.points)
    return _Outcome(chains=chains)


def _check_subnormal(contour: Contour, kind: str) -> Verdict:
    """The whole space is offered for sale below 1."""
    top, labels = contour.credibility, frozenset(contour)
    message = (
        f"The contour incurs sure loss: its largest value is {show(top)}, so selling the whole space at that price "
        f"loses {show(1 - top)}. normalised('raise') or normalised('divide') makes it consonant."
    )
    evidence = {"stakes": [[contour.ordered_values.index(top), Fraction(1)]], "against": None}
    witness = SureLoss({Bound(labels, upper=top): Fraction(1)}, 1 - top, labels)
    certificate = Certificate.of(contour, {"kind": kind, "holds": False}, evidence)
    return Verdict(False, message, f"all events on {counted(len(labels), 'label')}", witness, certificate)


def _sure_loss(statement: Statement, stakes: dict[int, Fraction]) -> SureLoss:
    space, unit = statement.space, min(stakes.values())
    named: dict[Bound, Fraction] = {}
    for row, stake in sorted(stakes.items()):
        bound = statement.bound(row)
        named[bound] = named.get(bound, Fraction(0)) + stake / unit
    gains = [(stake, Assessment(space, [bound]).sides[0].gain(space)) for bound, stake in named.items()]
    on = frozenset().union(*(bound.given or space.labels for bound in named))
    loss = min(-sum((stake * gain[at] for stake, gain in gains), Fraction(0)) for at in space.positions(on))
    return SureLoss(named, loss, on)


def _sentence(statement: Statement, witness: SureLoss | UnreachableBound | None, coherent: bool) -> str:
    space = statement.space
    if witness is None:
        return "The model is coherent: each of its bounds is reached." if coherent else "The model avoids sure loss."
    if isinstance(witness, UnreachableBound):
        return (
            f"The model is not coherent: it states {witness.bound.describe(space)}, but it implies "
            f"{witness.bound.name(space)} {'≤' if witness.bound.lower is None else '≥'} {show(witness.implied)}."
        )
    stakes = (f"{show(stake)} on {bound.describe(space)}" for bound, stake in witness.stakes.items())
    sure = len(witness.on) == len(space)
    return (
        f"The model {'is not coherent, as it ' * coherent}incurs {'sure' if sure else 'partial'} loss: the stakes "
        f"{listing(stakes, len(witness.stakes))} lose at least {show(witness.loss)} "
        + ("whatever happens." if sure else f"whenever {space.show(witness.on)} occurs, and are called off otherwise.")
    )
