"""Credal sets, coherence, imprecise highest density regions and measures of uncertainty."""

from exactcp.credal.assessment import Assessment, Bound
from exactcp.credal.classification import Classification, classify
from exactcp.credal.coherence import check_avoids_sure_loss, check_coherent, natural_extension
from exactcp.credal.constructors import imprecise_dirichlet, linear_vacuous, p_box, probability_intervals
from exactcp.credal.cpr import check_cpr_is_ihdr
from exactcp.credal.ihdr import ihdr_path, ihdrs
from exactcp.credal.membership import check_member, check_subset
from exactcp.credal.sets import CredalSet, Optimum, convex_hull, credal_set
from exactcp.credal.uncertainty import hartley, lower_entropy, maximum_entropy_point, upper_entropy, widest_interval
from exactcp.credal.vertices import Vertices

__all__ = [
    "Assessment",
    "Bound",
    "Classification",
    "CredalSet",
    "Optimum",
    "Vertices",
    "check_avoids_sure_loss",
    "check_coherent",
    "check_cpr_is_ihdr",
    "check_member",
    "check_subset",
    "classify",
    "convex_hull",
    "credal_set",
    "hartley",
    "ihdr_path",
    "ihdrs",
    "imprecise_dirichlet",
    "linear_vacuous",
    "lower_entropy",
    "maximum_entropy_point",
    "natural_extension",
    "p_box",
    "probability_intervals",
    "upper_entropy",
    "widest_interval",
]
