"""Deciding a piecewise-linear claim for all real values, with z3."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from itertools import groupby
from math import lcm
from time import monotonic
from typing import Any

from exactcp.core.errors import InputError, ScoreError
from exactcp.core.numbers import Number, parse
from exactcp.core.text import quoted
from exactcp.proving import settings
from exactcp.proving.conjecture import Conjecture, Finding, Test, is_truth_value, one_line, raised, unshared
from exactcp.proving.outcome import Outcome
from exactcp.proving.symbolic.terms import Condition, Term, Truth, as_formula, negation, refusals
from exactcp.proving.symbolic.unknowns import Unknown

DEFAULT_SECONDS = 60.0
_SMALL_DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_ROUNDING_EFFORT = 2_000_000  # in z3's own units, which unlike seconds give the same answer on every machine


def prove(
    unknowns: Unknown | Sequence[Unknown], holds: Test, given: Test | None = None, *, time_limit: Number = None
) -> Outcome:
    """Decide a claim for all values of some unknowns from `ec.symbolic` that meet the premise `given`.

    `holds` and `given` take one argument for each unknown. They run once on symbols, and again on the ordinary objects
    of any example that z3 finds. The answer is inconclusive if nothing meets the premise, or if z3 gives up or passes
    `time_limit`, which is 60 seconds by default.

    >>> from exactcp import symbolic
    >>> prove(symbolic.contour(2), lambda pi: pi[0] + pi[1] >= 1).status
    'holds'
    >>> prove([symbolic.contour(2), symbolic.level()], lambda pi, alpha: pi.region(alpha) != set()).counterexample[1]
    Fraction(1, 1)
    """
    several = isinstance(unknowns, list | tuple)
    listed: list[Any] = list(unknowns) if several else [unknowns]  # type: ignore[arg-type]
    if not listed or not all(isinstance(unknown, Unknown) for unknown in listed):
        raise InputError(f"prove needs unknowns, such as ec.symbolic.contour(3), not {quoted(unknowns)}")
    texts = [(text, len(list(run))) for text, run in groupby(unknown.description for unknown in listed)]
    scope = " × ".join({1: "", 2: "pairs of "}.get(count, f"{count}-tuples of ") + text for text, count in texts)
    scope += " that meet the premise" * (given is not None)
    return decide(listed, holds, given, f"all {scope}", settings.seconds_allowed(time_limit, DEFAULT_SECONDS))


def decide(unknowns: list[Unknown], holds: Test, given: Test | None, scope: str, seconds: float) -> Outcome:
    """`prove`, once its arguments are read."""
    conjecture = Conjecture(holds, given, spread=len(unknowns) > 1)
    try:
        if seconds <= 0:
            raise _Undecided("the time limit was reached")
        problem = _Problem(unknowns, monotonic() + seconds)
        premise = True if given is None else problem.stated(given, "the premise")
        claim = problem.stated(holds, "the claim")
        if (example := problem.solve(premise)) is None:
            return Outcome("inconclusive", scope, f"Inconclusive: there are no {scope.removeprefix('all ')}.", 0)
        found = None if problem.instances_suffice(premise, claim) else problem.solve(premise, negation(claim))
        if found is None:
            _confirm(conjecture, problem.case(example), refutes=False)
            return proved(scope)
        finding = _confirm(conjecture, problem.case(problem.rounded(found, premise, negation(claim))), refutes=True)
    except (_Undecided, KeyboardInterrupt) as reason:
        interrupted = isinstance(reason, KeyboardInterrupt)
        message = f"Inconclusive: {'the proof was interrupted' if interrupted else reason}, on {scope}."
        return Outcome("inconclusive", f"not settled for {scope}", message, interrupted=interrupted)
    scope = scope.removeprefix("all ")
    message = f"Refuted among the {scope}. z3 found the counterexample, and exact arithmetic confirmed it."
    return Outcome("refuted", f"{scope} (z3)", message, None, finding.case, finding.evidence)


def proved(scope: str) -> Outcome:
    """The outcome of a claim that z3 has proved."""
    return Outcome("holds", f"{scope} (z3)", f"Holds for {scope}, as proved by z3.")


def _confirm(conjecture: Conjecture, case: Any, refutes: bool) -> Any:
    """Run the claim on ordinary objects, which must agree with z3. Gives the `Finding` of a counterexample."""
    result = conjecture.judge(case)
    if isinstance(result, Finding) and result.error is not None:
        raise result.error
    if not (isinstance(result, Finding) and result.kind == "refuted" if refutes else result is True):
        raise ScoreError(
            f"on the case {one_line(case)} the claim or its premise says one thing on symbols and another on numbers; "
            "build both from comparisons and the functions of ec.symbolic alone"
        )
    return result


class _Undecided(Exception):
    """z3 answered `unknown`."""


class _Problem:
    """The variables of some unknowns, in a z3 context of their own, so that no proof depends on an earlier one."""

    def __init__(self, unknowns: list[Unknown], deadline: float) -> None:
        import z3

        self._z3, self._context, self._unknowns, self._deadline = z3, z3.Context(), unknowns, deadline
        self._thread = ThreadPoolExecutor(1)
        self._variables: list[tuple[str, Any]] = []
        self._arguments, self._domain = [], []
        for number, unknown in enumerate(unknowns):
            make, wrap = (z3.Bool, Condition) if unknown.sort == "flag" else (z3.Real, Term)
            variables = [make(f"x{number}_{index}", self._context) for index in range(unknown.count)]
            parts: list[Any] = [wrap(variable) for variable in variables]
            self._variables += [(unknown.sort, variable) for variable in variables]
            self._arguments.append(unknown.symbolic(parts))
            self._domain.append(unknown.domain(self._arguments[-1]))
            if unknown.sort == "probability":
                self._domain += [bound for term in parts for bound in (term >= 0, term <= 1)]

    def stated(self, test: Test, who: str) -> Truth:
        """What a user's function says about the unknowns."""
        caught: list[InputError] = []
        token = refusals.set(caught)
        try:
            answer = test(*unshared(self._arguments))
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise raised(who, error, " on symbols") from error
        finally:
            refusals.reset(token)
        if caught:
            raise caught[0]
        if not isinstance(answer, Condition) and (isinstance(answer, Outcome) or not is_truth_value(answer)):
            shown = "a number" if isinstance(answer, Term) else quoted(answer)
            raise ScoreError(f"{who} returned {shown}; return a condition, such as x <= y")
        return answer if isinstance(answer, Condition) else bool(answer)

    def solve(self, *conditions: Truth, effort: int = 0) -> list[Any] | None:
        """A value for each variable that meets the conditions, or None if there is none."""
        solver = self._solver(*conditions)
        solver.set(rlimit=effort)
        if not self._satisfiable(solver):
            return None
        model = solver.model()
        values = [model.eval(variable, model_completion=True) for _, variable in self._variables]
        return [self._z3.is_true(value) if self._z3.is_bool(value) else _fraction(value) for value in values]

    def instances_suffice(self, premise: Truth, claim: Truth) -> bool:
        """Whether each part of a claim of the form "this instance, or any" is proved by its instance alone.

        That proves the claim, and is far quicker than reasoning about the quantifiers. False says nothing.
        """
        z3, formula = self._z3, as_formula(claim, self._context)
        parts = formula.children() if z3.is_and(formula) else [formula]
        if not all(z3.is_or(part) and z3.is_quantifier(part.children()[-1]) for part in parts):
            return False
        solver = self._solver(premise)
        for part in parts:
            for piece in _conjuncts(part.arg(0)):
                solver.push()
                solver.add(z3.Not(piece))
                if self._satisfiable(solver):
                    return False
                solver.pop()
        return True

    def _solver(self, *conditions: Truth) -> Any:
        solver = self._z3.Solver(ctx=self._context)
        solver.add([as_formula(condition, self._context) for condition in (*self._domain, *conditions)])
        return solver

    def _satisfiable(self, solver: Any) -> bool:
        if (left := self._deadline - monotonic()) <= 0:
            raise _Undecided("the time limit was reached")
        # z3's own handler swallows a Ctrl-C, or reports it as it does a timeout. So Python keeps the signal and waits.
        solver.set(timeout=min(int(left * 1000) + 1, 2**31 - 1), ctrl_c=False)
        running = self._thread.submit(solver.check)
        try:
            answer = running.result()
        finally:
            while not running.done():
                self._context.interrupt()
                wait([running], 0.05)
        if answer != self._z3.unknown:
            return bool(answer == self._z3.sat)
        reason = solver.reason_unknown()
        raise _Undecided("the time limit was reached" if monotonic() >= self._deadline else f"z3 gave up ({reason})")

    def rounded(self, values: list[Any], *conditions: Truth) -> list[Any]:
        """Another solution with a smaller common denominator, if one is easy to find."""
        present = lcm(*(value.denominator for value in values))
        for denominator in _SMALL_DENOMINATORS:
            if denominator >= present:
                break
            try:
                if found := self.solve(*conditions, *self._on_grid(denominator), effort=_ROUNDING_EFFORT):
                    return found
            except _Undecided:
                continue
        return values

    def _on_grid(self, denominator: int) -> list[Condition]:
        z3, steps = self._z3, range(denominator + 1)
        return [
            Condition(
                z3.IsInt(variable * denominator)
                if sort == "real"
                else z3.Or([variable == z3.Q(step, denominator, self._context) for step in steps])
            )
            for sort, variable in self._variables
            if sort != "flag"
        ]

    def case(self, values: list[Any]) -> Any:
        """The ordinary objects with these values: one, or a tuple of them."""
        rest = iter(values)
        case = tuple(unknown.concrete([next(rest) for _ in range(unknown.count)]) for unknown in self._unknowns)
        return case if len(case) > 1 else case[0]


def _conjuncts(formula: Any) -> list[Any]:
    import z3

    return [piece for part in formula.children() for piece in _conjuncts(part)] if z3.is_and(formula) else [formula]


def _fraction(value: Any) -> Fraction:
    text = value.as_string()
    return parse(text, digits=len(text))
