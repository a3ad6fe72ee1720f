"""Pictures: `ec.plot`. Each function draws on the matplotlib axes `ax`, or on new ones, and returns them."""

from exactcp.plot.calibration import coverage
from exactcp.plot.contours import contour
from exactcp.plot.saving import save
from exactcp.plot.simplex import credal_set
from exactcp.plot.steps import regression

__all__ = ["contour", "coverage", "credal_set", "regression", "save"]
