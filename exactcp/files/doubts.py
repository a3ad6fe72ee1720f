"""Signs that a file of observations means something other than what was read. Each is a refusal or a note."""

import re
from collections.abc import Collection

from exactcp.core.text import quoted
from exactcp.files.lines import option, refusal
from exactcp.files.names import likeness, require_unlike, seen_note
from exactcp.files.sheet import column_key
from exactcp.files.tally import Tally

NO_HEADER = "give --no-header (header=False in Python) if the file has no header"
_COUNT_COLUMNS = {"count", "counts", "frequency", "freq", "n", "number", "total"}
_HEADING_WORDS = {"y", "category", "classes", "observation", "observations", "outcome", "response", "species", "value"}
_MISSING_MARKS = {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
_TOTALS = {"total", "totals", "sum", "grand total"}
_MARGINS = {*_TOTALS, "all", "overall"}
_CODE = re.compile(r"[-+]?[0-9.]+|[A-Za-z]")
_RULE = re.compile(r":?[-=]{3,}:?")


def review(tally: Tally, given: Collection[str] | None, columns_named: bool) -> list[str]:
    """Refuse what is ambiguous, and return a sentence for each choice made.

    Labels that were `given` settle most doubts about the rows, and `columns_named` those about the columns.
    """
    sheet = tally.sheet
    if given is None:
        _require_plain_labels(tally)
    if sheet.header_line:
        _require_true_header(tally, given)
        if given is None and not sheet.recognised:
            _require_heading(tally)
    header = f", under the header on line {sheet.header_line}" if sheet.header_line else ""
    notes = [f"The labels are in column {quoted(sheet.names[tally.columns.label])}{header}.", *sheet.notes()]
    return notes + _unused_counts(tally, columns_named) + (_labels_seen(tally.counts) if given is None else [])


def _require_plain_labels(tally: Tally) -> None:
    path, total = tally.sheet.path, sum(tally.counts.values())
    if not tally.counts:
        raise refusal(path, "", f"there are no observations; add some, or give the labels with {option('labels')}")
    require_unlike(path, {name: f"line {line}" for name, line in tally.first_lines.items()})
    for name, line in tally.first_lines.items():
        word = likeness(name).rstrip(":")
        adds_up = tally.columns.count is not None and 2 * tally.counts[name] == total
        if (word in _TOTALS and line == tally.last_line) or (word in _MARGINS and adds_up):
            doubt = "a row of totals"
        elif line == tally.sheet.header_line + 1 and _RULE.fullmatch(name):
            doubt = "a rule under the header"
        else:
            continue
        cause = f"{quoted(name)} may be {doubt}; delete it, or list it in {option('labels')} if it is a label"
        raise refusal(path, f"line {line}", cause)


def _require_true_header(tally: Tally, given: Collection[str] | None) -> None:
    """If the header or a row above it holds a label, skipping that row would lose an observation."""
    sheet, column = tally.sheet, tally.columns.label
    labels = {likeness(name): name for name in given or tally.counts}
    heading = sheet.names[column]
    if (name := labels.get(likeness(heading))) is not None and not (given and sheet.recognised):
        where = f" on line {tally.first_lines[name]}" if name in tally.first_lines else ""
        raise sheet.header_refusal(
            f"the heading {quoted(heading)} is also a label{where}; delete a repeated header, or {NO_HEADER}"
        )
    for line, row in sheet.title:
        if len(row) >= len(sheet.names) and likeness(row[column]) in labels:
            cause = f"this looks like data, but it is above the header on line {sheet.header_line}"
            raise refusal(sheet.path, f"line {line}", f"{cause}; move it, or name the column with {option('label')}")


def _require_heading(tally: Tally) -> None:
    """The first line of a lone column may be an observation or a title. It must name data, or stand above codes."""
    heading = column_key(tally.sheet.names[0])
    is_word = len(heading) > 2 and heading[0].isalpha() and heading not in _MISSING_MARKS
    if not all(map(_CODE.fullmatch, tally.counts)):
        is_heading = heading in _HEADING_WORDS
    else:  # y is a usual heading, but beside n it is an answer
        is_heading = is_word or (heading == "y" and "n" not in map(likeness, tally.counts))
    if not is_heading:
        raise tally.sheet.header_refusal(
            f"{quoted(tally.sheet.names[0])} may be an observation, a heading or a title; "
            f"name the column with {option('label')}, or {NO_HEADER}"
        )


def _unused_counts(tally: Tally, columns_named: bool) -> list[str]:
    """A note on a column that may hold counts, or a refusal if nothing says that this is no table of counts."""
    sheet, columns = tally.sheet, tally.columns
    if columns.count is not None:
        return []
    unused = [name for at, name in enumerate(sheet.names) if name and at not in columns]
    likely = [name for name in unused if column_key(name) in _COUNT_COLUMNS]
    one_row_each = tally.rows == len(tally.counts) > 1
    if likely and one_row_each and not columns_named:
        raise sheet.header_refusal(
            f"each label has one row, so the column {quoted(likely[0])} may hold counts; name it with "
            f"{option('count')}, or name only the labels with {option('label')} if each row is one observation"
        )
    if not (suspects := likely or (unused if one_row_each else [])):
        return []
    return [f"Each row is one observation; the column {quoted(suspects[0])} is ignored unless named by --count."]


def _labels_seen(names: Collection[str]) -> list[str]:
    marks = [f"{quoted(name)} is a label, not a missing value." for name in names if likeness(name) in _MISSING_MARKS]
    return [seen_note(names), *marks]
