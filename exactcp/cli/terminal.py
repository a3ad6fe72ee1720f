"""Tables, sentences, JSON and errors on the terminal. Text is never read as markup, and a number is never cut."""

import codecs
import json
import sys
from collections.abc import Iterable
from io import TextIOWrapper

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from exactcp.core.certificate import fraction_text
from exactcp.core.summary import Cell, Summary
from exactcp.core.text import counted, show

_SPELLING = "exactcp.spelling"
_SIGNS = {"α": "alpha", "π": "pi", "τ": "tau", "∞": "infinity", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "−": "-"}
_STYLES = {"holds": "bold green", "fails": "bold red", "not run": "yellow", "yes": "green", "no": "red"}
_VERDICT_HEADINGS = [("verdict",), ("holds",), ("Outcome",)]
_GAP = 3  # between two columns


def print_report(
    heading: str, notes: Iterable[str], tables: Iterable[Summary], conclusion: str, written: Iterable[str]
) -> None:
    """Print a command's report. The tables are all made first, so that a refusal follows no half of one."""
    tables = list(tables)
    print_text(heading, "bold")
    for note in notes:
        print_text(note)
    print()
    for table in tables:
        print_summary(table)
    print_text(conclusion, "bold")
    for path in written:
        print_text(f"Wrote {show(path)}")


def print_summary(summary: Summary) -> None:
    """Print a title, a table and a blank line. A table that cannot fit is printed wider than the terminal."""
    header, rows = list(map(_text, summary.header)), [list(map(_text, row)) for row in summary.rows]
    table = Table(box=box.SIMPLE_HEAD, show_header=bool(header), show_edge=False, pad_edge=False, header_style="")
    columns = list(zip(*[header] * bool(header), *rows, strict=True))
    console = _console()
    widths = _widths(columns, console.width)
    for position, width in enumerate(widths):
        table.add_column(header[position] if header else "", width=width)
    for row in rows:
        if summary.header[1:2] in _VERDICT_HEADINGS:
            row[1].stylize(_STYLES.get(row[1].plain, ""))
        table.add_row(*row)
    console.width = max(console.width, sum(widths) + _GAP * (len(widths) - 1))
    if summary.title:
        print_text(summary.title, "bold")
    with console.capture() as capture:
        console.print(table if columns else "", end="")
    print("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()), end="")
    if summary.omitted:
        print_text(f"... {counted(summary.omitted, 'more row')}", "dim")
    print()


def print_text(text: str, style: str = "") -> None:
    """Print a paragraph, which the terminal wraps. `style` is one of rich's, such as "bold"."""
    console = _console()
    with console.capture() as capture:
        console.print(Text(text, style), soft_wrap=True)
    print(capture.get(), end="")


def print_json(document: object) -> None:
    """Print a document as ASCII JSON, with each Fraction as a string."""
    print(json.dumps(document, default=fraction_text))


def print_error(message: str) -> None:
    """Print a refusal as one line on standard error."""
    line = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in message)
    print(f"exactcp: {line}", file=sys.stderr)


def spell_what_cannot_be_encoded() -> None:
    """Make the standard streams write "alpha" for α, and an escape for other signs, where their encoding has none."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors=_SPELLING)


def _spelled(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_SIGNS.get(sign, ascii(sign)[1:-1]) for sign in error.object[error.start : error.end]), error.end


codecs.register_error(_SPELLING, _spelled)


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False, force_jupyter=False, legacy_windows=False)


def _text(cell: Cell) -> Text:
    """A cell as it will be written, so that spelling it out does not shift the columns."""
    encoding = sys.stdout.encoding or "utf-8"
    return Text((cell if isinstance(cell, str) else show(cell)).encode(encoding, _SPELLING).decode(encoding))


def _widths(columns: list[tuple[Text, ...]], available: int) -> list[int]:
    """Narrow the widest columns until the table fits, but no column below its longest word."""
    full = [max(1, *(cell.cell_len for cell in column)) for column in columns]
    least = [max([1, *(cell_len(word) for cell in column for word in cell.plain.split())]) for column in columns]
    for cap in range(available, -1, -1):
        widths = [max(low, min(high, cap)) for low, high in zip(least, full, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= available:
            return widths
    return full
