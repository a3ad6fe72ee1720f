"""Credal sets: the mass functions that a model allows."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np

from exactcp.capacities.capacity import Capacity, LowerProbability, plausibility
from exactcp.capacities.contour import Contour
from exactcp.core.certificate import Certificate
from exactcp.core.errors import EmptyCredalSetError, InputError, ModelError
from exactcp.core.integers import primitive, unit_floats
from exactcp.core.labels import Gamble, Label, LabelSpace, Point
from exactcp.core.limits import ENTRIES, require_table, require_within
from exactcp.core.model import Model, by_definition
from exactcp.core.summary import Summary
from exactcp.core.text import counted, quoted, show
from exactcp.credal.assessment import Assessment, Bound, conditioning_event
from exactcp.credal.conditioning import Bet, bets_of, least_ratio, natural_ratio, peel
from exactcp.credal.evidence import certify_optimum, certify_vertices
from exactcp.credal.hull import Hull
from exactcp.credal.relations import escaping_point, intersection
from exactcp.credal.statements import Statement, statement_of
from exactcp.credal.vertices import Vertices
from exactcp.polyhedra.nested import Nested
from exactcp.polyhedra.polytope import Polytope
from exactcp.polyhedra.recovery import recover_vertices
from exactcp.polyhedra.systems import Vector


def credal_set(model: "Contour | Capacity | Assessment | CredalSet") -> "CredalSet":
    """The mass functions that meet every bound of a model. It is empty when the model incurs sure loss.

    >>> M = credal_set(Contour({"A": "1/4", "B": 1}))
    >>> M.vertices(), M.upper([4, 0])
    (<2 vertices: (0, 1), (1/4, 3/4)>, Fraction(1, 1))
    """
    return model if isinstance(model, CredalSet) else CredalSet(model)


def convex_hull(labels: Iterable[Label], points: Iterable[Any]) -> "CredalSet":
    """All mixtures of some mass functions, each a sequence in label order or a mapping."""
    return CredalSet(Hull(labels, points))


@dataclass(frozen=True, repr=False)
class Optimum:
    """An extreme expectation, with a vertex that attains it."""

    value: Fraction
    point: Point
    _certify: Callable[[], Certificate] = field(compare=False)

    @cached_property
    def certificate(self) -> Certificate:
        """The point, and stakes which prove that no other does better."""
        return self._certify()

    def __repr__(self) -> str:
        return f"<Optimum {show(self.value)} at {show(self.point)}>"


class CredalSet(Model):
    """A polytope of mass functions. Build one with `credal_set` or `convex_hull`.

    `method="definition"` uses general linear programs on all the model's bounds, and none of its structure.
    """

    model: Model
    statement: Statement

    def __init__(self, model: Model) -> None:
        statement = statement_of(model)
        vars(self).update(model=model, space=model.space, statement=statement)

    def polytope(self, method: str = "auto") -> Polytope:
        """The set as the polyhedral layer sees it."""
        return self.statement.literal if by_definition(method) else self.statement.fastest

    def nonempty(self, method: str = "auto") -> Polytope:
        """`polytope`, for a question that has no answer on the empty set."""
        if self.polytope(method).farkas is not None:
            raise _empty()
        return self.polytope(method)

    @property
    def is_empty(self) -> bool:
        """Whether no mass function meets the model."""
        return self.polytope().farkas is not None

    # Expectations

    def lower(
        self, event_or_gamble: Gamble, given: Set[Label] | None = None, method: str = "auto", regular: bool = False
    ) -> Fraction:
        """The least probability of an event or expectation of a gamble: the natural extension.

        With `given`, it is the generalised Bayes rule. Where the condition has lower probability zero that rule is
        silent, and the answer is the least value on the condition, unless conditional bounds imply more.
        `regular=True` takes instead the least over the mass functions that give the condition some probability.
        """
        return self._extreme(1, event_or_gamble, given, method, regular)

    def upper(
        self, event_or_gamble: Gamble, given: Set[Label] | None = None, method: str = "auto", regular: bool = False
    ) -> Fraction:
        """The greatest probability or expectation. See `lower`."""
        return self._extreme(-1, event_or_gamble, given, method, regular)

    def minimise(
        self, event_or_gamble: Gamble, given: Set[Label] | None = None, method: str = "auto", regular: bool = False
    ) -> Optimum:
        """`lower`, with a vertex that attains it and a certificate.

        A condition of lower probability zero needs `regular=True`, since no point need attain the natural extension.
        """
        return self._optimum(1, event_or_gamble, given, method, regular)

    def maximise(
        self, event_or_gamble: Gamble, given: Set[Label] | None = None, method: str = "auto", regular: bool = False
    ) -> Optimum:
        """`upper`, with a vertex that attains it and a certificate. See `minimise`."""
        return self._optimum(-1, event_or_gamble, given, method, regular)

    def lower_probability(self, method: str = "auto") -> LowerProbability:
        """The lower envelope on all events."""
        if isinstance(polytope := self.nonempty(method), Nested):
            return plausibility(Contour.unchecked(self.space, polytope.highest)).conjugate()
        require_table(len(self.space))
        return LowerProbability.unchecked(self.space, *polytope.least_sums())

    def _least_sum(self, positions: list[int], method: str) -> Fraction:
        if (value := self.polytope(method).least_sum(positions)) is None:
            raise _empty()
        return value

    def _extreme(self, sign: int, subject: Gamble, given: Set[Label] | None, method: str, regular: bool) -> Fraction:
        if given is None and isinstance(subject, Set):
            inside = self.space.positions(subject)
            if sign > 0:
                return self._least_sum(inside, method)
            return 1 - self._least_sum(list(set(range(len(self.space))).difference(inside)), method)
        if given is not None and not regular:
            condition = self.space.positions(conditioning_event(given))
            if not self._least_sum(condition, method):
                gamble = tuple(sign * value for value in self.space.gamble(subject))
                if self._bets is None:
                    return sign * min(gamble[at] for at in condition)
                return sign * natural_ratio(self._bets, gamble, condition)
        return self._optimum(sign, subject, given, method, regular=True).value

    @cached_property
    def _bets(self) -> list[Bet] | None:
        """The conditional bounds, which can say something where the set gives their condition no probability."""
        if not (isinstance(self.model, Assessment) and self.model.is_conditional):
            return None
        if peel(bets := bets_of(self.model)).left:
            raise ModelError(
                "the conditional bounds incur partial loss, so they imply nothing given an event of lower probability "
                "zero; check_avoids_sure_loss names the bounds that conflict"
            )
        return bets

    def _optimum(self, sign: int, subject: Gamble, given: Set[Label] | None, method: str, regular: bool) -> Optimum:
        gamble, polytope = self.space.gamble(subject), self.polytope(method)
        signed = gamble if sign > 0 else tuple(-value for value in gamble)
        if given is None:
            condition, best = None, polytope.minimum(signed)
            if best is None:
                raise _empty()
        else:
            condition = self.space.positions(conditioning_event(given))
            if not regular and not self._least_sum(condition, method):
                raise ModelError(
                    f"{self.space.show(given)} has lower probability zero, so no point need attain the natural "
                    "extension; use lower() or upper() for its value, or regular=True for the regular extension"
                )
            if (best := least_ratio(self.nonempty(method), signed, condition)) is None:
                raise ModelError(
                    f"{self.space.show(given)} has upper probability zero, so it has no regular extension; "
                    "lower() and upper() without regular=True give the natural extension"
                )
        certify = partial(certify_optimum, self.statement, sign, gamble, condition, best)
        return Optimum(best.value if sign > 0 else -best.value, best.point, certify)

    # Geometry

    def vertices(self, method: str = "auto") -> Vertices:
        """The extreme points. `method="lp"` recovers them from linear programs alone, through cvxpy."""
        if method not in ("auto", "lp", "definition"):
            raise InputError(f"method must be 'auto', 'lp' or 'definition', not {quoted(method)}")
        rows = recover_vertices(self.statement.literal.system) if method == "lp" else self.polytope(method).vertices
        return Vertices(self.space, rows, partial(certify_vertices, self.statement))

    def iter_vertices(self) -> Iterator[Point]:
        """Each extreme point in turn. A consonant or 2-monotone set does not list them first."""
        return self.polytope().iter_vertices()

    def vertex_count(self) -> int:
        """The number of extreme points. A consonant or 2-monotone set does not list them."""
        return self.polytope().vertex_count()

    def vertex_average(self) -> Point:
        """The mean of the extreme points."""
        return self.nonempty().vertex_average()

    def facets(self) -> list[Bound]:
        """One lower bound for each facet. Together with `equations` they describe the set, and none is redundant."""
        return [_as_bound(self.space, form, equal=False) for form in self.polytope().facets]

    def equations(self) -> list[Bound]:
        """Independent equations that hold on a flat set, apart from the total of 1. The empty set has a false one."""
        if self.is_empty:
            return [Bound(set(self.labels), 0, 0)]
        return [_as_bound(self.space, form, equal=True) for form in self.polytope().equations()]

    def edges(self) -> list[tuple[Point, Point]]:
        """The pairs of adjacent extreme points."""
        vertices, remedy = self.vertices(), "vertices() and facets() still work"
        require_within(vertices.numerators.size, ENTRIES, "coordinates at the ends of edges", remedy)
        points = list(vertices)
        return [(points[first], points[second]) for first, second in self.polytope().edges().T.tolist()]

    def dimension(self) -> int:
        """From 0 for a point to K - 1, and -1 for the empty set."""
        return self.polytope().dimension()

    def volume(self) -> Fraction:
        """The share of the simplex, which is 0 for a flat set."""
        return self.polytope().volume()

    def centre_of_mass(self) -> Point:
        """The centre of the uniform measure on the set, in its own dimension."""
        return self.nonempty().centre_of_mass()

    def to_cvxpy(self) -> tuple[Any, list[Any]]:
        """A cvxpy variable in label order, and constraints that keep it in the set. cvxpy works in floats."""
        import cvxpy

        point = cvxpy.Variable(len(self.space), name="p")
        constraints = [point >= 0, cvxpy.sum(point) == 1]
        if isinstance(self.model, Hull):
            weights = cvxpy.Variable(len(self.model.points), nonneg=True)
            constraints.append(point == np.array(self.model.points, float).T @ weights)
        elif (system := self.polytope().system).count:
            constraints.append(unit_floats(system.homogeneous()) @ point >= 0)
        return point, constraints

    # Relations

    def __bool__(self) -> bool:
        return not self.is_empty

    def __contains__(self, point: Any) -> bool:
        values = self.space.vector(point, "a point")
        return min(values) >= 0 and sum(values) == 1 and self.polytope().separator(values) is None

    def __le__(self, other: "CredalSet") -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return escaping_point(self.statement, other.statement) is None

    def __lt__(self, other: "CredalSet") -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self <= other and not other <= self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self.space.index.keys() == other.space.index.keys() and self <= other <= self

    def __hash__(self) -> int:
        return hash(None if self.is_empty else self.lower([hash(label) % 1009 for label in self.labels]))

    def __and__(self, other: "CredalSet") -> "CredalSet":
        if not isinstance(other, CredalSet):
            return NotImplemented
        return CredalSet(intersection(self.statement, other.statement))

    def __reduce__(self) -> tuple[Any, ...]:
        return CredalSet, (self.model,)

    def __repr__(self) -> str:
        return repr(self.model) if isinstance(self.model, Hull) else f"credal_set({self.model!r})"

    def record(self) -> dict[str, Any]:
        return self.model.record()

    def summary(self, most: int | None = None) -> Summary:
        """The vertices, or the model where listing them would take long."""
        if most is not None and len(self.space) > 6:
            inner = self.model.summary(most)
            return Summary(f"Credal set of: {inner.title}", inner.header, inner.rows, inner.omitted)
        vertices = sorted(self.vertices())
        title = f"Credal set with {counted(len(vertices), 'vertex', 'vertices')}"
        return Summary.first(most, title, list(map(show, self.labels)), vertices, len(vertices))


def _empty() -> EmptyCredalSetError:
    return EmptyCredalSetError("the credal set is empty; check_avoids_sure_loss names the bounds that conflict")


def _as_bound(space: LabelSpace, form: Vector, equal: bool) -> Bound:
    """form·p ≥ 0 with the least value of its gamble moved to 0, and on an event if it can be."""
    if equal and 2 * sum(entry > min(form) for entry in form) > len(form):
        form = [-entry for entry in form]
    least = min(form)
    gamble = primitive([entry - least for entry in form])
    value = Fraction(-least * max(gamble), max(form) - least)
    subject = space.event_at(at for at, entry in enumerate(gamble) if entry) if max(gamble) == 1 else list(gamble)
    return Bound(subject, value, value if equal else None)
