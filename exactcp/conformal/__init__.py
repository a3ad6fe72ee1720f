"""Bags, scores, transducers, regression, validity, the online protocol and audits."""

from exactcp.conformal import scores
from exactcp.conformal.audits import audit
from exactcp.conformal.bags import Bag
from exactcp.conformal.chances import coverage, probability
from exactcp.conformal.domination import check_conservative, check_exact
from exactcp.conformal.laws import Urn
from exactcp.conformal.predictors import ConformalPredictor
from exactcp.conformal.protocol import error_law
from exactcp.conformal.ranks import ConformalContour, Rank
from exactcp.conformal.regression import regression_transducer
from exactcp.conformal.split import Calibration, split_threshold, split_transducer
from exactcp.conformal.steps import RegressionContour
from exactcp.conformal.transducers import online, transducer
from exactcp.conformal.validity import check_exactly_valid, check_type2_valid, check_valid

__all__ = [
    "Bag",
    "Calibration",
    "ConformalContour",
    "ConformalPredictor",
    "Rank",
    "RegressionContour",
    "Urn",
    "audit",
    "check_conservative",
    "check_exact",
    "check_exactly_valid",
    "check_type2_valid",
    "check_valid",
    "coverage",
    "error_law",
    "online",
    "probability",
    "regression_transducer",
    "scores",
    "split_threshold",
    "split_transducer",
    "transducer",
]
