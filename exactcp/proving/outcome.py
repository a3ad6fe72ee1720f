"""The answer of a search or a proof."""

import ast
import sys
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import source
from exactcp.core.verdict import Verdict

Status: TypeAlias = Literal["holds", "refuted", "inconclusive", "not checkable"]
"""The last belongs only to a listed statement that no finite check can settle."""

_IMPORTS = {
    "Counter": "from collections import Counter",
    "Decimal": "from decimal import Decimal",
    "Fraction": "from fractions import Fraction",
    "inf": "from math import inf",
    "nan": "from math import nan",
    "np": "import numpy as np",
    "array": "from numpy import array",
}


@dataclass(frozen=True, repr=False, eq=False)
class Outcome(Summarised):
    """How far a claim is settled. Only "holds" is true in an `if`. A refutation prints as a Python script.

    `scope` says what was covered, and `message` adds the answer to it. `cases` counts the cases that met the premise,
    up to and including a counterexample; it is None for an answer about all real values. `evidence` is the `Verdict`
    or `Outcome` that the claim returned for the counterexample.
    """

    status: Status
    scope: str
    message: str
    cases: int | None = None
    counterexample: Any = None
    evidence: "Verdict | Outcome | None" = None
    interrupted: bool = False

    @property
    def witness(self) -> Any:
        """The witness of the check that failed, or the counterexample of an inner search; otherwise None."""
        if isinstance(self.evidence, Outcome):
            return self.evidence.counterexample
        return None if self.evidence is None else self.evidence.witness

    def summary(self, most: int | None = None) -> Summary:
        rows = [("Answer", self.message), ("Scope", self.scope)]
        if self.status == "refuted":
            rows.append(("Counterexample", source(self.counterexample)))
        if self.evidence is not None:
            rows.append(("Why", self.evidence.message))
        return Summary(self.status.capitalize(), (), tuple(rows))

    def __bool__(self) -> bool:
        return self.status == "holds"

    def __eq__(self, other: object) -> bool:
        """A settled outcome equals its truth value, as a `Verdict` does. An open one equals neither."""
        return self is other or (self.status in ("holds", "refuted") and other == bool(self))

    def __hash__(self) -> int:
        return hash(bool(self))

    def __str__(self) -> str:
        if self.status != "refuted":
            return self.message
        lines = [_comment(self.message), *_assignment("counterexample", self.counterexample)]
        if self.evidence is not None:
            lines.append(_comment(self.evidence.message))
        if self.witness is not None:
            lines.append(_comment(f"Witness: {source(self.witness)}"))
        return "\n".join(lines)

    def __repr__(self) -> str:
        found = f" Counterexample: {source(self.counterexample)}" if self.status == "refuted" else ""
        return f"<Outcome: {self.message}{found}>"


def _comment(text: str) -> str:
    return "\n".join(f"# {line if line.isprintable() else ascii(line)}" for line in text.splitlines())


def _assignment(name: str, value: object) -> list[str]:
    """The line that rebuilds a value, after the imports that it needs."""
    line = f"{name} = {source(value)}"
    try:
        names = {node.id for node in ast.walk(ast.parse(line)) if isinstance(node, ast.Name)}
    except (SyntaxError, ValueError):  # a user's own case, whose repr is not source
        return [_comment(line)]
    imports = [statement for used, statement in _IMPORTS.items() if used in names]
    if ours := sorted(names & vars(sys.modules["exactcp"]).keys()):
        imports.append(f"from exactcp import {', '.join(ours)}")
    return [*imports, line]
