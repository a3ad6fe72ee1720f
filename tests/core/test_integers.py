import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from exactcp.core import subsets
from exactcp.core.integers import integer_array, product

EDGES = st.sampled_from([2**31, 2**32, 2**62, 2**63 - 1, 2**63, 10**40])
INTEGERS = st.integers(-3, 3) | EDGES | EDGES.map(int.__neg__)


@given(st.lists(st.tuples(INTEGERS, INTEGERS), min_size=1, max_size=4))
def test_products_and_negatives_never_overflow(pairs):
    left, right = map(integer_array, zip(*pairs, strict=True))
    assert product(left[None, :], right)[0] == sum(a * b for a, b in pairs)
    assert (-left).tolist() == [-a for a, _ in pairs]


@given(st.lists(INTEGERS, min_size=8, max_size=8))
def test_transforms_are_sums_over_subsets(values):
    table = integer_array(values)
    assert subsets.zeta(table).tolist() == [sum(values[b] for b in range(8) if a & b == b) for a in range(8)]
    assert np.array_equal(subsets.mobius(subsets.zeta(table)), table)
    assert subsets.subset_sums(values[:3]).tolist() == [sum(values[i] for i in subsets.members(a)) for a in range(8)]
