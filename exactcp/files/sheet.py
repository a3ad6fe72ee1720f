"""Delimited text: finding the delimiter and the header, and streaming the rows below it."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import TypeAlias

from exactcp.core.errors import FileError
from exactcp.core.text import counted, listing, quoted
from exactcp.files.lines import FilePath, refusal
from exactcp.files.names import likeness, tidied

_DELIMITERS = "\t;,| "  # a tie goes to the earlier one, because a comma may be a decimal mark
_SAMPLE_LINES = 200
_TITLE_ROWS = 20
_Rows: TypeAlias = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class _Layout:
    """A delimiter, the first rows as it splits them with their line numbers, and which of them is the header."""

    delimiter: str
    rows: _Rows
    header: int

    @property
    def width(self) -> int:
        return len(_trimmed(self.rows[self.header][1]))

    @property
    def fit(self) -> float:
        """The share of the rows below the header that are as wide as it is."""
        width, below = self.width, self.rows[self.header + 1 :]
        return sum(len(_trimmed(row)) <= width <= len(row) for _, row in below) / len(below) if below else 1


class Sheet:
    """A CSV or TSV file, read once from top to bottom.

    The header is the row whose column names, in the form of `column_key`, satisfy `is_header`; the rows above it
    are the `title`. If no row does, `recognised` is false and the header is a guess. With `is_header=None` the file
    has no header, and its columns are called 1, 2, 3 and so on.
    """

    def __init__(self, path: FilePath, lines: Iterator[str], is_header: Callable[[set[str]], bool] | None) -> None:
        sample = list(islice(lines, _SAMPLE_LINES))
        samples = {delimiter: _first_rows(sample, delimiter) for delimiter in _DELIMITERS}
        layout = _recognised(samples, is_header) if is_header else None
        self.path, self.recognised = path, layout is not None
        if layout is None and not samples[","]:
            raise refusal(path, "", "no header was found; write a header row and the data below it")
        layout = layout or _guessed(samples)
        self.delimiter, self._empty_rows, self._first_long_row = layout.delimiter, 0, 0
        self.header_line, header = layout.rows[layout.header]
        self.title = layout.rows[: layout.header]
        self.names = [tidied(name) for name in _trimmed(header)]
        if is_header is None:
            self.header_line, self.title = 0, []
            self.names = [str(position + 1) for position in range(len(self.names))]
        self._lines = chain(sample[self.header_line :], lines)

    @property
    def usual_decimal_mark(self) -> str:
        """Semicolons separate cells where the comma marks decimals."""
        return "," if self.delimiter == ";" else "."

    def find(self, *names: str) -> int | None:
        """The position of the one column that has any of these names. An exact match beats one in another case."""
        keys = set(map(column_key, names))
        found = [position for position, name in enumerate(self.names) if column_key(name) in keys]
        if len(found) > 1 and len(names) == 1:
            found = [position for position in found if self.names[position] == tidied(names[0])] or found
        if len(found) > 1:
            both = " and ".join(quoted(self.names[position]) for position in found[:2])
            raise self.header_refusal(f"the columns {both} could each be meant; rename one")
        return found[0] if found else None

    def column(self, name: str) -> int:
        """The position of a column that must be there."""
        if (position := self.find(name)) is None:
            raise self.header_refusal(f"there is no column {quoted(name)}; choose from {self.listed_names()}")
        return position

    def listed_names(self) -> str:
        """The column names, for a message."""
        return listing(map(quoted, self.names), len(self.names), most=12)

    def header_refusal(self, cause: str) -> FileError:
        """An error about the header."""
        return refusal(self.path, f"line {self.header_line or 1}", cause)

    def rows(self, braces: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not empty, with its first line. With `braces`, a delimiter inside {...} splits no cell."""
        width, offset = len(self.names), self.header_line + 1
        # In a file of one column, "" is a missing value. A line of spaces must not be read as that.
        lines = map(str.lstrip, self._lines, repeat(" ")) if width == 1 else self._lines
        reader, line = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True), offset
        try:
            for row in reader:
                if braces:
                    row = _rejoined(row, self.delimiter)
                if (len(row) == width and row[0].strip()) or self._is_kept(row, line):
                    yield line, row
                if (line := line + 1) != offset + reader.line_num:
                    self._first_long_row = self._first_long_row or line - 1
                    line = offset + reader.line_num
        except csv.Error as error:
            raise refusal(self.path, f"line {line}", f"the row cannot be split ({error}); check its quotes") from None

    def _is_kept(self, row: list[str], line: int) -> bool:
        """Whether an unusual row is data. An empty one is counted, and a ragged one is refused."""
        width = len(self.names)
        if not _trimmed(row) and not (width == 1 and row == [""]):
            self._empty_rows += 1
            return False
        if not len(_trimmed(row)) <= width <= len(row):
            raise refusal(
                self.path,
                f"line {line}",
                f"the row has {counted(len(row), 'cell')} but the table has {counted(width, 'column')}; "
                f"fill every column, and put quotes around a cell that holds {quoted(self.delimiter)}",
            )
        return True

    def notes(self) -> list[str]:
        """A sentence for each kind of line that was not a row of its own, once `rows` has ended."""
        notes = []
        if self.title:
            notes.append(f"Skipped {counted(len(self.title), 'row')} above the header.")
        if self._empty_rows:
            notes.append(f"Skipped {counted(self._empty_rows, 'empty row')}.")
        if self._first_long_row:
            notes.append(f"Quotes join several lines into one row, first on line {self._first_long_row}.")
        return notes


def column_key(name: str) -> str:
    """A column name without its letter case, underscores, or the # that numpy puts before a header."""
    return likeness(name.replace("_", " ")).lstrip("# ")


def _first_rows(sample: list[str], delimiter: str) -> _Rows:
    """The rows that are not empty, each with its last line. It is lenient: `Sheet.rows` reports what is broken."""
    reader, rows = csv.reader(sample, delimiter=delimiter, skipinitialspace=True), []
    with suppress(csv.Error):
        for row in reader:
            if "".join(row).strip():
                rows.append((reader.line_num, row))
    return rows


def _recognised(samples: dict[str, _Rows], is_header: Callable[[set[str]], bool]) -> _Layout | None:
    layouts = [
        _Layout(delimiter, rows, position)
        for delimiter, rows in samples.items()
        for position, (_, row) in enumerate(rows[: _TITLE_ROWS + 1])
        if (len(row) > 1 or delimiter == ",") and is_header(set(map(column_key, row)))
    ]
    # Spaces also stand inside names, so they are the delimiter only if most rows agree.
    layouts = [layout for layout in layouts if layout.delimiter != " " or (layout.fit > 0.5 and layout.width > 1)]
    return max(layouts, key=lambda layout: (layout.delimiter != " ", layout.width, layout.fit > 0.5), default=None)


def _guessed(samples: dict[str, _Rows]) -> _Layout:
    """The first row of the most common width, under the delimiter that splits most rows alike; or one column."""
    best, most = _Layout(",", samples[","], 0), 0
    for delimiter in "\t;,":
        rows = samples[delimiter]
        widths = [len(row) for _, row in rows]
        for width, count in Counter(widths).most_common(1):
            if width > 1 and count > most:
                # A spreadsheet pads a title with empty cells to the width of the table.
                full = (at for at, (_, row) in enumerate(rows) if len(row) == width and len(_trimmed(row)) > 1)
                best, most = _Layout(delimiter, rows, next(full, widths.index(width))), count
    return best


def _trimmed(row: list[str]) -> list[str]:
    """A row without its trailing empty cells."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _rejoined(row: list[str], delimiter: str) -> list[str]:
    cells: list[str] = []
    for cell in row:
        if cells and cells[-1].startswith("{") and not cells[-1].rstrip().endswith("}"):
            cells[-1] += delimiter + cell
        else:
            cells.append(cell)
    return cells
