"""Exact linear programs, vertex and facet enumeration, and volume, for polytopes inside the standard simplex.

A point is any vector of non-negative integers, read as that vector divided by its sum. Nothing here knows probability.
"""
