"""Signs that a file of observations means something other than what was read. Each is a refusal or a note."""

from collections.abc import Collection

from exactcp.core.text import listing, quoted, show
from exactcp.files.lines import option, refusal
from exactcp.files.names import likeness, require_unlike
from exactcp.files.sheet import column_key
from exactcp.files.tally import Tally

_COUNT_COLUMNS = {"count", "counts", "frequency", "freq", "n"}
_MISSING_MARKS = {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
_TOTALS = {"total", "totals", "sum", "grand total"}
_NO_HEADER = "give --no-header (header=False in Python) if the file has no header"


def review(tally: Tally, given: Collection[str] | None) -> list[str]:
    """Refuse what is ambiguous, and return a sentence for each choice made. Labels that were `given` settle most."""
    sheet = tally.sheet
    if given is None:
        _require_plain_labels(tally)
    if sheet.header_line:
        _require_true_header(tally, given)
        if given is None and not sheet.recognised:
            _require_heading(tally)
    header = f", under the header on line {sheet.header_line}" if sheet.header_line else ""
    notes = [f"The labels are in column {quoted(sheet.names[tally.columns.label])}{header}.", *sheet.notes()]
    return notes + _unused_counts(tally) + (_labels_seen(list(tally.counts)) if given is None else [])


def _require_plain_labels(tally: Tally) -> None:
    path = tally.sheet.path
    if not tally.counts:
        raise refusal(path, "", f"there are no observations; add some, or give the labels with {option('labels')}")
    require_unlike(path, {name: f"line {line}" for name, line in tally.first_lines.items()})
    name, line = next(reversed(tally.first_lines.items()))
    if line == tally.last_line and likeness(name).rstrip(":") in _TOTALS:
        cause = f"{quoted(name)} may be a row of totals; delete it, or list it in {option('labels')} if it is a label"
        raise refusal(path, f"line {line}", cause)


def _require_true_header(tally: Tally, given: Collection[str] | None) -> None:
    """If the header or a row above it holds a label, skipping that row would lose an observation."""
    sheet, column = tally.sheet, tally.columns.label
    labels = {likeness(name): name for name in given or tally.counts}
    heading = sheet.names[column]
    if (name := labels.get(likeness(heading))) is not None and not (given and sheet.recognised):
        where = f" on line {tally.first_lines[name]}" if name in tally.first_lines else ""
        raise sheet.header_refusal(
            f"the heading {quoted(heading)} is also a label{where}; delete a repeated header, or {_NO_HEADER}"
        )
    for line, row in sheet.title:
        if len(row) >= len(sheet.names) and likeness(row[column]) in labels:
            cause = f"this looks like data, but it is above the header on line {sheet.header_line}"
            raise refusal(sheet.path, f"line {line}", f"{cause}; move it, or name the column with {option('label')}")


def _require_heading(tally: Tally) -> None:
    """In a file of one column under an unknown heading, the first line may be an observation or a title."""
    sheet, (first, line) = tally.sheet, next(iter(tally.first_lines.items()))
    heading = sheet.names[0]
    if heading.isdigit() or (heading.lower() != "y" and all(len(name) == 1 for name in (heading, *tally.counts))):
        doubt = f"may be an observation; {_NO_HEADER}, or else"
    elif tally.counts[first] == 1 and (not heading.isidentifier() or line > sheet.header_line + 1):
        doubt = f"may be a title above the heading {quoted(first)};"
    else:
        return
    raise sheet.header_refusal(f"{quoted(heading)} {doubt} name the label column with {option('label')}")


def _unused_counts(tally: Tally) -> list[str]:
    """A note on a column that looks like counts, or a refusal if the whole file looks like a table of counts."""
    sheet, columns = tally.sheet, tally.columns
    unused = [name for at, name in enumerate(sheet.names) if at not in columns and column_key(name) in _COUNT_COLUMNS]
    if columns.count is not None or not unused:
        return []
    if tally.rows == len(tally.counts) > 0 and not columns.features:
        raise sheet.header_refusal(
            f"each label has one row, so the column {quoted(unused[0])} may hold counts; "
            f"name it with {option('count')}, or rename it if each row is one observation"
        )
    return [f"Each row is one observation; the column {quoted(unused[0])} is ignored unless named by --count."]


def _labels_seen(names: list[str]) -> list[str]:
    seen = listing(map(show, names), len(names), most=8)
    marks = [f"{quoted(name)} is a label, not a missing value." for name in names if likeness(name) in _MISSING_MARKS]
    return [f"Took the labels seen in the file ({seen}); --labels can add any that were not observed.", *marks]
