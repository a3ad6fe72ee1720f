"""Pictures: `ec.plot`. Each function draws on the matplotlib axes `ax`, or on new ones, and returns them."""

from exactcp.plot.contours import contour
from exactcp.plot.saving import save
from exactcp.plot.simplex import SIMPLEX_LABELS, credal_set

__all__ = ["SIMPLEX_LABELS", "contour", "credal_set", "save"]
