"""Ridge and nearest-neighbour regression need no grid of labels."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product

import exactcp as ec
from exactcp import families

SOURCE = "Lecture notes, on regression"


SCORES = {
    "ridge": ec.scores.ridge(1),
    "1-NN": ec.scores.nearest_neighbour_regression(1),
    "2-NN": ec.scores.nearest_neighbour_regression(2),
}


def cases(deep: bool) -> families.Family:
    """A score, data and a test object."""
    examples, n = list(product(range(3), range(2))), 4 if deep else 2
    data = families.listed(
        combinations_with_replacement(examples, n), f"bags of {n} examples in {{0, 1, 2}} × {{0, 1}}"
    )
    return families.product(
        families.listed(SCORES, "three scores"), data, families.listed([1, 3], "test objects 1 and 3")
    )


@ec.claim(
    "Each score is the absolute value of an affine function of the test label, tried at y = −3, ..., 4.", source=SOURCE
)
def scores_are_affine(deep: bool) -> ec.Outcome:
    def holds(name: str, data: tuple[tuple[int, int], ...], at: int) -> bool:
        for index in range(len(data) + 1):
            value = {}
            for y in range(-3, 5):
                others = [*data, (at, y)]
                example = others.pop(index)
                value[y] = SCORES[name](Counter(others), example)
            if not any(
                all(value[y] == abs(value[0] + (end - value[0]) * y) for y in value) for end in (value[1], -value[1])
            ):
                return False
        return True

    return ec.search(cases(deep), holds)


@ec.claim(
    "The step function that follows agrees with Algorithm 1 at, between and beyond its breakpoints.", source=SOURCE
)
def no_grid_is_needed(deep: bool) -> ec.Outcome:
    def holds(name: str, data: tuple[tuple[int, int], ...], at: int) -> bool:
        objects, responses = (list(column) for column in zip(*data, strict=True))
        rho = ec.regression_transducer(responses, objects=objects, at=at, score=SCORES[name])
        marks = sorted({Fraction(-100), Fraction(0), Fraction(1), Fraction(100), *rho.breakpoints})
        labels = [*marks, *((low + high) / 2 for low, high in pairwise(marks))]
        pi = ec.transducer(
            responses, labels, lambda others, example: SCORES[name](others, example), objects=objects, at=at
        )
        return all(rho(label) == pi[label] for label in labels)

    return ec.search(cases(deep), holds)
