"""Each kind of model as a polytope, in three ways: as stated, with no structure, and by its fastest route."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from exactcp.capacities.capacity import Capacity, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import underlying_contour
from exactcp.capacities.monotonicity import negative_difference
from exactcp.core.errors import ModelError
from exactcp.core.integers import integer_array, over_common_denominator
from exactcp.core.labels import Point
from exactcp.core.limits import ENTRIES, require_within
from exactcp.core.model import Model
from exactcp.core.text import quoted
from exactcp.credal.assessment import Assessment, Bound
from exactcp.credal.hull import Hull
from exactcp.polyhedra.box import Box
from exactcp.polyhedra.generated import Generated
from exactcp.polyhedra.nested import Nested
from exactcp.polyhedra.polytope import Polytope
from exactcp.polyhedra.supermodular import Supermodular
from exactcp.polyhedra.systems import MatrixSystem, SubsetSystem, System, Vector
from exactcp.polyhedra.tiny import TINY_SIZE, Tiny


def statement_of(model: object) -> "Statement":
    """The statement of a model."""
    if isinstance(model, Capacity | Contour):
        capacity = as_capacity(model)
        return TableStatement(capacity) if capacity.contour is None else ContourStatement(model, capacity.contour)
    if isinstance(model, Assessment):
        return AssessmentStatement(model)
    if isinstance(model, Hull):
        return HullStatement(model)
    raise ModelError(f"give a Contour, a LowerProbability, an UpperProbability or an Assessment, not {quoted(model)}")


class Statement:
    """A model's own inequalities. Certificates and witnesses refer to the rows of `stated.system`."""

    def __init__(self, model: Model) -> None:
        self.model, self.space = model, model.space

    @cached_property
    def stated(self) -> Polytope:
        """The polytope with the model's own rows."""
        raise NotImplementedError

    @cached_property
    def literal(self) -> Polytope:
        """The polytope of the definition, which uses no structure."""
        return self.stated

    @cached_property
    def fastest(self) -> Polytope:
        """The polytope with whatever structure it is found to have."""
        return self.stated

    def bound(self, row: int) -> Bound:
        """A row as the user would state it."""
        raise NotImplementedError

    def bounds(self) -> Iterator[Bound]:
        """Bounds that describe the credal set, in any order of the labels."""
        return map(self.bound, range(self.stated.system.count))

    def number(self, row: int) -> int:
        """A row's number in a certificate."""
        return row

    def stakes(self, multipliers: dict[int, Fraction]) -> dict[int, Fraction]:
        """Multipliers on the integer rows as stakes on the model's own bounds, still keyed by row."""
        return multipliers

    def numbered(self, stakes: dict[int, Fraction]) -> list[list[int | Fraction]]:
        """Stakes as a certificate holds them."""
        return [[self.number(row), stake] for row, stake in sorted(stakes.items())]


class ContourStatement(Statement):
    """Row i: the labels that are no more plausible than label i have at most its value together."""

    def __init__(self, model: Model, contour: Contour) -> None:
        super().__init__(model)
        self.contour = contour

    @cached_property
    def stated(self) -> Polytope:
        return Nested(self.contour.ordered_values, self.contour.levels)

    @cached_property
    def literal(self) -> Polytope:
        return TableStatement(as_capacity(self.model)).stated

    def bound(self, row: int) -> Bound:
        value = self.contour.ordered_values[row]
        return Bound(self.contour.keys() - self.contour.region(value), upper=value)


class TableStatement(Statement):
    """Row i: the event with bit mask i has at least its lower probability."""

    def __init__(self, model: Capacity) -> None:
        super().__init__(model)
        self.capacity, self.lower = model, model.as_lower()

    @cached_property
    def stated(self) -> Polytope:
        return Polytope(SubsetSystem(self.lower.numerators, self.lower.denominator))

    @cached_property
    def fastest(self) -> Polytope:
        table, scale = self.lower.numerators, self.lower.denominator
        if len(self.space) <= TINY_SIZE:
            return Tiny(table, scale)
        if (contour := underlying_contour(self.capacity)) is not None:
            return Nested(contour.ordered_values, contour.levels)
        return self.stated if negative_difference(table, scale, 2, least=False) else Supermodular(table, scale)

    def number(self, row: int) -> int:
        return row if self.capacity.kind == "lower" else len(self.lower.numerators) - 1 - row

    def bound(self, row: int) -> Bound:
        mask = self.number(row)
        ends = (self.capacity.at(mask), None) if self.capacity.kind == "lower" else (None, self.capacity.at(mask))
        return Bound(self.space.event(mask), *ends)


class AssessmentStatement(Statement):
    """Row i is side i of the assessment, times a factor that makes its left-hand side whole."""

    def __init__(self, model: Assessment) -> None:
        super().__init__(model)
        self.assessment = model

    @cached_property
    def _rows(self) -> list[tuple[Vector, Fraction, int]]:
        size = len(self.space)
        remedy = "state fewer bounds or labels"
        require_within(max(size, len(self.assessment.sides)) * size, ENTRIES, "entries in an LP", remedy)
        rows: list[tuple[Vector, Fraction, int]] = []
        for side in self.assessment.sides:
            if side.bound.given is None:
                row, factor = over_common_denominator(self.space.gamble(side.bound.event_or_gamble))
                rows.append(([side.sign * entry for entry in row], side.sign * side.value * factor, factor))
            else:
                row, factor = over_common_denominator(side.gain(self.space))
                rows.append((row, Fraction(0), factor))
        return rows

    def system(self) -> System:
        """The rows."""
        bounds, scale = over_common_denominator([bound for _, bound, _ in self._rows])
        return MatrixSystem(len(self.space), [row for row, _, _ in self._rows], bounds, scale)

    @cached_property
    def stated(self) -> Polytope:
        return Polytope(self.system())

    @cached_property
    def fastest(self) -> Polytope:
        ends = self._intervals()
        return self.stated if ends is None else Box(*ends, self.system)

    def _intervals(self) -> tuple[Point, Point] | None:
        """The ends of each label's interval, if the bounds are all on single labels and can all be met."""
        lows, highs = [Fraction(0)] * len(self.space), [Fraction(1)] * len(self.space)
        for side in self.assessment.sides:
            event = side.bound.event_or_gamble
            if not isinstance(event, frozenset) or len(event) != 1 or side.bound.given is not None:
                return None
            [at] = self.space.positions(event)
            if side.sign > 0:
                lows[at] = max(lows[at], side.value)
            else:
                highs[at] = min(highs[at], side.value)
        met = sum(lows) <= 1 <= sum(highs) and all(low <= high for low, high in zip(lows, highs, strict=True))
        return (tuple(lows), tuple(highs)) if met else None

    def bound(self, row: int) -> Bound:
        return self.assessment.sides[row].alone()

    def bounds(self) -> Iterator[Bound]:
        return self.assessment.keyed_bounds()

    def stakes(self, multipliers: dict[int, Fraction]) -> dict[int, Fraction]:
        return {row: multiplier * self._rows[row][2] for row, multiplier in multipliers.items()}


class HullStatement(Statement):
    """Points state no inequality. The rows are the hull's facets and equations."""

    def __init__(self, model: Hull) -> None:
        super().__init__(model)
        self.hull = model

    @cached_property
    def stated(self) -> Generated:
        return Generated(integer_array([over_common_denominator(point)[0] for point in self.hull.points]))

    def bound(self, row: int) -> Bound:
        return Bound(dict(zip(self.space.labels, self.stated.system.row(row)[0], strict=True)), lower=0)
