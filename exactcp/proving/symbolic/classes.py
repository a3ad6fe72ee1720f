"""The classes of lower probability as conditions, and the implications between them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from exactcp.capacities.additivity import check_precise
from exactcp.capacities.capacity import LowerProbability, as_capacity
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_consonant
from exactcp.capacities.monotonicity import check_monotone
from exactcp.core import subsets
from exactcp.core.errors import InputError
from exactcp.core.limits import require_within
from exactcp.core.numbers import Number
from exactcp.core.text import quoted
from exactcp.core.verdict import Verdict
from exactcp.credal.coherence import check_avoids_sure_loss, check_coherent
from exactcp.proving import settings
from exactcp.proving.differences import differences
from exactcp.proving.families.sizes import Sizes, read_sizes, show_labels
from exactcp.proving.outcome import Outcome
from exactcp.proving.symbolic.models import SymbolicCapacity, SymbolicContour
from exactcp.proving.symbolic.prover import DEFAULT_SECONDS, decide, proved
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
    names: list[Any] = list(premise) if isinstance(premise, list | tuple | set | frozenset) and premise else [premise]
    for name in (*names, conclusion):
        _read_class(name)
    sizes = read_sizes(labels, "labels", 1, TABLE_LABELS, "random_search tries larger models")
    deadline = monotonic() + settings.seconds_allowed(time_limit, DEFAULT_SECONDS)

    def scope(covered: list[int]) -> str:
        classes = " and ".join(f'"{name}"' for name in sorted(names))
        return f"all real-valued lower probabilities on {show_labels(covered)} that are of class {classes}"

    def given(low: Any) -> Truth:
        return all_of(_membership(low, name, guessing=False) for name in names)

    claim = partial(_membership, name=conclusion)
    # Fewer labels come first even if they were not asked for: a counterexample there is quicker to find and plainer.
    for size in range(1, sizes[-1] + 1):
        wanted = next(each for each in sizes if each >= size)
        outcome = decide([lower_probability(size)], claim, given, scope([wanted]), deadline - monotonic())
        if outcome.status == "refuted" and size < wanted:
            padded = _padded(outcome.counterexample, wanted)
            if given(padded) and not (verdict := claim(padded)):
                return replace(outcome, counterexample=padded, evidence=verdict)
        elif outcome.interrupted or (not outcome and size == wanted):
            return outcome
    return proved(scope(sizes))


def is_a(model: Any, name: str) -> Truth:
    """Whether a lower probability is in one of the classes that `implies` knows.

    An upper probability stands for its conjugate, and so does a contour. One that is not consonant is in no class.
    """
    answer = _membership(model, name)
    return answer if isinstance(answer, Condition) else bool(answer)


def _padded(low: LowerProbability, labels: int) -> LowerProbability:
    """The same model, with more labels that have no probability."""
    return LowerProbability(range(labels), low.numerators.tolist() * (1 << labels - len(low.labels)), low.denominator)


def _membership(model: Any, name: str, guessing: bool = True) -> Truth:
    condition, check = _read_class(name, guessing)
    if isinstance(model, SymbolicCapacity):
        return condition(model.as_lower().table)
    if isinstance(model, SymbolicContour):
        require_within(len(model), TABLE_LABELS, "labels in a table of unknowns", "use an unknown event")
        upper = [model.upper(model.space.event(mask)) for mask in range(1 << len(model))]
        return all_of([model.is_consonant, condition([1 - value for value in reversed(upper)])])
    if isinstance(model, Contour) and not model.is_consonant:
        return False
    return check(as_capacity(model).as_lower(), method="definition")


def _read_class(name: object, guessing: bool = True) -> tuple[Callable[[Table], Truth], Callable[..., Verdict]]:
    """A class as a condition on a table of terms, and as the ordinary check."""
    named: dict[str, tuple[Callable[[Table], Truth], Callable[..., Verdict]]] = {
        "monotone": (partial(_monotone, 1), partial(check_monotone, k=1)),
        "avoids sure loss": (lambda table: _attained(table, [0], guessing), check_avoids_sure_loss),
        "coherent": (lambda table: _attained(table, range(len(table) - 1), guessing), check_coherent),
        "belief": (_belief, check_monotone),
        "consonant": (_consonant, check_consonant),
        "precise": (_precise, check_precise),
    }
    if isinstance(name, str) and name in named:
        return named[name]
    if isinstance(name, str) and (match := re.fullmatch(r"([1-9][0-9]{0,8})-monotone", name)):
        return partial(_monotone, int(match[1])), partial(check_monotone, k=int(match[1]))
    raise InputError(f"{quoted(name)} is not a class; use {', '.join(map(repr, named))}, '2-monotone' or any other k")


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


def _attained(table: Table, masks: Iterable[int], guessing: bool) -> Truth:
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
        exists = Condition(z3.Exists(point, body))
        if not guessing:
            return exists
        # One instance beside its quantifier leaves the meaning as it was. This one, a marginal vector, usually spares
        # z3 the search in a conclusion. In a premise it would only add cases.
        guesses, joined = [], 0
        for bit in sorted(range(len(point)), key=lambda bit: not mask >> bit & 1):
            guesses.append((point[bit], (table[joined | 1 << bit] - table[joined]).formula))
            joined |= 1 << bit
        return any_of([Condition(z3.substitute(body, *guesses)), exists])

    return all_of(map(attained, masks))
