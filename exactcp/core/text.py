"""Numbers and labels as text that is exact at any length and safe in a terminal."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational

_PUNCTUATION = frozenset(",{}'\"")


def _digits(integer: int) -> str:
    # str(int) stops at 4,300 digits, and Decimal does not.
    return str(integer) if integer.bit_length() < 2000 else str(Decimal(integer))


def show(value: object) -> str:
    """A number, label or container of them, for people to read.

    A string is quoted when it could be taken for something else or holds a control character.

    >>> print(show((Fraction(1, 3), "A", "a, b", "\\x1b[2J")))
    (1/3, A, 'a, b', '\\x1b[2J')
    """
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | Fraction):
        top = _digits(value.numerator)
        return top if value.denominator == 1 else f"{top}/{_digits(value.denominator)}"
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(show, value)))}}}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    text = str(value)
    plain = text and text.isprintable() and text == text.strip()
    return text if plain and (not isinstance(value, str) or _PUNCTUATION.isdisjoint(text)) else repr(text)


def source(value: object) -> str:
    """Python source for a value: `repr`, but for numbers of any length and with sets in a fixed order."""
    if type(value) is int:
        return str(value) if value.bit_length() < 13000 else hex(value)  # Python reads hex at any length
    if isinstance(value, Rational) and not isinstance(value, Integral):  # sympy's 1/3 would be read back as a float
        return f"Fraction({source(int(value.numerator))}, {source(int(value.denominator))})"
    if type(value) is tuple:
        return f"({', '.join(map(source, value))}{',' * (len(value) == 1)})"
    if type(value) is list:
        return f"[{', '.join(map(source, value))}]"
    if isinstance(value, set | frozenset) and value:
        braces = f"{{{', '.join(sorted(map(source, value)))}}}"
        return braces if isinstance(value, set) else f"frozenset({braces})"
    if type(value) is dict:
        return "{" + ", ".join(f"{source(key)}: {source(item)}" for key, item in value.items()) + "}"
    return repr(value)


def literal(number: Fraction) -> str:
    """The shortest source that exactcp reads back as this number, such as `1` or `'21/101'`."""
    if max(abs(number.numerator), number.denominator).bit_length() > 6000:  # too long to be typed as text
        return source(number)
    return show(number) if number.denominator == 1 else repr(show(number))


def quoted(value: object) -> str:
    """Bad input as it appears in an error message: one short line."""
    text = " ".join(source(value).split("\n"))
    text = text if text.isprintable() else ascii(text)
    return text if len(text) <= 60 else f"{text[:45]}...{text[-10:]}"


def listing(texts: Iterable[str], total: int, most: int = 30) -> str:
    """The first of `total` texts, joined by commas, with a count of the rest."""
    return ", ".join(islice(texts, most)) + (f", ... {total - most:,} more" if total > most else "")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun.

    >>> counted(1, "label"), counted(9477, "vertex", "vertices")
    ('1 label', '9,477 vertices')
    """
    return f"{Decimal(number):,} {noun if number == 1 else plural or noun + 's'}"
