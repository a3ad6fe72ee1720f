"""Each family against a literal listing: no case missing, none twice, the right size, and any slice the same."""

import pickle
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.proving.families.base import Gap

F = ec.families


def grid(*denominators):
    return sorted({Fraction(top, bottom) for bottom in denominators for top in range(bottom + 1)})


def table(low):
    return tuple(map(low.at, range(1 << len(low.labels))))


def values(contour):
    return tuple(contour.values())


def tables(size, denominator):
    return [(0, *middle, 1) for middle in product(grid(denominator), repeat=(1 << size) - 2)]


def is_monotone(row):
    return all(row[mask & other] <= row[mask] for mask in range(len(row)) for other in range(len(row)))


def is_belief(row):
    masks = range(len(row))
    return all(sum((-1) ** (a ^ b).bit_count() * row[b] for b in masks if a & b == b) >= 0 for a in masks)


def behaviour(predictor, n, order=None):
    """Every p-value, with the labels renamed by `order`."""
    order = order or predictor.labels
    bags = combinations_with_replacement(predictor.labels, n)
    return tuple(predictor([order[label] for label in bag])[order[y]] for bag in bags for y in predictor.labels)


def assert_lists(family, key, expected):
    found = list(map(key, family))
    assert len(found) == len(set(found))
    assert set(found) == set(expected)
    assert family.size in (None, len(found))
    assert family.bound >= len(found)


@pytest.mark.parametrize("consonant", [True, False])
@pytest.mark.parametrize("denominators", [[1], [4], [6], [2, 3], [1, 2, 3, 4]])
def test_contours(consonant, denominators):
    rows = [row for size in (1, 2, 3) for d in denominators for row in product(grid(d), repeat=size)]
    rows = [row for row in rows if 1 in row or not consonant]
    assert_lists(F.contours(range(1, 4), denominators, consonant=consonant), values, rows)
    reduced = F.contours(range(1, 4), denominators, consonant=consonant, up_to_relabelling=True)
    assert_lists(reduced, values, [tuple(sorted(row)) for row in rows])


@pytest.mark.parametrize("size", range(1, 6))
def test_order_types(size):
    def pattern(row):
        ranks = sorted({0, *row})
        return tuple(map(ranks.index, row))

    rows = [row for row in product(range(size + 1), repeat=size) if size in row]
    assert_lists(F.order_types(size), lambda pi: pattern(values(pi)), map(pattern, rows))
    reduced = F.order_types(size, up_to_relabelling=True)
    assert_lists(reduced, lambda pi: pattern(values(pi)), [pattern(sorted(row)) for row in rows])
    assert all(pi.is_consonant for pi in F.order_types(size))


@pytest.mark.parametrize(("size", "denominator"), [(1, 3), (2, 6), (3, 1), (3, 2), (3, 3)])
def test_tables(size, denominator):
    rows = tables(size, denominator)
    assert_lists(F.lower_probabilities(size, denominator, monotone=False), table, rows)
    assert_lists(F.lower_probabilities(size, denominator), table, filter(is_monotone, rows))
    assert_lists(F.belief_functions(size, denominator), table, filter(is_belief, rows))


def test_counts_of_monotone_tables_are_the_dedekind_numbers_less_the_constants():
    assert [F.lower_probabilities(size, 1).size for size in range(1, 6)] == [1, 4, 18, 166, 7579]
    for size, denominator in [(3, 4), (3, 6), (4, 2), (5, 1)]:
        family = F.lower_probabilities(size, denominator)
        assert family.size == sum(1 for _ in family)


@pytest.mark.parametrize("make", [F.lower_probabilities, F.belief_functions])
def test_relabelling_keeps_the_first_table_of_each_orbit(make):
    def orbit(low):
        events = list(low.events())
        return min(tuple(low({order[y] for y in event}) for event in events) for order in permutations(low.labels))

    firsts = {}
    for low in make(range(1, 4), [2, 3]):
        firsts.setdefault(orbit(low), low)
    assert list(make(range(1, 4), [2, 3], up_to_relabelling=True)) == list(firsts.values())


def test_bags_and_levels():
    rows = [row for size in (1, 2, 3) for row in product(range(5), repeat=size) if sum(row) <= 4]
    assert_lists(F.bags(range(1, 4), range(5)), values, rows)
    assert_lists(F.bags(range(1, 4), range(5), up_to_relabelling=True), values, [tuple(sorted(row)) for row in rows])
    assert_lists(F.levels([4, 6, 9]), Fraction, grid(4, 6, 9))


def test_a_bag_is_read_only_and_feeds_the_transducer():
    bag = next(iter(F.bags(2, 3)))
    assert ec.transducer(bag) == {0: Fraction(1, 4), 1: 1}
    assert pickle.loads(pickle.dumps(bag)) == bag
    with pytest.raises(TypeError, match="read-only"):
        bag[0] += 1


def test_predictors_are_those_of_all_scores():
    pairs = list(permutations(range(3), 2))
    scores = [dict(zip(pairs, row, strict=True)) for row in product(range(2), repeat=len(pairs))]
    literal = [
        ec.ConformalPredictor(lambda others, y, score=score: score.get((*others, y), 0), range(3)) for score in scores
    ]
    assert_lists(F.predictors(3, 1), lambda each: behaviour(each, 1), [behaviour(each, 1) for each in literal])


def test_sizes_of_predictor_families():
    assert [F.predictors(2, n).size for n in range(5)] == [1, 3, 9, 27, 81]
    assert F.predictors(2, horizon=4).size == 3 * 9 * 27
    assert len({each.score for each in F.predictors(3, 2)}) == F.predictors(3, 2).size == 9477


@pytest.mark.parametrize(("size", "n"), [(2, 3), (3, 1)])
def test_relabelling_keeps_the_first_predictor_of_each_orbit(size, n):
    firsts = {}
    for each in F.predictors(size, n):
        firsts.setdefault(min(behaviour(each, n, order) for order in permutations(range(size))), each)
    assert list(F.predictors(size, n, up_to_relabelling=True)) == list(firsts.values())


@pytest.mark.parametrize("data", [(0,), (0, 1, 1)])
def test_a_predictor_refuses_data_of_another_size(data):
    with pytest.raises(ec.ScoreError, match="no entry"):
        next(iter(F.predictors(2, 2)))(data)


def test_smallest_first():
    keys = [(len(low.labels), low.denominator, table(low)) for low in F.lower_probabilities([3, 1, 2], [4, 3])]
    assert keys == sorted(keys)


SLICED = [
    F.contours(range(1, 4), 4),
    F.contours(3, 4, up_to_relabelling=True),
    F.order_types(range(1, 5)),
    F.order_types(5, up_to_relabelling=True),
    F.lower_probabilities(range(1, 4), 2),
    F.belief_functions(3, 2, up_to_relabelling=True),
    F.bags(range(1, 5), range(4)),
    F.predictors(2, horizon=3),
    F.product(F.levels(4), F.product(F.bags(3, 2, up_to_relabelling=True), range(3)), F.contours(2, 2)),
]


@given(st.sampled_from(SLICED), st.data())
def test_slices_anywhere_add_up_to_the_family(family, data):
    cuts = sorted([0, *data.draw(st.lists(st.integers(0, family.span), max_size=8)), family.span])
    cases = []
    for start, stop in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        entries = list(pickle.loads(pickle.dumps(family.part(start, stop))).between(start, stop))
        assert all(start <= position < stop for position, _ in entries)
        cases += [case for _, case in entries if case is not Gap.SKIPPED]
    assert cases == list(family)


def test_products():
    factors = F.levels(4), F.contours(2, 2), ["x", "y"]
    assert list(F.product(*factors)) == list(product(*factors))
    assert len(F.product(*factors)) == 50
    assert list(F.product(F.levels(2), [])) == []
    reduced = F.contours(2, 2, up_to_relabelling=True)
    with pytest.raises(ec.InputError, match="would miss cases"):
        F.product(reduced, F.product(reduced, [1]))


def test_huge_families_start_at_once_and_state_their_size():
    family = F.lower_probabilities(range(1, 11), 1000)
    assert family.size is None
    assert "under 10^" in repr(family)
    assert len(next(iter(F.contours(100, 10**6))).labels) == 100
    assert F.listed(range(5, 10**40, 5)).size == 2 * 10**39 - 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: F.contours(0, 2),
        lambda: F.contours(range(3, 3), 2),
        lambda: F.contours(2, 0),
        lambda: F.contours(2, 1.5),
        lambda: F.contours(range(1, 10**12), 2),
        lambda: F.lower_probabilities(30, 2),
        lambda: F.predictors(3),
        lambda: F.predictors(3, 2, horizon=2),
        lambda: F.predictors(2, horizon=0),
        lambda: F.predictors(7, 100),
        lambda: F.product(),
        lambda: F.listed(3),
        lambda: F.indexed(3, None, "nothing"),
    ],
)
def test_bad_sizes(make):
    with pytest.raises(ec.ExactCPError):
        make()


@pytest.mark.parametrize(
    ("make", "arguments"),
    [(F.lower_probabilities, (4, 1)), (F.belief_functions, (4, 3)), (F.belief_functions, (5, 2))],
)
def test_pruning_keeps_the_first_of_each_tables_relabellings(make, arguments):
    size = arguments[0]
    moves = [
        [sum(1 << order[bit] for bit in range(size) if mask >> bit & 1) for mask in range(1 << size)]
        for order in permutations(range(size))
    ]
    firsts, seen = [], set()
    for low in make(*arguments):
        if (row := (low.denominator, *low.numerators.tolist())) not in seen:
            firsts.append(low)
            seen.update((row[0], *(row[1 + mask] for mask in move)) for move in moves)
    assert list(make(*arguments, up_to_relabelling=True)) == firsts
