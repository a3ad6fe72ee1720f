"""Short ways to state the usual families of assessments."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from exactcp.core.errors import ModelError, NumberError
from exactcp.core.labels import Gamble, Label, LabelSpace, is_mapping, require_mapping
from exactcp.core.numbers import Number, exact, probability, whole
from exactcp.core.text import show
from exactcp.credal.assessment import Assessment, Bound


def probability_intervals(labels: Iterable[Label], lower: Gamble, upper: Gamble) -> Assessment:
    """A lower and an upper probability for each label, as lists in label order or as mappings.

    >>> probability_intervals("ab", ["1/4", 0], ["1/2", 1]).bounds[0]
    Bound({'a'}, lower='1/4', upper='1/2')
    """
    space = LabelSpace.of(labels, by_position=not (is_mapping(lower) and is_mapping(upper)))
    ends = zip(space.labels, _probabilities(space, lower, "lower"), _probabilities(space, upper, "upper"), strict=True)
    return Assessment(space, [Bound({label}, low, high) for label, low, high in ends])


def p_box(labels: Iterable[Label], lower: Gamble, upper: Gamble) -> Assessment:
    """Lower and upper values of the cumulative distribution function, with the labels in the order given."""
    space = LabelSpace.of(labels, by_position=True)
    lows, highs = _probabilities(space, lower, "lower"), _probabilities(space, upper, "upper")
    for name, values in (("lower", lows), ("upper", highs)):
        if values != sorted(values) or values[-1] != 1:
            raise ModelError(f"the {name} distribution function of a p-box must never fall, and must end at 1")
    return Assessment(space, [Bound(set(space.labels[: i + 1]), lows[i], highs[i]) for i in range(len(space) - 1)])


def linear_vacuous(pmf: Mapping[Label, Number], epsilon: Number) -> Assessment:
    """The mixtures (1 - ε) p + ε q of a given mass function p with any q."""
    space = LabelSpace(label for label, _ in require_mapping(pmf, "give a mapping from label to probability").items())
    weight, point = probability(epsilon, "epsilon"), space.point(pmf)
    lows = [(1 - weight) * value for value in point]
    highs = [low + weight for low in lows]
    return probability_intervals(space.labels, lows if len(space) > 1 else highs, highs)


def imprecise_dirichlet(counts: Mapping[Label, Number], s: Number = 2) -> Assessment:
    """Walley's (1996) imprecise Dirichlet model: the next label has probability from c/(n+s) to (c+s)/(n+s).

    >>> imprecise_dirichlet({"a": 1, "b": 3}, s=1).bounds[0]
    Bound({'a'}, lower='1/5', upper='2/5')
    """
    space = LabelSpace(label for label, _ in require_mapping(counts, "give a mapping from label to count").items())
    seen, strength = [whole(count) for _, count in counts.items()], exact(s, "s")
    if strength <= 0:
        raise NumberError(f"s must be positive, not {show(strength)}")
    total = sum(seen)
    pmf = [Fraction(count, total) if total else Fraction(1, len(space)) for count in seen]
    return linear_vacuous(dict(zip(space.labels, pmf, strict=True)), strength / (total + strength))


def _probabilities(space: LabelSpace, values: Gamble, side: str) -> list[Fraction]:
    return [probability(value, f"each {side} probability") for value in space.vector(values, f"the {side} bound")]
