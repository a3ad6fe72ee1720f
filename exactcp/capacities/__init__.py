"""Contours, lower and upper probabilities, their transforms, and the checks that need no linear program."""
