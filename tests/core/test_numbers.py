from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.core.numbers import ascending, exact, measured, parse, probability, whole
from exactcp.core.text import counted, literal, show, source


@pytest.mark.parametrize(
    "value",
    [
        0.05,
        "0.05",
        ".05",
        "5%",
        "5 %",
        "5e-2",
        "1/20",
        " 1 / 20 ",
        "+2/40",
        Decimal("0.05"),
        np.float32(0.05),
        np.float64(0.05),
        sympy.Rational(1, 20),
        sympy.Float(0.05),
        sympy.Float("0.05", 30),
    ],
    ids=repr,
)
def test_one_twentieth_however_it_is_written(value):
    assert exact(value) == F(1, 20)


def test_signs_and_exponents():
    assert [exact(text) for text in ("-1/2", "−0.5", "2e3", "2.", "-0")] == [F(-1, 2), F(-1, 2), 2000, 2, 0]
    assert exact(1e22) == 10**22
    assert exact(0.123456789012) == F(123456789012, 10**12)


@pytest.mark.parametrize("value", [np.int64(2**62), F(np.int64(2**62)), np.uint64(2**62), sympy.Integer(2**62)])
def test_no_machine_integer_survives_to_overflow(value):
    assert exact(value) * 4 == 2**64


@pytest.mark.parametrize(
    ("value", "meant"), [(1 / 3, "1/3"), (1 - 0.9, "1/10"), (np.float32(1 / 3), "1/3"), (sympy.Float(1 - 0.9), "1/10")]
)
def test_a_rounded_float_is_refused_with_the_fraction_to_write(value, meant):
    with pytest.raises(ec.NumberError, match=f'"{meant}"'):
        exact(value)
    assert measured(value) != F(meant)


@pytest.mark.parametrize(
    "value",
    [
        float("nan"),
        float("inf"),
        -np.inf,
        "nan",
        Decimal("NaN"),
        sympy.oo,
        sympy.sqrt(2),
        None,
        1j,
        "",
        "1/0",
        "1,5",
        "1_0",
        "٣",
        "1/2/3",
        [1],
        "1e4001",
        "1e" + "9" * 20,
        "1" * 4001,
        Decimal("1e999999"),
        np.timedelta64(1),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals_are_one_short_line(value):
    with pytest.raises(ec.NumberError, match=r"\A.{10,200}\Z"):
        measured(value)


def test_ranges():
    assert (probability(0), probability(1), whole("1e30"), whole(2.0), whole(1, least=1)) == (0, 1, 10**30, 2, 1)
    for read, value in [(probability, "-1e-40"), (probability, 1 + F(1, 10**5000)), (whole, -1), (whole, 2.5)]:
        with pytest.raises(ec.NumberError):
            read(value)
    assert exact("1" * 4000) == (10**4000 - 1) // 9


@pytest.mark.parametrize("number", [F(-3, 7), F(5), F(7**6000, 3**9001)], ids=["fraction", "whole", "long"])
def test_numbers_print_and_read_back_at_any_length(number):
    assert parse(show(number), digits=10**4) == number
    assert eval(source(number), {"Fraction": F}) == exact(eval(literal(number), {"Fraction": F})) == number
    assert counted(10**6000, "case").startswith("1,000,")


@given(
    st.lists(
        st.fractions()
        | st.builds(lambda step, power: F(1, 3) + F(step, 10**power), st.integers(-3, 3), st.sampled_from([40, 200]))
    )
)
def test_ascending_is_a_stable_exact_sort(values):
    assert ascending(values) == sorted(range(len(values)), key=values.__getitem__)
