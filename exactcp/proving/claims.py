"""Named claims with an expected outcome, as `exactcp check` runs them."""

import inspect
import runpy
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from exactcp.core.errors import FileError, InputError, ScoreError
from exactcp.core.text import quoted, show
from exactcp.core.verdict import Verdict
from exactcp.proving.conjecture import raised
from exactcp.proving.outcome import Outcome

_recorded: list[list["Claim"]] = []
"""For each file that is being loaded, its claims so far. One that a second of the same name hides is still here."""


@dataclass(frozen=True)
class Claim:
    """A statement in words, with its source, its `expected` status and the function that checks it."""

    name: str
    statement: str
    source: str
    expected: str
    check: Callable[..., Any]

    def run(self, deep: bool = False) -> Outcome:
        """Check the claim, on wider scopes if `deep`. Where the function yields several answers, all must hold."""
        try:
            answer = self.check(deep=deep) if "deep" in inspect.signature(self.check).parameters else self.check()
            return _joined(map(_as_outcome, answer if isinstance(answer, Iterator | list | tuple) else [answer]))
        except (ScoreError, FileError):
            raise
        except (Exception, SystemExit) as error:
            raise raised(f"the claim {show(self.name)}", error) from error


def claim(
    statement: str, *, source: str = "", expected: str = "holds", name: str = ""
) -> Callable[[Callable[..., Any]], Claim]:
    """Decorate a function that returns or yields `Outcome`s or `Verdict`s. It may take an argument `deep`.

    The claim has the function's name, unless it is given another.

    >>> from exactcp import implies
    >>> @claim("Every coherent lower probability is 2-monotone.", expected="refuted")
    ... def coherent_is_two_monotone():
    ...     return implies("coherent", "2-monotone", labels=4)
    >>> coherent_is_two_monotone.run().status
    'refuted'
    """
    if not isinstance(statement, str):
        raise InputError('a claim needs its statement in words, as in @ec.claim("Every ... is ...")')
    if expected not in ("holds", "refuted", "inconclusive"):
        raise InputError(f"expected must be 'holds', 'refuted' or 'inconclusive', not {quoted(expected)}")
    return lambda check: _record(Claim(str(name) or check.__name__, statement, str(source), expected, check))


def not_checkable(name: str, statement: str, *, reason: str, source: str = "") -> Claim:
    """List a statement that no finite check can settle, with the reason."""
    outcome = Outcome("not checkable", str(reason), f"No finite check can settle this: {reason}.")
    return _record(Claim(str(name), str(statement), str(source), outcome.status, lambda: outcome))


def load_claims(*paths: str | PathLike[str]) -> list[Claim]:
    """Run Python files and collect their claims. A folder stands for its own `*.py` files, apart from `_*.py`.

    A file's folder joins `sys.path`, so that it can import its neighbours. A path with no claim is refused.
    """
    claims: list[Claim] = []
    for path in map(Path, paths):
        if not path.exists():
            raise FileError(f"there is no file or folder {show(str(path))}")
        files = sorted(path.glob("[!_.]*.py")) if path.is_dir() else [path]
        if not (found := [each for file in files for each in _load(file)]):
            raise FileError(f"{show(str(path))} holds no claims; decorate a function with @ec.claim(statement)")
        claims += found
    return claims


def _load(file: Path) -> list[Claim]:
    if not (file.parent / "__init__.py").exists() and (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    claims: list[Claim] = []
    _recorded.append(claims)
    try:
        # Under this name the file is no importable module, so its functions travel to workers with their code.
        names = runpy.run_path(str(file), run_name="__claims__")
    except (Exception, SystemExit) as error:
        raise FileError(str(raised(f"the file {show(str(file))}", error))) from error
    finally:
        _recorded.pop()
    imported = [value for value in names.values() if isinstance(value, Claim)]
    return list(dict.fromkeys([*claims, *imported]))


def _record(new: Claim) -> Claim:
    if _recorded:
        _recorded[-1].append(new)
    return new


def _as_outcome(answer: object) -> Outcome:
    if isinstance(answer, Outcome):
        return answer
    if not isinstance(answer, Verdict):
        raise ScoreError(
            f"a claim's function must return an Outcome or a Verdict, which has a scope, not {quoted(answer)}; "
            "return ec.search(cases, holds)"
        )
    if answer:
        return Outcome("holds", answer.scope, str(answer), 1)
    return Outcome("refuted", answer.scope, f"Refuted on {answer.scope}.", 1, answer.witness, answer)


def _joined(outcomes: Iterable[Outcome]) -> Outcome:
    """The conjunction. A refutation decides it; short of one, so does anything that was not settled."""
    parts: list[Outcome] = []
    for outcome in outcomes:
        if outcome.interrupted and outcome.status == "holds":  # the parts after this one were never tried
            raise KeyboardInterrupt
        if outcome.status == "refuted" or outcome.interrupted:
            return outcome
        parts.append(outcome)
    if not parts:
        raise ScoreError("a claim's function gave no answer; return or yield at least one")
    if unsettled := [part for part in parts if not part]:
        return unsettled[0]
    if len(parts) == 1:
        return parts[0]
    counts = [part.cases for part in parts if part.cases is not None]
    scope = "; ".join(dict.fromkeys(part.scope for part in parts))
    return Outcome("holds", scope, f"Holds for {scope}.", sum(counts) if len(counts) == len(parts) else None)
