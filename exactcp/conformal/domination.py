"""Exact and conservative validity: a law of errors against independent Bernoulli trials."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import Any

from exactcp.conformal.laws import Chance, is_symbolic
from exactcp.conformal.protocol import Errors, error_vector
from exactcp.conformal.transport import Transport
from exactcp.core.errors import InputError, NumberError
from exactcp.core.labels import require_mapping
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number, probability
from exactcp.core.subsets import members
from exactcp.core.text import counted, listing, quoted, show
from exactcp.core.verdict import Verdict, Witness

_MOST_TRIALS = 18


@dataclass(frozen=True, repr=False)
class UpSet(Witness):
    """Error vectors, closed under adding errors, whose `probability` is above the `bound` of Bernoulli trials."""

    vectors: frozenset[Errors]
    probability: Fraction
    bound: Fraction


@dataclass(frozen=True, repr=False)
class Mismatch(Witness):
    """An error vector whose `probability` is not the one `expected` of Bernoulli trials."""

    vector: Errors
    probability: Chance
    expected: Fraction


def check_conservative(error_law: Mapping[Errors, Number], alpha: Number) -> Verdict:
    """Whether the errors are jointly dominated by independent Bernoulli(alpha) trials.

    If so, the witness is a coupling {(errors, trials): probability} with the two laws as its marginals and
    errors <= trials in every place. If not, it is the `UpSet` that most exceeds its bound. Domination of each trial,
    or of the number of errors, is not enough:

    >>> check_conservative({(0, 0): "1/2", (1, 1): "1/2"}, "1/2").witness
    UpSet(vectors=frozenset({(1, 1)}), probability=Fraction(1, 2), bound=Fraction(1, 4))
    """
    level = probability(alpha, "alpha")
    chances, horizon = _read(error_law)
    if any(map(is_symbolic, chances)):
        raise NumberError("domination needs numbers; substitute values for the symbols of the error law")
    bounds = _bernoulli(level, horizon)
    scale = lcm(level.denominator**horizon, *{chance.denominator for chance in chances})
    supply, by_count = ([x.numerator * (scale // x.denominator) for x in values] for values in (chances, bounds))
    flow = Transport(supply, [by_count[corner.bit_count()] for corner in range(len(supply))])
    scope, trials = _scope(horizon, level), f"independent Bernoulli({show(level)}) trials"
    if not flow.stuck:
        return Verdict(
            True,
            f"Conservative: the errors are jointly dominated by {trials}.",
            scope,
            lambda: {
                (error_vector(low, horizon), error_vector(high, horizon)): Fraction(amount, scale)
                for (low, high), amount in sorted(flow.plan().items())
            },
        )
    stuck = set(flow.stuck)
    mass, bound = (Fraction(sum(side[corner] for corner in stuck), scale) for side in (flow.supply, flow.demand))
    least = [corner for corner in flow.stuck if not any(corner ^ 1 << i in stuck for i in members(corner))]
    message = (
        f"Not conservative: the error vectors at or above {listing((_text(c, horizon) for c in least), len(least), 8)} "
        f"have probability {show(mass)}, against {show(bound)} for {trials}."
    )
    return Verdict(False, message, scope, UpSet(frozenset(error_vector(c, horizon) for c in stuck), mass, bound))


def check_exact(error_law: Mapping[Errors, Any], alpha: Number) -> Verdict:
    """Whether the errors are independent Bernoulli(alpha) trials. The witness is a `Mismatch`.

    >>> bool(check_exact({(0,): "2/3", (1,): "1/3"}, "1/3"))
    True
    """
    level = probability(alpha, "alpha")
    chances, horizon = _read(error_law)
    by_count, scope = _bernoulli(level, horizon), _scope(horizon, level)
    trials = f"independent Bernoulli({show(level)}) trials"
    for corner, chance in enumerate(chances):
        if chance != (expected := by_count[corner.bit_count()]):
            message = (
                f"Not exact: the error vector {_text(corner, horizon)} has probability {show(chance)}, "
                f"against {show(expected)} for {trials}."
            )
            return Verdict(False, message, scope, Mismatch(error_vector(corner, horizon), chance, expected))
    return Verdict(True, f"Exact: the errors are {trials}.", scope)


def _read(error_law: Any) -> tuple[list[Chance], int]:
    """The probability of each error vector, indexed by the vector as a binary number, and the horizon."""
    pairs = list(require_mapping(error_law, "an error law is a mapping such as {(0, 1): '1/2', ...}").items())
    for errors, _ in pairs:
        if not isinstance(errors, tuple) or not set(errors) <= {0, 1} or len(errors) != len(pairs[0][0]):
            raise InputError(f"error vectors are equally long tuples of 0 and 1, not {quoted(errors)}")
    horizon = len(pairs[0][0]) if pairs else 0
    require_within(horizon, _MOST_TRIALS, "trials in a check of an error law", "use a shorter horizon")
    chances: list[Chance] = [Fraction(0)] * (1 << horizon)
    total = Fraction(0)
    for errors, value in pairs:
        chance = value.expand() if is_symbolic(value) else value
        chance = chance if is_symbolic(chance) else probability(chance, "each probability of an error law")
        chances[reduce(lambda number, error: 2 * number + int(error), errors, 0)] = chance
        total += chance
    if total != 1:
        raise NumberError(f"the error law's probabilities sum to {quoted(show(total))}, not 1; list every vector")
    return chances, horizon


def _bernoulli(alpha: Fraction, horizon: int) -> list[Fraction]:
    """The probability of one error vector, by its number of errors."""
    return [alpha**errors * (1 - alpha) ** (horizon - errors) for errors in range(horizon + 1)]


def _text(corner: int, horizon: int) -> str:
    return f"{corner:0{horizon}b}"


def _scope(horizon: int, alpha: Fraction) -> str:
    return f"this law of {counted(horizon, 'trial')}, at α = {show(alpha)}"
