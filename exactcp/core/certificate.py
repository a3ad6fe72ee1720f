"""Certificates as data. `exactcp/checker.py` re-checks them, and docs/certificates.md describes the format."""

import json
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any

from exactcp.core.atomic import write_atomically
from exactcp.core.errors import ModelError
from exactcp.core.model import Model
from exactcp.core.text import counted, show, source

FORMAT = "exactcp-certificate"
VERSION = 1


@dataclass(frozen=True, repr=False)
class Certificate:
    """A model, and claims about it. Each entry is `{"claim": ..., "evidence": ...}`.

    Certificates about one model join with `+`.
    """

    model: Model
    entries: tuple[dict[str, Any], ...]

    @classmethod
    def of(cls, model: Model, claim: dict[str, Any], evidence: dict[str, Any]) -> "Certificate":
        """A certificate with one claim."""
        return cls(model, ({"claim": claim, "evidence": evidence},))

    def __add__(self, other: "Certificate") -> "Certificate":
        if not isinstance(other, Certificate):
            return NotImplemented
        if (self.model.labels, self.model.record()) != (other.model.labels, other.model.record()):
            raise ModelError("these certificates are about different models; save each to a file of its own")
        return Certificate(self.model, self.entries + other.entries)

    def to_json(self) -> str:
        """The text of the file, with each number as a reduced fraction in a string."""
        document = {"format": FORMAT, "version": VERSION, "model": _model_entry(self.model), "claims": self.entries}
        return json.dumps(document, default=fraction_text) + "\n"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file, whole or not at all."""
        write_atomically(path, self.to_json())

    def __repr__(self) -> str:
        kinds = ", ".join(entry["claim"]["kind"] for entry in self.entries)
        return f"<Certificate with {counted(len(self.entries), 'claim')}: {kinds}>"


def _model_entry(model: Model) -> dict[str, Any]:
    """A model as a certificate holds it: distinct names for its labels, and its own values."""
    names = [label if isinstance(label, str) else show(label) for label in model.labels]
    if len(set(names)) < len(names):  # such as 1 and "1"
        names = [f"{source(label)} (label {position})" for position, label in enumerate(model.labels)]
    return {"labels": names, **model.record()}


def fraction_text(value: object) -> str:
    """The `default` of `json.dumps` that writes a Fraction of any length as a string."""
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return show(value)
