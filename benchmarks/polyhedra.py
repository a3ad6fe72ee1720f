"""exactcp beside cddlib, PPL, Normaliz and lrs: `python -m benchmarks.polyhedra [WORD ...]`.

With words, only the rows whose name has one of them run. Instances are fresh on every run, building the model is
timed on both sides, and answers are compared. A peer that disagrees is reported, and another must then agree.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

import exactcp as ec
from benchmarks import instances, peers
from benchmarks.harness import duration, measure, print_table, ratio
from benchmarks.peers import Peer, Problem

PATIENCE_SECONDS = 40
HEADER = ["Workload", "K", "Digits", "exactcp", "MB", "Fastest peer", "MB", "Ratio"]


@dataclass(frozen=True)
class Instance:
    """One model, as each side builds it."""

    model: Callable[[], Any]
    problem: Callable[[], Problem]


def draw(kind: str, size: int, digits: int, random: Random) -> Instance:
    labels = range(size)
    if kind == "consonant":
        caps = instances.contour(random, size, digits)
        return Instance(
            lambda: ec.Contour({label: Fraction(cap, 10**digits) for label, cap in enumerate(caps)}),
            partial(Problem.of_contour, caps, 10**digits),
        )
    if kind == "36 gambles":
        rows = instances.gambles(random, size, digits, 36)
        return Instance(lambda: ec.Assessment(labels, [ec.Bound(*row) for row in rows]), lambda: Problem(size, 1, rows))
    table = (instances.two_monotone if kind == "2-monotone" else instances.coherent)(random, size, digits)
    return Instance(partial(ec.LowerProbability, labels, *table), partial(Problem.of_table, *table))


def contest(question: str, size: int, random: Random) -> tuple[Peer, dict[str, Peer]]:
    """How we answer from a model, and how each peer does from a problem."""
    if question == "One LP":
        gamble = [random.randint(-100, 100) for _ in range(size)]
        rivals = {name: (partial(minima, objectives=[gamble]), min) for name, minima in peers.MINIMA.items()}
        return (lambda model: ec.credal_set(model).lower(gamble), Fraction), rivals
    if question == "Coherence":

        def by_programs(minima: Any, problem: Problem) -> bool:
            bounds = [Fraction(bound, problem.total) for _, bound in problem.rows]
            return minima(problem, [row for row, _ in problem.rows]) == bounds

        return (ec.check_coherent, bool), {name: (partial(by_programs, lp), bool) for name, lp in peers.MINIMA.items()}
    if question == "Volume":
        return (lambda model: ec.credal_set(model).volume(), Fraction), peers.VOLUME
    if question == "Facets":
        return (lambda model: ec.credal_set(model).facets(), len), peers.FACETS
    read = list if question == "Vertices as Fractions" else lambda vertices: vertices
    return (lambda model: read(ec.credal_set(model).vertices()), peers.fingerprint), peers.VERTICES


WORKLOADS = [
    ("Vertices", "consonant", [(4, 3), (12, 3), (18, 3), (18, 30)]),
    ("Vertices as Fractions", "consonant", [(18, 3)]),
    ("Vertices", "2-monotone", [(4, 3), (6, 3), (8, 3), (8, 30)]),
    ("Vertices", "coherent", [(4, 3), (5, 3), (6, 3), (7, 3), (8, 3), (8, 30), (9, 3), (10, 3)]),
    ("Vertices as Fractions", "coherent", [(8, 3)]),
    ("Vertices", "36 gambles", [(6, 3), (8, 3), (10, 3), (8, 30)]),
    ("One LP", "coherent", [(4, 3), (9, 3), (14, 3), (14, 30)]),
    ("Coherence", "coherent", [(4, 3), (6, 3), (9, 3), (9, 30)]),
    ("Facets", "coherent", [(6, 3), (8, 3), (9, 3)]),
    ("Facets", "36 gambles", [(12, 3)]),
    ("Volume", "2-monotone", [(7, 3)]),
    ("Volume", "coherent", [(6, 3), (8, 3)]),
    ("Volume", "36 gambles", [(7, 3)]),
]


def against_fastest(
    ours: tuple[Any, Any], rivals: dict[str, Peer], problem: Callable[[], Any]
) -> tuple[Any, list[str]]:
    """Our answer, and the cells that set our time and memory beside those of the fastest peer."""
    mine = measure(*ours, timeout=10 * PATIENCE_SECONDS)
    assert mine is not None
    best, winner, dissent = None, "none", []
    for name, (run, read) in sorted(
        rivals.items(), key=lambda rival: {"lrs": 0, "PPL": 2, "cddlib": 3}.get(rival[0], 1)
    ):
        patience = PATIENCE_SECONDS if best is None else 1 + 1.2 * best.seconds
        if theirs := measure(lambda run=run: run(problem()), read, patience):
            if theirs.answer != mine.answer:
                dissent.append(f"{name} disagrees: {theirs.answer} against {mine.answer}")
                print(dissent[-1], file=sys.stderr)
            elif best is None or theirs.seconds < best.seconds:
                best, winner = theirs, name.partition(",")[0]
    assert best is not None or not dissent, dissent
    cells = [duration(mine.seconds), f"{mine.megabytes:.0f}"]
    if best is None:
        return mine.answer, [
            *cells,
            f"none in {PATIENCE_SECONDS} s",
            "",
            f"over {ratio(PATIENCE_SECONDS, mine.seconds)}",
        ]
    memory = "" if winner == "lrs" else f"{best.megabytes:.0f}"
    return mine.answer, [*cells, f"{winner} {duration(best.seconds)}", memory, ratio(best.seconds, mine.seconds)]


def compare(question: str, kind: str, size: int, digits: int) -> list[str]:
    random = Random()
    instance, ((ask, digest), rivals) = draw(kind, size, digits, random), contest(question, size, random)
    answer, cells = against_fastest((lambda: ask(instance.model()), digest), rivals, instance.problem)
    count = f" ({answer[0]:,})" if question.startswith("Vertices") else ""
    return [f"{question}, {kind}{count}", str(size), str(digits), *cells]


def rows(words: list[str]) -> Iterator[list[str]]:
    for question, kind, sizes in WORKLOADS:
        for size, digits in sizes:
            if not words or any(word in f"{question}, {kind}, K={size}, {digits} digits" for word in words):
                yield compare(question, kind, size, digits)


if __name__ == "__main__":
    print_table(HEADER, rows(sys.argv[1:]))
