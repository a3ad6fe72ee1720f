"""The distinct rows of a file of observations. Each is converted once, however often it occurs."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter

from exactcp.core.errors import LabelError, NumberError
from exactcp.core.labels import LabelSpace, Point
from exactcp.core.numbers import whole
from exactcp.core.text import quoted
from exactcp.files.lines import refusal
from exactcp.files.names import likeness, tidied
from exactcp.files.numerals import Numerals
from exactcp.files.sheet import Sheet


@dataclass(frozen=True)
class Columns:
    """The positions of the columns that are read."""

    label: int
    count: int | None
    features: tuple[int, ...]

    def __iter__(self) -> Iterator[int]:
        return iter((self.label, *self.features, *([] if self.count is None else [self.count])))


class Tally:
    """What the rows of a sheet add up to. Labels are still text, and must be in `allowed` if that is given."""

    def __init__(self, sheet: Sheet, columns: Columns, allowed: LabelSpace | None, decimal: str | None) -> None:
        self.sheet, self.columns = sheet, columns
        self.counts: dict[str, int] = {}
        self.first_lines: dict[str, int] = {}
        self.examples: list[tuple[Point, str, int]] = []
        self.last_line, self._allowed = 0, allowed
        distinct = self._distinct_rows()
        self.rows = sum(times for _, times in distinct.values())
        self._numerals = Numerals((text for cells in distinct for text in cells[1:-1]), decimal)
        self._measurements: dict[str, Fraction] = {}
        self._whats = [f"the value in column {quoted(sheet.names[position])}" for position in columns.features]
        for cells, (line, times) in distinct.items():
            try:
                self._add(cells, line, times)
            except (LabelError, NumberError) as error:
                raise refusal(sheet.path, f"line {line}", str(error)) from None

    def _distinct_rows(self) -> dict[tuple[str, ...], list[int]]:
        """The raw cells of each distinct row, with its first line and how often it occurs."""
        pick = itemgetter(*self.columns, self.columns.label)  # with a repeat, so that one column also gives a tuple
        distinct: dict[tuple[str, ...], list[int]] = {}
        line = 0
        for line, row in self.sheet.rows():
            if entry := distinct.get(cells := pick(row)):
                entry[1] += 1
            else:
                distinct[cells] = [line, 1]
        self.last_line = line
        return distinct

    def _add(self, cells: tuple[str, ...], line: int, times: int) -> None:
        if (name := tidied(cells[0])) not in self.counts:
            self._require_label(name)
            self.counts[name], self.first_lines[name] = 0, line
        if self.columns.count is not None:
            times *= whole(self._numerals.read(cells[-2], "a count"))
        self.counts[name] += times
        if self._whats:
            self.examples.append((tuple(map(self._measurement, cells[1:], self._whats)), name, times))

    def _require_label(self, name: str) -> None:
        if self._allowed is not None and name:
            self._allowed.position(name)
        elif not likeness(name):
            raise LabelError("the label is empty; fill it in or delete the row")
        elif "\n" in name or "\r" in name:
            raise LabelError(f"the label {quoted(name)} runs over several lines; look for a stray quote")

    def _measurement(self, text: str, what: str) -> Fraction:
        if (value := self._measurements.get(text)) is None:
            value = self._measurements[text] = self._numerals.read(text, what, self.sheet.usual_decimal_mark)
        return value
