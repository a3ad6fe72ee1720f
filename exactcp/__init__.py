"""Exact verification in conformal prediction and imprecise probability."""

from importlib import import_module

from exactcp.capacities.additivity import check_precise
from exactcp.capacities.capacity import LowerProbability, UpperProbability, plausibility
from exactcp.capacities.contour import Contour
from exactcp.capacities.maxitivity import check_consonant, check_maxitive
from exactcp.capacities.monotonicity import check_alternating, check_monotone, monotonicity_order
from exactcp.conformal import *  # noqa: F403
from exactcp.core.certificate import Certificate
from exactcp.core.errors import *  # noqa: F403
from exactcp.core.progress import reporting_progress
from exactcp.core.verdict import Verdict
from exactcp.credal import *  # noqa: F403
from exactcp.files import *  # noqa: F403
from exactcp.proving import *  # noqa: F403


def __getattr__(name: str) -> object:
    # These two load matplotlib and Hypothesis, so they wait until they are used.
    if name in ("plot", "strategies"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
