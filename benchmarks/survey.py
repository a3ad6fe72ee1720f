"""Calls on models that have no peer, at tiny, usual and large sizes: `python -m benchmarks.survey [WORD ...]`.

Each time includes building the model from plain numbers, so no cache helps.
"""

import pickle
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

import exactcp as ec
from benchmarks import instances
from benchmarks.harness import duration, measure, print_table

Builder = Callable[[], Any]
random = Random()


def contour(size: int, digits: int, levels: int | None = None) -> Builder:
    caps = instances.contour(random, size, digits + len(str(size)) - 1, levels)
    values = {label: Fraction(cap, max_cap) for max_cap in [max(caps)] for label, cap in enumerate(caps)}
    return lambda: ec.Contour(values)


def tied_contour(size: int, digits: int) -> Builder:
    return contour(size, digits, levels=3)


def table(draw: Callable[..., instances.Table], form: Callable[[list[int], int], Any] | None = None) -> Any:
    def prepare(size: int, digits: int) -> Builder:
        values, denominator = draw(random, size, digits)
        arguments = form(values, denominator) if form else (np.array(values) if size > 16 else values, denominator)
        return lambda: ec.LowerProbability(range(size), *arguments)

    return prepare


def consonant(random: Random, size: int, digits: int) -> instances.Table:
    lower = ec.plausibility(contour(size, digits)()).conjugate()
    return lower.numerators.tolist(), lower.denominator


def k_monotone(_: Random, size: int, digits: int) -> instances.Table:
    """Monotone of every order but the last, so that every difference is looked at."""
    unit = 10**digits + 1
    steps = {size - 1: unit - 1, size: unit * (size - 1) - size}
    return [steps.get(mask.bit_count(), 0) for mask in range(1 << size)], steps[size]


def hull(size: int, digits: int) -> Builder:
    points = [[Fraction(top, 10**digits) for top in instances.point(random, size, digits)] for _ in range(4 * size)]
    return lambda: ec.convex_hull(range(size), points)


def gambles(size: int, digits: int, conditional: bool = False) -> Builder:
    rows = instances.gambles(random, size, digits, 3 * size)
    events = [set(random.sample(range(size), size // 2)) if conditional else None for _ in rows]
    bounds = [
        (row, bound // (1 + 9 * conditional), None, given) for (row, bound), given in zip(rows, events, strict=True)
    ]
    return lambda: ec.Assessment(range(size), [ec.Bound(*bound) for bound in bounds])


def dirichlet(size: int, digits: int) -> Builder:
    counts = {label: random.randrange(10**digits) for label in range(size)}
    return lambda: ec.imprecise_dirichlet(counts)


def spread(model: Any) -> list[int]:
    return [label * 7919 % 1009 for label in model.labels]


def uniform(model: Any) -> list[Fraction]:
    return [Fraction(1, len(model.labels))] * len(model.labels)


def on_set(question: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda model: question(ec.credal_set(model))


QUESTIONS: dict[str, Callable[[Any], Any]] = {
    "build": lambda model: model,
    "repr and pickle": lambda model: (repr(model), pickle.dumps(model)),
    "region": lambda model: model.region("1/3"),
    "normalised": lambda model: model.normalised("divide"),
    "focal sets": lambda model: model.focal_sets(),
    "Möbius": lambda model: model.mobius(),
    "Möbius, read": lambda model: dict(model.mobius().items()),
    "Choquet": lambda model: model.choquet(spread(model)),
    "Shapley": lambda model: model.shapley(),
    "commonality": lambda model: model.commonality({0}),
    "maxitive": lambda model: ec.check_maxitive(model.conjugate()),
    "2-monotone": lambda model: ec.check_monotone(model, 2),
    "order": ec.monotonicity_order,
    "avoids sure loss": ec.check_avoids_sure_loss,
    "coherent": ec.check_coherent,
    "coherent by definition": lambda model: ec.check_coherent(model, "definition"),
    "certificate": lambda model: ec.check_coherent(model).certificate.to_json(),
    "correction": ec.natural_extension,
    "classify": ec.classify,
    "CPR = IHDR": ec.check_cpr_is_ihdr,
    "lower": on_set(lambda credal: credal.lower(spread(credal))),
    "conditional": on_set(lambda credal: credal.upper(spread(credal), given={0, 1, 2}, regular=True)),
    "envelope": on_set(lambda credal: credal.lower_probability()),
    "member": on_set(lambda credal: uniform(credal) in credal),
    "equal": lambda model: ec.credal_set(model) == ec.credal_set(model),
    "IHDR": on_set(lambda credal: ec.ihdrs(credal, "1/3")),
    "IHDR path": on_set(ec.ihdr_path),
    "vertices": on_set(lambda credal: list(credal.vertices())),
    "vertices by LP": on_set(lambda credal: credal.vertices("lp")),
    "vertex count": on_set(lambda credal: credal.vertex_count()),
    "vertex average": on_set(lambda credal: credal.vertex_average()),
    "dimension": on_set(lambda credal: credal.dimension()),
    "facets": on_set(lambda credal: credal.facets()),
    "edges": on_set(lambda credal: credal.edges()),
    "volume": on_set(lambda credal: credal.volume()),
    "centre of mass": on_set(lambda credal: credal.centre_of_mass()),
    "lower entropy": on_set(ec.lower_entropy),
    "upper entropy": on_set(ec.upper_entropy),
    "Hartley": on_set(ec.hartley),
}

LINEAR = "build, region, normalised, lower, conditional, member, equal, IHDR, vertex count"
PLAN = [
    (
        "contour",
        contour,
        {
            100_000: LINEAR,
            1000: "focal sets, IHDR path, CPR = IHDR, upper entropy, Hartley, facets",
            200: "volume, certificate",
            50: "centre of mass",
            12: "CPR = IHDR, edges",
            8: "vertices by LP",
        },
    ),
    ("tied contour", tied_contour, {100_000: "lower, IHDR path, upper entropy, CPR = IHDR", 60: "vertices"}),
    (
        "table from Fractions",
        table(instances.coherent, lambda tops, d: [[Fraction(t, d) for t in tops]]),
        {16: "build"},
    ),
    ("table from text", table(instances.coherent, lambda tops, d: [[f"{t}/{d}" for t in tops]]), {16: "build"}),
    (
        "table from floats",
        table(instances.coherent, lambda tops, d: [np.round([t / d for t in tops], 6)]),
        {16: "build"},
    ),
    (
        "consonant table",
        table(consonant),
        {24: "maxitive, Möbius", 20: "lower, classify", 12: "coherent by definition"},
    ),
    ("table of high order", table(k_monotone), {15: "order"}),
    (
        "2-monotone table",
        table(instances.two_monotone),
        {
            20: "2-monotone, Choquet, Shapley, commonality, upper entropy, Hartley, IHDR",
            16: "Möbius, read; IHDR path; vertex count",
            8: "lower entropy, vertex average, facets, edges",
            7: "volume",
        },
    ),
    (
        "coherent table",
        table(instances.coherent),
        {
            14: "repr and pickle, avoids sure loss, coherent, classify, certificate, correction",
            13: "conditional, IHDR, equal, dimension",
            8: "vertices, edges, lower entropy, centre of mass",
            6: "vertices by LP",
        },
    ),
    (
        "hull of 4K points",
        hull,
        {40: "build, lower, member, vertices, dimension", 14: "envelope, IHDR path", 7: "facets, edges, volume"},
    ),
    ("3K gambles", gambles, {30: "lower, coherent, correction, dimension, facets", 10: "envelope", 7: "volume"}),
    (
        "3K conditional gambles",
        lambda size, digits: gambles(size, digits, True),
        {20: "avoids sure loss, coherent, correction"},
    ),
    (
        "Dirichlet model",
        dirichlet,
        {2000: "build, lower, coherent, member, IHDR", 100: "correction, vertices, equal", 16: "upper entropy"},
    ),
]


def cell(build: Builder, question: Callable[[Any], Any]) -> str:
    def run() -> str:
        try:
            question(build())
        except ec.LimitError:
            return "refused"
        return ""

    found = measure(run, str, timeout=20)
    if found is None:
        return "over 20 s"
    return found.answer or duration(found.seconds) + f", {found.megabytes:.0f} MB" * (found.megabytes >= 20)


def rows(words: list[str]) -> Iterator[list[object]]:
    for kind, prepare, plan in PLAN:
        for size, names in plan.items():
            wanted = [
                name
                for name in names.split("; " if ";" in names else ", ")
                if not words or any(word in f"{name}, {kind}" for word in words)
            ]
            shapes = [
                (4, 3),
                (max(5, size - 3 if size < 27 else size // 10), 3),
                (size, 3),
                (min(size, 20) if "table" in kind else size, 30),
            ]
            builders = [prepare(*shape) for shape in shapes] if wanted else []
            for name in wanted:
                cells = [cell(build, QUESTIONS[name]) for build in builders]
                yield [
                    kind,
                    name,
                    cells[0],
                    *(f"K={k:,}: {text}" for (k, _), text in zip(shapes[1:], cells[1:], strict=True)),
                ]


if __name__ == "__main__":
    import cvxpy  # noqa: F401 (loading it is not what is timed)
    import sympy  # noqa: F401

    print_table(["Model", "Call", "K=4", "Usual", "Large", "Large, 30 digits"], rows(sys.argv[1:]))
