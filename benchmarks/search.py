"""Cases a second for each family with a typical check, on one core and on two.

No other library does this search, so the peer is a plain loop over the family, whose count must agree. Run it as
`python -m benchmarks.search`. A family of about 10^6 cases is searched for 12 seconds on one core and 6 on two, and
"Tried" says how far one core came. `--whole` searches those to the end as well.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from multiprocessing import get_context
from time import perf_counter

import exactcp as ec
from benchmarks.harness import duration, measure, print_table, ratio
from exactcp import families

SAMPLE_SECONDS = 12


def workloads():
    """Two names, a check that holds, a family, and its arguments for about 10^4 and 10^6 cases."""
    alpha = Fraction(random.randrange(1, 100), 100)
    example = ec.transducer({label: random.randrange(1, 50) for label in "ABC"})

    def is_ihdr(pi, level):
        return ec.ihdrs(ec.credal_set(pi), level) == [pi.region(level)]

    def valid(predictor):
        return ec.check_valid(predictor, predictor.labels, predictor.score.n)

    def pairs(denominator, levels):
        return families.product(families.contours(4, denominator), families.levels(levels))

    maxitive, monotone = partial(ec.check_maxitive, method="definition"), ec.check_monotone
    return [
        ("contours", "maxitive, by definition", maxitive, families.contours, (4, 13), (4, 63)),
        ("order types", "region is the IHDR", partial(is_ihdr, level=alpha), families.order_types, (6,), (8,)),
        ("lower probabilities", "monotone", partial(monotone, k=1), families.lower_probabilities, (4, 2), (3, 15)),
        ("belief functions", "2-monotone", partial(monotone, k=2), families.belief_functions, (4, 5), (4, 9)),
        ("bags", "consonant", lambda bag: ec.transducer(bag).is_consonant, families.bags, (4, 37), (4, 180)),
        ("predictors", "valid", valid, families.predictors, (3, 2), (2, 13)),
        ("levels", "region is the IHDR", partial(is_ihdr, example), families.levels, (10**4,), (10**6,)),
        ("contours × levels", "region is the IHDR", is_ihdr, pairs, (6, 14), (13, 100)),
    ]


def plain_loop(family, holds):
    return sum(bool(holds(*case) if isinstance(case, tuple) else holds(case)) for case in family)


def shared_rate(pool, family, holds, time_limit):
    """The best rate of the searches that fit in a second, or of one."""
    rates, began = [], perf_counter()
    while (start := perf_counter()) - began < 1:
        outcome = ec.search(family, holds, executor=pool, time_limit=time_limit)
        rates.append(outcome.cases / (perf_counter() - start))
        assert outcome.cases == family.size or (time_limit and "time limit" in outcome.message), outcome
    return max(rates)


def row(pool, family, holds, time_limit):
    search = partial(ec.search, family, holds, time_limit=time_limit)
    alone = measure(search, lambda outcome: (outcome.status, outcome.cases), timeout=3600)
    status, tried = alone.answer
    assert status != "refuted"
    loop_rate = ""
    if time_limit is None:
        loop = measure(partial(plain_loop, family, holds), int, timeout=3600)
        assert loop.answer == tried == family.size
        loop_rate = f"{tried / loop.seconds:,.0f}"
    one, two = tried / alone.seconds, shared_rate(pool, family, holds, time_limit and time_limit / 2)
    rates = loop_rate, f"{one:,.0f}", f"{two:,.0f}"
    return f"{family.size:,}", f"{tried:,}", *rates, ratio(two, one), f"{alone.megabytes:.1f}"


def rows(pool, whole):
    for name, check, holds, make, small, large in workloads():
        yield name, check, *row(pool, make(*small), holds, None)
        yield name, check, *row(pool, make(*large), holds, None if whole else SAMPLE_SECONDS)


def proof_rows():
    def cpr_is_ihdr(labels):
        unknowns = [ec.symbolic.contour(labels), ec.symbolic.level(), ec.symbolic.event(labels)]
        return ec.prove(
            unknowns, lambda pi, alpha, event: (pi.upper(set(pi) - event) <= alpha) == (pi.region(alpha) <= event)
        )

    proofs = [
        (f"coherent implies 2-monotone, K = {size}", partial(ec.implies, "coherent", "2-monotone", size))
        for size in (3, 4, 5)
    ]
    proofs += [("2-monotone implies coherent, K = 5", partial(ec.implies, "2-monotone", "coherent", 5))]
    proofs += [(f"CPR = IHDR, K = {size}", partial(cpr_is_ihdr, size)) for size in (4, 40, 100)]
    for name, proof in proofs:
        result = measure(proof, lambda outcome: outcome.status, timeout=120)
        yield name, result.answer, duration(result.seconds)


def main():
    header = ["Family", "Check", "Cases", "Tried", "Plain loop, /s", "One core, /s", "Two cores, /s", "Gain", "MB"]
    with ec.reporting_progress(None), ProcessPoolExecutor(2, get_context("spawn")) as pool:
        ec.search(families.levels(10**5), lambda level: level <= 1, executor=pool)  # so that both workers have started
        print_table(header, rows(pool, "--whole" in sys.argv))
    print()
    print_table(["Proof for all real values", "Outcome", "Time"], proof_rows())


if __name__ == "__main__":
    main()
