"""The theorem catalogue that `exactcp check` runs: one statement a file, on the public API.

The poster is "Conformal Prediction Regions are Imprecise Highest Density Regions", by Caprio, Sale and Hüllermeier. The
notes are lecture notes on chapter 2 of Vovk, Gammerman and Shafer (2022). "As printed" speaks of these two texts alone.
"""

from pathlib import Path

import exactcp as ec

_SECTIONS = ("poster", "question", "notes", "classes")


def catalogue() -> list[ec.Claim]:
    """Every claim: the poster's statements, its open questions, the lecture notes, and the classes of model."""
    folder = Path(__file__).parent
    return ec.load_claims(*(file for section in _SECTIONS for file in sorted(folder.glob(f"{section}_*.py"))))
