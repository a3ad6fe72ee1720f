"""Reading data and models from files, and writing them for exactcp, cddlib, lrs and LaTeX."""

from exactcp.files.export import save
from exactcp.files.latex import to_latex
from exactcp.files.models import read_model
from exactcp.files.observations import Observations, read_observations
from exactcp.files.polyhedral import to_ext, to_ine
from exactcp.files.saved import load

__all__ = ["Observations", "load", "read_model", "read_observations", "save", "to_ext", "to_ine", "to_latex"]
