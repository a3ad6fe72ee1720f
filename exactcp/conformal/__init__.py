"""Bags, scores, transducers, regression, validity, the online protocol and audits."""

from exactcp.conformal import scores
from exactcp.conformal.bags import Bag
from exactcp.conformal.predictors import ConformalPredictor
from exactcp.conformal.ranks import ConformalContour, Rank
from exactcp.conformal.transducers import online, transducer

__all__ = ["Bag", "ConformalContour", "ConformalPredictor", "Rank", "online", "scores", "transducer"]
