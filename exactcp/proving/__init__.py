"""Families of finite cases, search, claims, symbolic proofs and Hypothesis strategies."""

from exactcp.proving import families, symbolic
from exactcp.proving.claims import Claim, claim, load_claims, not_checkable
from exactcp.proving.families.conformal import ScoreTable
from exactcp.proving.outcome import Outcome
from exactcp.proving.sampling import random_search
from exactcp.proving.searching import search
from exactcp.proving.settings import search_settings
from exactcp.proving.symbolic.classes import implies
from exactcp.proving.symbolic.prover import prove

__all__ = [
    "Claim",
    "Outcome",
    "ScoreTable",
    "claim",
    "families",
    "implies",
    "load_claims",
    "not_checkable",
    "prove",
    "random_search",
    "search",
    "search_settings",
    "symbolic",
]
