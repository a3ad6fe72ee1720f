"""The answer of a check."""

from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, TypeAlias, TypeVar

from exactcp.core.certificate import Certificate
from exactcp.core.model import Immutable
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import source

T = TypeVar("T")
Lazy: TypeAlias = T | Callable[[], T]
"""A value, or a function that makes it when it is first read. A search makes millions of verdicts and reads few."""


class Witness:
    """The base of a dataclass that shows why a check fails. It prints numbers of any length."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={source(value)}' for name, value in vars(self).items())})"


class Verdict(Immutable, Summarised):
    """True or false in an `if` and under `==`, and a sentence when printed.

    `scope` says what the answer covers. `witness` is what breaks the claim, or None. `certificate` can be saved and
    checked without exactcp; it is None for a verdict on a user's function, which no file can hold.
    """

    holds: bool

    def __init__(
        self,
        holds: bool,
        message: Lazy[str],
        scope: Lazy[str],
        witness: Any = None,
        certificate: Lazy[Certificate | None] = None,
    ) -> None:
        parts = {"message": message, "scope": scope, "witness": witness, "certificate": certificate}
        vars(self).update(holds=bool(holds), _parts=parts)

    def _part(self, name: str) -> Any:
        part = vars(self)["_parts"][name]
        return part() if isinstance(part, FunctionType) else part  # a table is callable too, and can be a witness

    @cached_property
    def message(self) -> str:
        """The answer as a sentence, with the numbers in it."""
        return str(self._part("message"))

    @cached_property
    def scope(self) -> str:
        """The cases that the answer covers."""
        return str(self._part("scope"))

    @cached_property
    def witness(self) -> Any:
        """The evidence in Python objects. Each check documents its own."""
        return self._part("witness")

    @cached_property
    def certificate(self) -> Certificate:
        """The model, the claim and the evidence, ready to save."""
        return self._part("certificate")  # type: ignore[no-any-return]

    def summary(self, most: int | None = None) -> Summary:
        return Summary("Holds" if self.holds else "Fails", (), (("Answer", self.message), ("Scope", self.scope)))

    def __bool__(self) -> bool:
        return self.holds

    def __eq__(self, other: object) -> bool:
        return other == self.holds

    def __hash__(self) -> int:
        return hash(self.holds)

    def __str__(self) -> str:
        return f"{self.message} Scope: {self.scope}."

    def __repr__(self) -> str:
        return f"<Verdict {self.holds}: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (self.holds, self.message, self.scope, self.witness, self.certificate)
