"""Published examples. Each names its source; improb is by Matthias Troffaes, and pyds by Thomas Reineking."""

from fractions import Fraction as F

import pytest

import exactcp as ec
from tests import oracles


def numbers(text):
    return tuple(map(F, text.split()))


def points(text):
    return set(map(numbers, text.split(",")))


def by_event(text):
    return {frozenset(event): F(value) for event, value in (pair.split("=") for pair in text.split())}


def table(labels, text):
    return ec.LowerProbability(labels, dict.fromkeys(oracles.events(labels)[:-1], 0) | by_event(text))


def test_coherent_but_not_2_monotone():
    """improb, examples/mobius.txt."""
    lower = table("abcd", "ac=1/2 ad=1/2 bc=1/2 bd=1/2 abc=1/2 abd=1/2 acd=1/2 bcd=1/2")
    assert ec.check_coherent(lower)
    assert not ec.check_monotone(lower, 2)
    assert lower.mobius() == by_event("ac=1/2 ad=1/2 bc=1/2 bd=1/2 abc=-1/2 abd=-1/2 acd=-1/2 bcd=-1/2 abcd=1")
    assert (ec.credal_set(lower).lower([2, 0, 1, 1]), lower.choquet([2, 0, 1, 1])) == (1, F(1, 2))
    assert ec.credal_set(lower).vertices() == points("0 0 1/2 1/2, 1/2 1/2 0 0")


def test_the_extension_of_a_partial_table():
    """improb, improb/lowprev/lowprob.py and belfunc.py."""
    bounds = [ec.Bound(event, value) for event, value in by_event("b=1/10 ab=1/5 bc=1/5 abc=1/5").items()]
    credal = ec.credal_set(ec.Assessment("abcd", bounds))
    lower = credal.lower_probability()
    assert lower == table("abcd", "b=1/10 ab=1/5 bc=1/5 bd=1/10 abc=1/5 abd=1/5 bcd=1/5")
    assert lower.mobius() == by_event("b=1/10 ab=1/10 bc=1/10 abc=-1/10 abcd=4/5")
    assert not ec.check_monotone(lower, 2)
    assert (credal.lower([1, 2, 1, 0]), lower.choquet([1, 2, 1, 0])) == (F(2, 5), F(3, 10))


def test_2_monotone_but_not_3_monotone():
    """improb, improb/lowprev/lowprob.py and improb/setfunction.py; Quaeghebeur's ippconstraints, results/3-c.ext."""
    lower = table("abc", "ab=1/2 ac=1/2 bc=1/2")
    assert ec.check_coherent(lower)
    assert ec.classify(lower).order == 2
    assert lower.mobius() == by_event("ab=1/2 ac=1/2 bc=1/2 abc=-1/2")
    assert tuple(map(lower.choquet, [[1, 2, 3], [1, 2, 2], [1, 2, 1], [-1, -1, -2]])) == numbers("3/2 3/2 1 -3/2")
    assert ec.credal_set(lower).vertices() == points("0 1/2 1/2, 1/2 0 1/2, 1/2 1/2 0")


def test_3_monotone_but_not_4_monotone():
    """Quaeghebeur's ippconstraints, results/4-3oz.ext."""
    lower = table("abcd", "abc=1/3 abd=1/3 acd=1/3 bcd=1/3")
    assert ec.classify(lower).order == 3
    assert lower.mobius() == by_event("abc=1/3 abd=1/3 acd=1/3 bcd=1/3 abcd=-1/3")


def test_sure_loss_from_two_gambles():
    """improb, tests/lowprev.txt."""
    model = ec.Assessment("abcd", [ec.Bound([1, 2, 3, 0], "5/2"), ec.Bound([3, 2, 1, 0], "5/2")])
    assert not ec.check_avoids_sure_loss(model)


def test_unreachable_intervals():
    """improb, tests/lowprev.txt, which credits Kikuti, Cozman and de Campos (2005)."""
    model = ec.probability_intervals("abc", [0.5, 0.222, 0.125], [0.666, 0.272, 0.181])
    assert not ec.check_coherent(model)
    assert ec.natural_extension(model) == ec.probability_intervals("abc", [0.547, 0.222, 0.125], [0.653, 0.272, 0.181])
    credal = ec.credal_set(model)
    assert (credal.lower([-7, 5, 20]), credal.upper([-7, 5, 20])) == numbers("-0.961 1.151")


def test_the_vertices_of_an_interval_for_the_mean():
    """improb, tests/lowprev.txt."""
    credal = ec.credal_set(ec.Assessment("abc", [ec.Bound([1, 2, 3], "3/2", "5/2")]))
    assert credal.vertices() == points("0 1/2 1/2, 0 1 0, 1/4 0 3/4, 1/2 1/2 0, 3/4 0 1/4")


def test_rounding_flips_the_answer():
    """improb, examples/instability.txt, which credits Robinson (1977)."""

    def credal(coefficient, bound):
        bounds = [ec.Bound([1, coefficient, 0, 2], upper=bound), ec.Bound([0, 1, 3, 0], upper="3/2")]
        return ec.credal_set(ec.Assessment("abcd", bounds))

    exact, rounded, lowered = credal("2/3", "1/2"), credal(0.66667, "1/2"), credal("2/3", 0.49999)
    for method in ("auto", "lp"):
        assert exact.vertices(method) == points("0 3/4 1/4 0, 1/2 0 1/2 0")
        assert rounded.vertices(method) == points("1/2 0 1/2 0")
        assert lowered.vertices(method) == []
    assert (exact.upper([0, 2, 2, 0]), rounded.upper([0, 2, 2, 0])) == (2, 1)
    with pytest.raises(ec.EmptyCredalSetError):
        lowered.upper([0, 2, 2, 0])


@pytest.mark.parametrize(
    ("given", "answers"),
    [
        ("abc", ["1/10 13/20", "1/5 3/4", "3/20 7/10"]),
        ("ab", ["2/17 13/17", "4/17 15/17"]),
        ("ac", ["1/8 13/16", "3/16 7/8"]),
        ("bc", ["2/9 5/6", "1/6 7/9"]),
    ],
)
def test_the_generalised_bayes_rule(given, answers):
    """improb, improb/lowprev/lowpoly.py."""
    credal = ec.credal_set(ec.Assessment("abc", [ec.Bound(*pair) for pair in by_event("a=1/10 b=1/5 c=3/20").items()]))
    for label, ends in zip(given, answers, strict=True):
        assert (credal.lower({label}, given=set(given)), credal.upper({label}, given=set(given))) == numbers(ends)


def test_transforms_of_a_mass_function():
    """pyds, pyds_test.py."""
    lower = ec.LowerProbability.from_mass("abcd", by_event("a=2/5 b=1/5 ad=1/10 abcd=3/10"))
    for function, text in [
        (lower, "a=2/5 ad=1/2"),
        (lower.conjugate(), "a=4/5 b=1/2 ad=4/5"),
        (lower.commonality, "a=4/5 b=1/2 ad=2/5 abcd=3/10"),
    ]:
        assert {event: function(event) for event in by_event(text)} == by_event(text)
    assert lower.shapley() == numbers("21/40 11/40 3/40 1/8")
    assert ec.hartley(ec.credal_set(lower)) == F(7, 10)


def test_the_masses_of_a_contour():
    """pyds, pyds_test.py, which credits Dubois, Prade and Smets (2008), Example 1."""
    contour = ec.Contour({"a": 1, "b": "3/5", "c": "2/5"})
    assert contour.focal_sets() == by_event("a=2/5 ab=1/5 abc=2/5")
    assert ec.credal_set(contour).vertices() == points("2/5 1/5 2/5, 2/5 3/5 0, 3/5 0 2/5, 1 0 0")
