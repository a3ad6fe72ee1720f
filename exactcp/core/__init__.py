"""Numbers, labels, integer arrays, verdicts and certificates: what every other layer is made of."""

from exactcp.core.certificate import Certificate
from exactcp.core.errors import (
    EmptyCredalSetError,
    ExactCPError,
    FileError,
    InputError,
    LabelError,
    LimitError,
    ModelError,
    NotConsonantError,
    NumberError,
    ScoreError,
    UnknownLabelError,
)
from exactcp.core.progress import reporting_progress
from exactcp.core.verdict import Verdict

__all__ = [
    "Certificate",
    "EmptyCredalSetError",
    "ExactCPError",
    "FileError",
    "InputError",
    "LabelError",
    "LimitError",
    "ModelError",
    "NotConsonantError",
    "NumberError",
    "ScoreError",
    "UnknownLabelError",
    "Verdict",
    "reporting_progress",
]
