"""Numbers as spreadsheets write them, with decimal commas and grouped thousands. None passes through a float."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from exactcp.core.errors import InputError, NumberError
from exactcp.core.numbers import parse
from exactcp.core.text import quoted
from exactcp.files.lines import option

_EITHER_WAY = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,])[0-9]{3}\s?%?")
_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,'’ \xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?\s?%?")


class Numerals:
    """A reader for the numbers of one file. Only forms such as 1,234 and 1.234 depend on the file's decimal mark.

    That mark is `decimal` if given, or else the one mark that the other `texts` use. Failing both, such a form is
    read only if its mark is the `usual` one.

    >>> Numerals(["1.234", "0,5"]).read("1.234", "x"), Numerals(["1.234", "0.5"]).read("1.234", "x")
    (Fraction(1234, 1), Fraction(617, 500))
    """

    def __init__(self, texts: Iterable[str], decimal: str | None = None) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"the decimal mark is '.' or ',', not {quoted(decimal)}")
        self._texts, self._decimal = texts, decimal

    def read(self, text: str, what: str, usual: str | None = None) -> Fraction:
        """The exact value of a cell. `what` names it in a refusal."""
        text = text.strip()
        if either := _EITHER_WAY.fullmatch(text):
            if self._mark is None and either[1] != usual:
                raise NumberError(
                    f"{what} is {quoted(text)}, where {quoted(either[1])} may mark decimals or thousands; "
                    f"name the decimal mark with {option('decimal')}"
                )
            plain = text if self._mark in (None, either[1]) else text.replace(either[1], "")
        else:
            plain = _ungrouped(text)
        try:
            return parse(plain.replace(",", "."), what)
        except NumberError:
            return parse(text, what)  # the refusal then quotes the cell as it was written

    @cached_property
    def _mark(self) -> str | None:
        if self._decimal:
            return self._decimal
        telling = (_ungrouped(text) for text in map(str.strip, self._texts) if not _EITHER_WAY.fullmatch(text))
        marks = {mark for text in telling for mark in ".," if mark in text}
        return marks.pop() if len(marks) == 1 else None


def _ungrouped(text: str) -> str:
    grouped = _GROUPED.fullmatch(text)
    return text.replace(grouped[1], "") if grouped else text
