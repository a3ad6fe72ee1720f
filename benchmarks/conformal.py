"""Conformal prediction beside online-cp in floats, and the sizes that should feel interactive."""

from fractions import Fraction

import numpy as np
import sympy
from online_cp import ConformalNearestNeighboursClassifier, ConformalRidgeRegressor

import exactcp as ec
from benchmarks.harness import duration, measure, print_table, ratio

N, FEATURES, LABELS = 1000, 10, 3
RNG = np.random.default_rng()


def row(name, ours, peer_name, peer, agree):
    if not agree:
        raise AssertionError(f"{name}: the answers differ")
    times = duration(ours.seconds), duration(peer.seconds)
    return name, times[0], f"{ours.megabytes:.0f} MB", f"{peer_name} {times[1]}", ratio(peer.seconds, ours.seconds)


def nearest_neighbour(name, rounded):
    y = RNG.integers(0, LABELS, N)
    objects, seed = rounded(RNG.normal(size=(N, FEATURES)) + y[:, None]), int(RNG.integers(2**32))
    draws = [Fraction(tau) for tau in np.random.default_rng(seed).uniform(size=N)]  # those that the peer will make

    def ours():
        return list(ec.online(y, range(LABELS), ec.scores.nearest_neighbour(), objects=objects, tau=draws))

    def peer():
        model, answers = ConformalNearestNeighboursClassifier(label_space=np.arange(LABELS), rnd_state=seed), []
        for x, label in zip(objects, y, strict=True):
            _, p_values, distances = model.predict(x, return_p_values=True, return_update=True)
            model.learn_one(x, label, distances)
            answers.append(p_values)
        return answers

    def digest(answers):  # the conventions for inf/inf differ, and matter only until two labels have been seen
        return np.array([[float(answer[label]) for label in range(LABELS)] for answer in answers[30:]])

    mine, theirs = measure(ours, digest), measure(peer, digest)
    agree = np.allclose(mine.answer, theirs.answer, rtol=0, atol=1e-12)
    return row(f"Nearest neighbour, online to n={N}, {name}", mine, "online-cp", theirs, agree)


def ridge(name, rounded):
    objects = rounded(RNG.normal(size=(N + 1, FEATURES)))
    y = rounded(objects @ RNG.normal(size=FEATURES) + RNG.normal(size=N + 1))[:-1]
    score, model = ec.scores.ridge(1), ConformalRidgeRegressor(a=1)

    def ours():
        return ec.regression_transducer(y, objects=objects[:-1], at=objects[-1], score=score).region("1/10")

    def peer():
        model.learn_initial_training_set(objects[:-1], y)
        return model.predict(objects[-1], epsilon=0.1, return_update=True)[1]

    ours()  # sympy loads some modules on first use
    mine = measure(ours, lambda region: (float(region.inf), float(region.sup)))
    theirs = measure(peer, lambda parts: (parts["A"], parts["B"]))
    # The peer joins two one-sided regions, so compare through its residuals: they cross 1/10 at our two ends.
    (low, high), (offsets, slopes) = mine.answer, theirs.answer
    scores = [np.abs(offsets + slopes * label) for label in (low - 1e-8, low + 1e-8, high - 1e-8, high + 1e-8)]
    agree = [(each >= each[-1]).mean() > 0.1 for each in scores] == [False, True, True, False]
    return row(f"Ridge region, n={N}, {name}", mine, "online-cp", theirs, agree)


def split(name, convert, peer_name, sort):
    array, tests = RNG.normal(size=10**6), RNG.normal(size=10).tolist()
    scores, expected = convert(array), [Fraction(int((array >= test).sum()) + 1, len(array) + 1) for test in tests]
    mine = measure(lambda: ec.split_transducer(scores, dict(enumerate(tests))), lambda pi: list(pi.values()))
    return row(
        f"Split p-values, 10^6 scores in {name}",
        mine,
        peer_name,
        measure(lambda: sort(scores), len),
        mine.answer == expected,
    )


def beside_peers():
    for workload in (nearest_neighbour, ridge):
        yield workload("4 decimals", lambda values: values.round(4))
        yield workload("17-digit floats", lambda values: values)
    yield split("an array", lambda array: array, "numpy.sort", np.sort)
    yield split("a list", np.ndarray.tolist, "sorted", sorted)


def alone():
    weights, (p, q) = RNG.integers(1, 100, 3).tolist(), sympy.symbols("p q")
    law = {label: Fraction(weight, sum(weights)) for label, weight in enumerate(weights)}
    frequency = ec.ConformalPredictor(ec.scores.frequency, range(4))
    counts = RNG.integers(0, 10**6, 10**6).tolist()
    few, huge, many = (
        dict(enumerate(counts[:4])),
        {i: c * 10**30 for i, c in enumerate(counts[:4])},
        dict(enumerate(counts)),
    )
    examples = list(zip(RNG.integers(0, 99, 4).tolist(), [0, 0, 1, 1], strict=True))
    neighbours = ec.ConformalPredictor(ec.scores.nearest_neighbour(), examples)
    jobs = {
        "Transducer, K=4": lambda: ec.transducer(few),
        "Transducer, K=4, n near 10^36": lambda: ec.transducer(huge),
        "Transducer, K=10^6": lambda: ec.transducer(many),
        "Coverage, K=3, n=100": lambda: ec.coverage(frequency, law, 100, "1/10"),
        "Coverage as a polynomial, K=3, n=100": lambda: ec.coverage(frequency, {0: p, 1: q, 2: 1 - p - q}, 100, "1/4"),
        "Validity, frequency, K=4, n=40": lambda: ec.check_valid(frequency, range(4), 40),
        "Validity, nearest neighbour, 4 examples, n=40": lambda: ec.check_valid(neighbours, examples, 40),
        "Exact validity, K=3, horizon 10": lambda: ec.check_exact(ec.error_law(frequency, law, 10, 0.3, True), 0.3),
        "Conservative validity, K=3, horizon 10": lambda: ec.check_conservative(
            ec.error_law(frequency, law, 10, 0.3), 0.3
        ),
    }
    for name, job in jobs.items():
        result = measure(job, bool)
        if not result.answer:
            raise AssertionError(f"{name}: the check failed")
        yield name, duration(result.seconds), f"{result.megabytes:.0f} MB"


if __name__ == "__main__":
    print_table(("Workload", "exactcp", "Memory", "Peer", "Speed against the peer"), beside_peers())
    print()
    print_table(("Workload", "Time", "Memory"), alone())
