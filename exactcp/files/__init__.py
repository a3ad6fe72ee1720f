"""Reading data and models from files, and writing them for exactcp, cddlib, lrs and LaTeX."""

from exactcp.files.latex import to_latex
from exactcp.files.observations import Observations, read_observations

__all__ = ["Observations", "read_observations", "to_latex"]
