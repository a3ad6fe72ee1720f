from fractions import Fraction

import pytest

import exactcp as ec
from exactcp.files.numerals import Numerals


@pytest.mark.parametrize(
    ("text", "others", "usual", "value"),
    [
        ("0,125", [], ".", "1/8"),
        ("12,5 %", [], ".", "1/8"),
        ("-1,5e-1", [], ".", "-3/20"),
        ("1,234,567", [], None, "1234567"),
        ("1.234,5", [], None, "1234.5"),
        ("1,234.5", [], None, "1234.5"),
        ("1\u202f234,5", [], None, "1234.5"),
        ("1'234", [], None, "1234"),
        ("1.234", [], ".", "1.234"),
        ("1,234", [], ",", "1.234"),
        ("1,234", ["0.5"], ",", "1234"),
        ("1.234", ["0.5"], ",", "1.234"),
    ],
)
def test_values(text, others, usual, value):
    assert Numerals([text, *others]).read(text, "x", usual) == Fraction(value)


@pytest.mark.parametrize("text", ["1,234", "1,2,3", "12,34.5", "1 2", "1 1/2", "", "1_000"])
def test_refusals_quote_the_cell(text):
    with pytest.raises(ec.NumberError, match=repr(text)):
        Numerals([text]).read(text, "x", ".")
