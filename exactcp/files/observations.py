"""Observations or counts from a CSV or TSV file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from exactcp.core.errors import InputError
from exactcp.core.labels import Label, LabelSpace, Point
from exactcp.core.limits import require_within
from exactcp.core.summary import Summarised, Summary
from exactcp.core.text import counted, show
from exactcp.files.doubts import NO_HEADER, review
from exactcp.files.lines import FilePath, option, read_lines
from exactcp.files.names import spellings
from exactcp.files.sheet import Sheet, column_key
from exactcp.files.tally import Columns, Tally

_LABEL_COLUMNS = ("label", "labels", "class", "target")
_MOST_LISTED = 10**7


@dataclass(frozen=True)
class Observations(Summarised):
    """The data of a file as a bag: the order of its rows is not kept."""

    counts: Mapping[Label, int]
    """How often each label was observed, in label order, zeros included."""
    features: tuple[str, ...] = ()
    """The names of the feature columns."""
    notes: tuple[str, ...] = ()
    """What the reader chose or left out, a sentence each."""
    _rows: Sequence[tuple[Point, Label, int]] = field(default=(), repr=False)

    @property
    def labels(self) -> tuple[Label, ...]:
        """The label space."""
        return tuple(self.counts)

    @cached_property
    def examples(self) -> Mapping[tuple[Point, Label], int]:
        """How often each pair (object, label) was observed. It is empty without features."""
        examples: Counter[tuple[Point, Label]] = Counter()
        for point, label, count in self._rows:
            examples[point, label] += count
        return +examples

    @property
    def objects(self) -> list[Point]:
        """The object of each example, with repeats, for `transducer(data.y, objects=data.objects, ...)`."""
        return [point for point, _, count in self._listable() for _ in range(count)]

    @property
    def y(self) -> list[Label]:
        """The label of each example, in the order of `objects`."""
        return [label for _, label, count in self._listable() for _ in range(count)]

    def _listable(self) -> Sequence[tuple[Point, Label, int]]:
        if not self.features:
            raise InputError("no features were read; name their columns with features=, or use counts")
        require_within(sum(self.counts.values()), _MOST_LISTED, "examples with features", "use the counts alone")
        return self._rows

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
    known = None if labels is None else spellings(labels)
    named = {column_key(str(name)) for name in (label, count, *features) if name is not None}

    def is_header(names: set[str]) -> bool:
        return named <= names if named else not names.isdisjoint(_LABEL_COLUMNS)

    sheet = Sheet(path, read_lines(path, encoding), is_header if header else None)
    if sheet.delimiter == " " and not named:
        doubt = "the spaces may separate columns or belong to the labels"
        raise sheet.header_refusal(f"{doubt}; name the label column with {option('label')}")
    columns = _columns(sheet, label, count, features)
    tally = Tally(sheet, columns, None if known is None else LabelSpace(known), decimal)
    notes = review(tally, known, columns_named=bool(named))
    known = known or {name: name for name in tally.counts}
    return Observations(
        {label: tally.counts.get(name, 0) for name, label in known.items()},
        tuple(sheet.names[position] for position in columns.features),
        tuple(notes),
        [(point, known[name], times) for point, name, times in tally.examples],
    )


def _columns(sheet: Sheet, label: str | None, count: str | None, features: Sequence[str]) -> Columns:
    counted_at = None if count is None else sheet.column(str(count))
    features_at = tuple(sheet.column(str(name)) for name in features)
    label_at = _label_column(sheet, {counted_at, *features_at}) if label is None else sheet.column(str(label))
    columns = Columns(label_at, counted_at, features_at)
    if len(set(columns)) < len(list(columns)):
        raise InputError("a column is named twice; the label, the count and each feature need a column of their own")
    return columns


def _label_column(sheet: Sheet, taken: set[int | None]) -> int:
    left = [position for position, name in enumerate(sheet.names) if name and position not in taken]
    usual = [position for position in left if column_key(sheet.names[position]) in _LABEL_COLUMNS]
    if len(usual) == 1:
        return usual[0]
    if len(left) == 1 and (sheet.recognised or len(sheet.names) == 1 or not sheet.header_line):
        return left[0]
    remedy = f"say which of {sheet.listed_names()} holds the labels, with {option('label')}"
    remedy += ", and which any counts, with --count" * (None in taken)
    raise sheet.header_refusal(f"{remedy}; {NO_HEADER}" if sheet.header_line and not sheet.recognised else remedy)
