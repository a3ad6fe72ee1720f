"""A user's claim and premise, and what they say about one case."""

import inspect
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from exactcp.core.errors import InputError, ScoreError
from exactcp.core.text import quoted, source
from exactcp.core.verdict import Verdict
from exactcp.proving.outcome import Outcome

Test: TypeAlias = Callable[..., Any]
"""A function of a case, or of the parts of a tuple, that returns a bool, a `Verdict` or an `Outcome`."""

_CONTAINERS = frozenset({tuple, list, dict, set, Counter, defaultdict, np.ndarray})


@dataclass(frozen=True)
class Finding:
    """A case at which a search stops: a counterexample, an error, or an inner search that was inconclusive."""

    kind: Literal["refuted", "inconclusive", "error"]
    case: Any
    evidence: Verdict | Outcome | None = None
    error: ScoreError | None = None


class Conjecture:
    """The statement that every case which meets `given` satisfies `holds`.

    A tuple is spread over the parameters of a function that needs several or has `*args`, or of any if `spread`.
    """

    def __init__(self, holds: Test, given: Test | None, spread: bool = False) -> None:
        self.holds, self.given = holds, given
        self._tests = [(holds, _takes_parts(holds, "the claim") or spread, "claim")]
        if given is not None:
            self._tests.insert(0, (given, _takes_parts(given, "the premise") or spread, "premise"))

    def judge(self, case: Any) -> bool | Finding:
        """True if the case meets the premise and the claim, False if it misses the premise, or else a `Finding`."""
        for test, takes_parts, role in self._tests:
            try:
                own = unshared(case) if type(case) in _CONTAINERS else case
                answer = test(*own) if takes_parts and isinstance(case, tuple) else test(own)
            except (Exception, SystemExit) as error:
                return Finding("error", case, error=raised(f"the {role}", error, f" on the case {one_line(case)}"))
            if answer is True:
                continue
            if isinstance(answer, Outcome):
                if answer.interrupted:
                    raise KeyboardInterrupt
                if answer.status not in ("holds", "refuted"):
                    return Finding("inconclusive", case, answer)
            if not is_truth_value(answer):
                problem = f"the {role} returned {quoted(answer)} on the case {one_line(case)}"
                return Finding("error", case, error=ScoreError(f"{problem}; return True, False or a Verdict"))
            if not answer:
                evidence = answer if isinstance(answer, Verdict | Outcome) else None
                return role == "claim" and Finding("refuted", case, evidence)
        return True


def unshared(case: Any) -> Any:
    """A case with copies of its containers, so that a claim which changes one spoils no other case or report."""
    kind = type(case)
    if kind in (tuple, list):
        if _CONTAINERS.isdisjoint(map(type, case)):
            return case[:]
        return kind(map(unshared, case))
    if kind is dict:
        return {key: unshared(value) for key, value in case.items()}
    return case.copy() if kind in _CONTAINERS else case


def is_truth_value(answer: object) -> bool:
    """Whether a value is an answer to a yes-or-no question. A number, a list or a generator is only truthy."""
    if isinstance(answer, Verdict | bool | np.bool_ | Outcome):
        return True
    sympy = sys.modules.get("sympy")
    return sympy is not None and (answer is sympy.true or answer is sympy.false)


def raised(who: str, error: BaseException, where: str = "") -> ScoreError:
    """One line about an exception in a user's code, with that exception as its cause."""
    refusal = ScoreError(printable(f"{who} raised {type(error).__name__}{where}: {error}").removesuffix(": "))
    refusal.__cause__ = error
    return refusal


def printable(text: str) -> str:
    """Text on one line, with control characters escaped."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in " ".join(text.splitlines()))


def one_line(case: Any) -> str:
    """A case as it appears in a message: whole, and on one line."""
    return printable(source(case))


def _takes_parts(test: Test, what: str) -> bool:
    """Whether a function needs several arguments or has `*args`, so that a tuple is to be spread over them."""
    if not callable(test):
        raise InputError(f"{what} must be a function of a case, such as lambda case: ..., not {quoted(test)}")
    try:
        signature = inspect.signature(test)
        signature.bind(None)
    except TypeError:
        return True
    except ValueError:  # a built-in with no signature
        return False
    return any(parameter.kind is parameter.VAR_POSITIONAL for parameter in signature.parameters.values())
