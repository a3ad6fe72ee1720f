"""The classes of lower probability as conditions, and the implications between them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import Any

from exactcp.capacities.capacity import LowerProbability, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_maxitive
from exactcp.capacities.monotonicity import check_monotone
from exactcp.core import subsets
from exactcp.core.errors import InputError
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number
from exactcp.core.text import quoted
from exactcp.core.verdict import Verdict
from exactcp.proving import settings
from exactcp.proving.families.sizes import Sizes, read_sizes, show_labels
from exactcp.proving.outcome import Outcome
from exactcp.proving.symbolic.models import SymbolicCapacity, SymbolicContour
from exactcp.proving.symbolic.prover import DEFAULT_SECONDS, decide
from exactcp.proving.symbolic.terms import Condition, Real, Term, Truth, all_of, any_of, maximum
from exactcp.proving.symbolic.unknowns import TABLE_LABELS, lower_probability

Table = Sequence[Real]


def implies(premise: str | Iterable[str], conclusion: str, labels: Sizes, *, time_limit: Number = None) -> Outcome:
    """Is every real-valued lower probability of one class, or of several at once, in another class?

    The classes are "monotone", "avoids sure loss", "coherent", "2-monotone" and so on for any k, "belief", "consonant"
    and "precise". With a range of labels, a counterexample has the fewest. It is confirmed by the ordinary checks.

    >>> implies("coherent", "2-monotone", labels=3).status, implies("coherent", "2-monotone", labels=4).status
    ('holds', 'refuted')
    """
    names = list(premise) if isinstance(premise, list | tuple | set | frozenset) and premise else [premise]
    for name in (*names, conclusion):
        _read_class(name)
    sizes = read_sizes(labels, "labels", 1, TABLE_LABELS, "random_search tries larger models")
    deadline = monotonic() + settings.seconds_allowed(time_limit, DEFAULT_SECONDS)

    def scope(covered: list[int]) -> str:
        classes = " and ".join(f'"{name}"' for name in sorted(names))
        return f"all real-valued lower probabilities on {show_labels(covered)} that are of class {classes}"

    def given(low: Any) -> Truth:
        return all_of(_membership(low, name) for name in names)

    claim = partial(_membership, name=conclusion)
    for size in sizes:
        if not (outcome := decide([lower_probability(size)], claim, given, scope([size]), deadline - monotonic())):
            return outcome
    return Outcome("holds", f"{scope(sizes)} (z3)", f"Holds for {scope(sizes)}, as proved by z3.")


def is_a(model: Any, name: str) -> Truth:
    """Whether a lower probability is in one of the classes that `implies` knows.

    An upper probability stands for its conjugate, and so does a contour. One that is not consonant is in no class.
    """
    answer = _membership(model, name)
    return answer if isinstance(answer, Condition) else bool(answer)


def _membership(model: Any, name: str) -> Truth:
    condition, check = _read_class(name)
    if isinstance(model, SymbolicCapacity):
        return condition(model.as_lower().table)
    if isinstance(model, SymbolicContour):
        require_within(
            len(model), TABLE_LABELS, "labels in a table of unknowns", "state the claim with an unknown event"
        )
        upper = [model.upper(model.space.event(mask)) for mask in range(1 << len(model))]
        return all_of([model.is_consonant, condition([1 - value for value in reversed(upper)])])
    if isinstance(model, Contour) and not model.is_consonant:
        return False
    return check(as_capacity(model).as_lower())


def _read_class(name: object) -> tuple[Callable[[Table], Truth], Callable[[LowerProbability], Verdict]]:
    """A class as a condition on a table of terms, and as the ordinary check."""
    from exactcp import check_avoids_sure_loss, check_coherent, classify

    named: dict[str, tuple[Callable[[Table], Truth], Callable[[LowerProbability], Verdict]]] = {
        "monotone": (partial(_monotone, 1), partial(check_monotone, k=1)),
        "avoids sure loss": (lambda table: _attained(table, [0]), check_avoids_sure_loss),
        "coherent": (lambda table: _attained(table, range(len(table) - 1)), check_coherent),
        "belief": (_belief, check_monotone),
        "consonant": (_consonant, lambda low: check_maxitive(low.conjugate())),
        "precise": (_precise, lambda low: classify(low).verdicts["precise"]),
    }
    if isinstance(name, str) and name in named:
        return named[name]
    if isinstance(name, str) and (match := re.fullmatch(r"([1-9][0-9]{0,8})-monotone", name)):
        return partial(_monotone, int(match[1])), partial(check_monotone, k=int(match[1]))
    raise InputError(f"{quoted(name)} is not a class; use {', '.join(map(repr, named))}, '2-monotone' or any other k")


def differences(table: Table, order: int, below: int | None = None) -> Iterator[Real]:
    """The differences of a table along up to `order` labels: it is that monotone when none is negative.

    See Chateauneuf and Jaffray (1989), and `check_monotone`.
    """
    for bit in range(len(table).bit_length() - 1 if below is None else below):
        gains = _gains(table, bit)
        yield from gains
        if order > 1:
            yield from differences(gains, order - 1, bit)


def _gains(table: Table, bit: int) -> Table:
    return [table[mask] - table[mask ^ 1 << bit] for mask in range(len(table)) if mask >> bit & 1]


def _monotone(order: int, table: Table) -> Truth:
    return all_of(difference >= 0 for difference in differences(table, order))


def _belief(table: Table) -> Truth:
    masses = list(table)
    for bit in range(len(table).bit_length() - 1):
        masses = [mass - masses[mask ^ 1 << bit] if mask >> bit & 1 else mass for mask, mass in enumerate(masses)]
    return all_of(mass >= 0 for mass in masses)


def _consonant(table: Table) -> Truth:
    upper = [1 - value for value in reversed(table)]
    tops = ([upper[1 << bit] for bit in subsets.members(mask)] for mask in range(1, len(table)))
    return all_of(value == maximum(top) for value, top in zip(upper[1:], tops, strict=True))


def _precise(table: Table) -> Truth:
    return all_of(value == sum(table[1 << bit] for bit in subsets.members(mask)) for mask, value in enumerate(table))


def _attained(table: Table, masks: Iterable[int]) -> Truth:
    """For each of these events, some probability dominates the table and equals it there. Mask 0 asks for any."""
    import z3

    if not (terms := [value for value in table if isinstance(value, Term)]):
        return True  # one label
    point = [z3.Real(f"p{bit}", terms[0].formula.ctx) for bit in range(len(table).bit_length() - 1)]
    chances: list[Real] = [0]
    for variable in point:
        chances += [chance + Term(variable) for chance in chances]
    dominates = all_of([chances[-1] == 1, *(chance >= value for chance, value in zip(chances, table, strict=True))])

    def attained(mask: int) -> Truth:
        body = all_of([dominates, chances[mask] == table[mask]]).formula
        # One instance beside its quantifier leaves the meaning as it was. This one, a marginal vector, spares z3
        # the search in the usual case.
        guesses, joined = [], 0
        for bit in sorted(range(len(point)), key=lambda bit: not mask >> bit & 1):
            guesses.append((point[bit], (table[joined | 1 << bit] - table[joined]).formula))
            joined |= 1 << bit
        return any_of([Condition(z3.substitute(body, *guesses)), Condition(z3.Exists(point, body))])

    return all_of(map(attained, masks))
