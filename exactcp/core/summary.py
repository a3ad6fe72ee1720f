"""A small table about an object, which Jupyter, LaTeX and the terminal each draw in their own way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import islice
from typing import TypeAlias

from exactcp.core.text import show

Cell: TypeAlias = str | Fraction
"""Plain text, never markup, or a number."""


@dataclass(frozen=True)
class Summary:
    """A title, column headings and rows. `omitted` counts the rows that were left out."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    omitted: int = 0

    @classmethod
    def first(
        cls, most: int | None, title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]], total: int
    ) -> "Summary":
        """The first `most` of `total` rows, or all of them when `most` is None."""
        kept = tuple(map(tuple, islice(rows, most)))
        return cls(title, tuple(header), kept, total - len(kept))

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[Cell]) -> str:
            # A span of its own around each dollar sign keeps MathJax from pairing two of them.
            texts = (escape(cell if isinstance(cell, str) else show(cell)) for cell in cells)
            return "".join(f"<{tag}>{text.replace('$', '<span>$</span>')}</{tag}>" for text in texts)

        rows = [*self.rows, *[(f"... {show(self.omitted)} more",)] * bool(self.omitted)]
        body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
        head = f"<thead><tr>{line('th', self.header)}</tr></thead>" if self.header else ""
        caption = line("caption", [self.title])
        return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{head}<tbody>{body}</tbody></table>'


class Summarised:
    """An object that shows as a table in Jupyter."""

    __slots__ = ()

    def summary(self, most: int | None = None) -> Summary:
        """The object as a table of at most `most` rows."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return self.summary(32)._repr_html_()
