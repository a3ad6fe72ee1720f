"""The exact worst-case coverage of anyone's prediction sets."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from exactcp.conformal.calls import failure, require_callable, truth
from exactcp.conformal.enumeration import Counts, bags, count_cases, first_ordering, orderings, shifted
from exactcp.conformal.laws import Urn, read_law
from exactcp.core.errors import InputError, ScoreError
from exactcp.core.numbers import Number, probability, whole
from exactcp.core.progress import Progress
from exactcp.core.text import counted, listing, quoted, show, source
from exactcp.core.verdict import Verdict, Witness

Covers: TypeAlias = Callable[[list[Any], Any], bool]
_Call: TypeAlias = tuple[Sequence[int], int]
"""The positions of the training examples and of the test example."""

_SPARE_CALLS, _MOST_ROUNDS = 200, 16  # a small audit is repeated more often, to expose a rare random draw
_MODULES = {
    "decimal": "Decimal",
    "math": "inf|nan",
    "numpy": r"array|(?<=dtype=)(?:float|u?int)[0-9]+",
}  # where the names in an example's repr come from


@dataclass(frozen=True, repr=False)
class WorstCase(Witness):
    """The n + 1 `examples` with the lowest `coverage`, and a `snippet` that reproduces it without exactcp."""

    examples: list[Any]
    coverage: Fraction
    snippet: str


def audit(covers: Covers, examples: Iterable[Any] | Urn, n: int, alpha: Number, ignores_order: bool = False) -> Verdict:
    """Whether `covers(training_list, test_example)` is true with probability 1 - alpha or more, at the worst.

    The worst is over every data set of n + 1 examples, put in random order: drawn with replacement from a list, or
    without from an `Urn`. `ignores_order` tries only the choices of the test example. Either way the witness is a
    `WorstCase`. Every call is repeated, and a function that changes its answer or raises is refused.

    >>> verdict = audit(lambda scores, score: score <= max(scores), [1, 2, 3], 2, "1/10")
    >>> verdict.witness.examples, verdict.witness.coverage
    ([1, 1, 2], Fraction(2, 3))
    """
    require_callable(covers, "covers(training_list, test_example) -> bool")
    n, level = whole(n, "n"), probability(alpha, "alpha")
    pool, caps = _read_examples(examples, n + 1)
    remedy = "pass one ec.Urn of n + 1 examples" + " and ignores_order=True" * (not ignores_order)
    cases = count_cases(caps, n + 1, not ignores_order, remedy)
    urns = count_cases(caps, n + 1, False, remedy)
    with Progress("Auditing", cases) as progress:
        run = _Run(covers, pool, caps, n + 1, bool(ignores_order))
        lowest, worst = run.worst_urn(progress)
    run.repeat()

    data = [pool[position] for position in first_ordering(worst)]
    holds = lowest >= 1 - level
    message = (
        f"The worst coverage is {show(lowest)}, {'at least' if holds else 'below'} 1 - α = {show(1 - level)}, on the "
        f"data set [{listing(map(quoted, data), len(data), 12)}]; witness.snippet reproduces it."
    )
    order = "assuming that the function ignores the order of the training data" if ignores_order else "every ordering"
    origin = "the urn" if isinstance(examples, Urn) else f"a pool of {len(pool):,}"
    scope = f"{counted(urns, 'data set')} of n + 1 = {n + 1} examples from {origin}, at α = {show(level)}; {order}"
    snippet = _snippet(pool, worst, lowest, level, ignores_order)
    return Verdict(holds, message, scope, WorstCase(data, lowest, snippet))


def _read_examples(examples: Any, size: int) -> tuple[list[Any], list[int]]:
    """The distinct examples, and how often a data set may hold each."""
    if isinstance(examples, Urn):
        draws = read_law(examples, size)
        return list(draws.labels), list(draws.caps)
    if isinstance(examples, Mapping) or hasattr(examples, "columns") or not isinstance(examples, Iterable):
        raise InputError(f"the examples must be a list, or ec.Urn(counts), not {quoted(examples)}")
    pool = list(examples)
    if not pool:
        raise InputError("there are no examples to draw from; give at least one")
    return pool, [size] * len(pool)


class _Run:
    """All the calls of one audit, with the answers that they got."""

    def __init__(self, covers: Covers, pool: list[Any], caps: list[int], size: int, ignores_order: bool) -> None:
        self.covers, self.pool, self.caps, self.size, self.ignores_order = covers, pool, caps, size, ignores_order
        self.answers, self.original = bytearray(), _source(pool)

    def worst_urn(self, progress: Progress) -> tuple[Fraction, Counts]:
        """Make every call once. Return the lowest coverage and the first data set that has it.

        A step of `progress` is an ordering, or a data set where order is ignored.
        """
        lowest: Fraction = Fraction(2)
        worst: Counts = ()
        for counts, ways in bags(self.caps, self.size):
            covered = 0
            for training, test in self._calls(counts):
                self.answers.append(self._ask(training, test))
                covered += self.answers[-1] * (counts[test] if self.ignores_order else 1)
                if len(self.answers) == 1:
                    self._require_unchanged()
                if not self.ignores_order:
                    progress.advance()
            if self.ignores_order:
                progress.advance()
            if (share := Fraction(covered, self.size if self.ignores_order else ways)) < lowest:
                lowest, worst = share, counts
        self._require_unchanged()
        return lowest, worst

    def repeat(self) -> None:
        """Make every call again. Where order is said not to matter, each round uses another order."""
        rounds = min(max(_SPARE_CALLS // len(self.answers), 2), _MOST_ROUNDS)
        with Progress("Repeating the audit's calls", (rounds - 1) * len(self.answers)) as progress:
            for turn in range(rounds - 1):
                calls = (call for counts, _ in bags(self.caps, self.size) for call in self._calls(counts))
                cases = zip(calls, self.answers, strict=True)
                first = next(cases)
                # The first call is made twice, so that a function that alternates cannot stay in step with the rounds.
                for (training, test), answer in chain([first, first], cases):
                    again = [*training[turn:], *training[:turn]][::-1] if self.ignores_order else training
                    if self._ask(again, test) != answer:
                        raise self._inconsistency(training, again, test)
                    progress.advance()

    def _calls(self, counts: Counts) -> Iterator[_Call]:
        if not self.ignores_order:
            return ((order[:-1], order[-1]) for order in orderings(counts))
        return ((first_ordering(shifted(counts, test, -1)), test) for test, count in enumerate(counts) if count)

    def _ask(self, training: Sequence[int], test: int) -> bool:
        try:
            answer = self.covers([self.pool[position] for position in training], self.pool[test])
        except (Exception, SystemExit) as error:
            raise failure(error, "covers", self._arguments(training, test)) from error
        return answer if type(answer) is bool else truth(answer, "covers")

    def _arguments(self, training: Sequence[int], test: int) -> str:
        return f"{_source([self.pool[position] for position in training])}, {_source(self.pool[test])}"

    def _inconsistency(self, training: Sequence[int], again: Sequence[int], test: int) -> ScoreError:
        other = "" if again == training else f", the second time as covers({self._arguments(again, test)})"
        return ScoreError(
            f"covers({self._arguments(training, test)}) gave two different answers{other}; turn its smoothing off or "
            f"fix its random seed{', or drop ignores_order=True if order matters' * bool(other)}"
        )

    def _require_unchanged(self) -> None:
        if _source(self.pool) != self.original:
            raise ScoreError("covers changed the examples that it was given; make it work on copies")


def _source(value: Any) -> str:
    """One line of source, with arrays in full."""
    with np.printoptions(floatmode="unique", threshold=sys.maxsize, linewidth=sys.maxsize):
        return re.sub(r"\n *", " ", source(value))


def _snippet(pool: list[Any], counts: Counts, coverage: Fraction, alpha: Fraction, ignores_order: bool) -> str:
    present = [position for position, count in enumerate(counts) if count]
    if ignores_order:
        lines = [
            f"data = {_source([pool[position] for position in first_ordering(counts)])}",
            "covered = [covers(data[:i] + data[i + 1 :], data[i]) for i in range(len(data))]",
        ]
    else:
        lines = [
            f"examples = {_source([pool[position] for position in present])}",
            "orders = {()}  # grows to every distinct ordering of the data set",
            f"for i in {first_ordering([counts[position] for position in present])}:",
            "    orders = {(*order[:j], i, *order[j:]) for order in orders for j in range(len(order) + 1)}",
            "covered = [covers([examples[i] for i in order[:-1]], examples[order[-1]]) for order in orders]",
        ]
    used = {module: sorted(set(re.findall(rf"\b(?:{names})\b", lines[0]))) for module, names in _MODULES.items()}
    imports = [f"from {module} import {', '.join(names)}" for module, names in used.items() if names]
    imports += ["import numpy as np"] * ("np." in lines[0])
    ending = [
        "coverage = Fraction(sum(map(bool, covered)), len(covered))",
        f"assert coverage >= {source(1 - alpha)}, coverage  # it is {show(coverage)}",
    ]
    return "\n".join(["from fractions import Fraction", *imports, "", *lines, *ending])
