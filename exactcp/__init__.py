"""Exact verification in conformal prediction and imprecise probability. docs/api.md lists the names."""

from importlib import import_module
from typing import Any

from exactcp.capacities import *
from exactcp.conformal import *
from exactcp.core import *
from exactcp.credal import *
from exactcp.files import *
from exactcp.proving import *


def __getattr__(name: str) -> Any:
    # These two load matplotlib and Hypothesis, so they wait until they are used.
    if name in ("plot", "strategies"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
