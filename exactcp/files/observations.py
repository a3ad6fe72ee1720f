"""Observations or counts from a CSV or TSV file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Any

from exactcp.core.errors import InputError, LabelError, NumberError
from exactcp.core.labels import Label, LabelSpace, Point
from exactcp.core.limits import require_within
from exactcp.core.numbers import whole
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import counted, listing, quoted, show
from exactcp.files.lines import FilePath, option, read_lines, refusal
from exactcp.files.names import likeness, require_unlike, spellings, tidied
from exactcp.files.numerals import Numerals
from exactcp.files.sheet import Sheet, column_key

_LABEL_COLUMNS = ("label", "labels", "class", "target")
_COUNT_COLUMNS = {"count", "counts", "frequency", "freq", "n"}
_MISSING_MARKS = {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
_MOST_LISTED = 10**7
_TOTALS = {"total", "totals", "sum", "grand total"}


@dataclass(frozen=True)
class Observations(Summarised):
    """The data of a file as a bag: the order of its rows is not kept."""

    counts: Mapping[Label, int]
    """How often each label was observed, in label order, zeros included."""
    features: tuple[str, ...]
    """The names of the feature columns."""
    examples: Mapping[tuple[Point, Label], int]
    """How often each pair (object, label) was observed. It is empty without features."""
    notes: tuple[str, ...]
    """What the reader chose or left out, a sentence each."""

    @property
    def labels(self) -> tuple[Label, ...]:
        """The label space."""
        return tuple(self.counts)

    @property
    def objects(self) -> list[Point]:
        """The object of each example, with repeats, for `transducer(data.y, objects=data.objects, ...)`."""
        return self._listed(0)

    @property
    def y(self) -> list[Label]:
        """The label of each example, in the order of `objects`."""
        return self._listed(1)

    def _listed(self, part: int) -> list[Any]:
        if not self.features:
            raise InputError("no features were read; name their columns with features=, or use counts")
        require_within(sum(self.examples.values()), _MOST_LISTED, "examples with features", "use the counts alone")
        return [example[part] for example, count in self.examples.items() for _ in range(count)]

    def summary(self, most: int | None = None) -> Summary:
        rows = ((show(label), Fraction(count)) for label, count in self.counts.items())
        title = counted(sum(self.counts.values()), "observation")
        return Summary.first(most, title, ("label", "count"), rows, len(self.counts))


def read_observations(
    path: FilePath,
    *,
    label: str | None = None,
    count: str | None = None,
    features: Sequence[str] = (),
    labels: Iterable[Label] | None = None,
    header: bool = True,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Observations:
    """Read a CSV or TSV file in which each row is one observation, or as many as its `count` column says.

    `label`, `count` and `features` name columns; the others are ignored. Without `label`, the label column is the
    only one left, or the one headed label, class or target. Labels stay text, in order of first appearance, unless
    `labels` gives the label space. With `header=False` the columns are called "1", "2" and so on. `decimal` is the
    decimal mark, needed only for forms such as 1,234. Memory follows the distinct rows of the named columns.

    docs/files.md lists what is accepted and what is refused.
    """
    features = [features] if isinstance(features, str) else list(features)
    numeric = [*[count] * (count is not None), *features]
    named = {column_key(str(name)) for name in (*numeric, label) if name is not None}
    known = None if labels is None else spellings(labels)

    def is_header(names: set[str]) -> bool:
        return named <= names if named else not names.isdisjoint(_LABEL_COLUMNS)

    sheet = Sheet(path, read_lines(path, encoding), is_header if header else None)
    if sheet.delimiter == " " and not named:
        doubt = "the spaces may separate columns or belong to the labels"
        raise sheet.header_refusal(f"{doubt}; name the label column with {option('label')}")
    columns = [sheet.column(str(name)) for name in numeric]
    columns.insert(0, _label_column(sheet, columns) if label is None else sheet.column(str(label)))
    if len(set(columns)) < len(columns):
        raise InputError("a column is named twice; the label, the count and each feature need a column of their own")

    tally, lines = _tally(sheet, columns)
    counts, examples, first_lines = _converted(sheet, columns, tally, lines, count is not None, known, decimal)
    if known is None:
        require_unlike(path, {name: f"line {line}" for name, line in first_lines.items()})
        if not counts:
            raise refusal(path, "", f"there are no observations; add some, or give the labels with {option('labels')}")
    if header and (known is None or not sheet.recognised or sheet.title):
        _require_true_header(sheet, columns[0], counts if known is None else known, first_lines)
    if header and label is None and not sheet.recognised and known is None:
        _require_no_title(sheet, counts, first_lines)
    notes = [f"The labels are in column {quoted(sheet.names[columns[0]])}.", *sheet.notes()]
    if count is None:
        notes += _unused_counts(sheet, columns, sum(tally.values()) == len(first_lines) and not features)
    if known is None:
        _require_no_total(sheet, first_lines, max(lines.values()))
        notes += _label_notes(list(counts))
    return Observations(
        counts, tuple(sheet.names[at] for at in columns[1 + (count is not None) :]), examples, tuple(notes)
    )


def _label_column(sheet: Sheet, taken: list[int]) -> int:
    left = [position for position, name in enumerate(sheet.names) if name and position not in taken]
    usual = [position for position in left if column_key(sheet.names[position]) in _LABEL_COLUMNS]
    if len(usual) == 1:
        return usual[0]
    if len(left) == 1 and (sheet.recognised or len(sheet.names) == 1 or not sheet.header_line):
        return left[0]
    raise sheet.header_refusal(f"say which of {sheet.listed_names()} holds the labels, with {option('label')}")


def _tally(sheet: Sheet, columns: list[int]) -> tuple[Counter[tuple[str, ...]], dict[tuple[str, ...], int]]:
    """How often each distinct row of these columns occurs, as raw text, and on which line it first does."""
    pick = itemgetter(*columns, columns[0])  # with a repeat, so that one column also gives a tuple
    tally: Counter[tuple[str, ...]] = Counter()
    lines = {}
    for line, row in sheet.rows():
        cells = pick(row)
        if cells in lines:
            tally[cells] += 1
        else:
            tally[cells], lines[cells] = 1, line
    return tally, lines


def _converted(
    sheet: Sheet,
    columns: list[int],
    tally: Counter[tuple[str, ...]],
    lines: dict[tuple[str, ...], int],
    has_counts: bool,
    known: dict[str, Label] | None,
    decimal: str | None,
) -> tuple[dict[Label, int], Counter[tuple[Point, Label]], dict[str, int]]:
    """The counts, the examples, and the first line of each label's text."""
    numerals = Numerals((text for cells in tally for text in cells[1:-1]), decimal)
    space = None if known is None else LabelSpace(known)
    counts: dict[Label, int] = dict.fromkeys((known or {}).values(), 0)
    examples: Counter[tuple[Point, Label]] = Counter()
    first_lines: dict[str, int] = {}
    measurements: dict[str, Fraction] = {}
    whats = [f"the value in column {quoted(sheet.names[position])}" for position in columns[1 + has_counts :]]

    def measurement(text: str, what: str) -> Fraction:
        if text not in measurements:
            measurements[text] = numerals.read(text, what, sheet.usual_decimal_mark)
        return measurements[text]

    for cells, times in tally.items():
        try:
            label = name = tidied(cells[0])
            if name not in first_lines:
                if not likeness(name):
                    raise LabelError("the label is empty; fill it in or delete the row")
                if space is not None:
                    space.position(name)
                first_lines[name] = lines[cells]
            if known is not None:
                label = known[name]
            if has_counts:
                times *= whole(numerals.read(cells[1], "a count"))
            point = tuple(map(measurement, cells[1 + has_counts : -1], whats))
        except (LabelError, NumberError) as error:
            raise refusal(sheet.path, f"line {lines[cells]}", str(error)) from None
        counts[label] = counts.get(label, 0) + times
        if point and times:
            examples[point, label] += times
    return counts, examples, first_lines


def _require_true_header(sheet: Sheet, column: int, names: Iterable[str], first_lines: dict[str, int]) -> None:
    """Refuse when the header, or a row above it, holds a label: skipping that row would lose an observation."""
    alike = {likeness(name): name for name in names}
    heading = sheet.names[column]
    if (name := alike.get(likeness(heading))) is not None and (name in first_lines or not sheet.recognised):
        where = f" on line {first_lines[name]}" if name in first_lines else ""
        raise sheet.header_refusal(
            f"the heading {quoted(heading)} is also a label{where}; delete a repeated header, "
            "or give --no-header (header=False in Python) if the file has none"
        )
    for line, row in sheet.title:
        if len(row) >= len(sheet.names) and likeness(row[column]) in alike:
            raise refusal(
                sheet.path,
                f"line {line}",
                f"this looks like data, but it is above the header on line {sheet.header_line}; "
                f"move it, or name the label column with {option('label')}",
            )


def _require_no_title(sheet: Sheet, counts: Mapping[Label, int], first_lines: dict[str, int]) -> None:
    """In a file of one column under an unknown heading, the first line may be a title or an observation."""
    heading, (first, line) = sheet.names[0], next(iter(first_lines.items()))
    if heading.isdigit():
        doubt = "is a number, so it may be an observation; give --no-header (header=False in Python) if so"
    elif counts[first] == 1 and (not heading.isidentifier() or line > sheet.header_line + 1):
        doubt = f"may be a title above the heading {quoted(first)}"
    else:
        return
    raise sheet.header_refusal(f"{quoted(heading)} {doubt}; name the label column with {option('label')}")


def _require_no_total(sheet: Sheet, first_lines: dict[str, int], last_line: int) -> None:
    name, line = next(reversed(first_lines.items()))
    if line == last_line and likeness(name).rstrip(":") in _TOTALS:
        cause = f"{quoted(name)} may be a row of totals; delete it, or list it in {option('labels')} if it is a label"
        raise refusal(sheet.path, f"line {line}", cause)


def _unused_counts(sheet: Sheet, used: list[int], one_row_a_label: bool) -> list[str]:
    """A note on a column that looks like counts, or a refusal if the whole file looks like a table of counts."""
    for position, name in enumerate(sheet.names):
        if position not in used and column_key(name) in _COUNT_COLUMNS:
            if one_row_a_label:
                raise sheet.header_refusal(
                    f"each label has one row, so the column {quoted(name)} may hold counts; "
                    f"name it with {option('count')}, or rename it if each row is one observation"
                )
            return [f"Each row is one observation; the column {quoted(name)} is ignored unless named by --count."]
    return []


def _label_notes(names: list[str]) -> list[str]:
    seen = listing(map(show, names), len(names), most=8)
    notes = [f"Took the labels seen in the file ({seen}); --labels can add any that were not observed."]
    return notes + [
        f"{quoted(name)} is a label, not a missing value." for name in names if likeness(name) in _MISSING_MARKS
    ]
