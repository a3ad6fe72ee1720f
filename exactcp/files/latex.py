"""Tables as LaTeX that needs no package."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from exactcp.core.errors import InputError
from exactcp.core.summary import Cell, Summarised, Summary
from exactcp.core.text import counted, quoted, show

_LINE = 68  # characters across an article's page
_LONG = 45  # characters in a cell, past which its column wraps
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon "
    "varphi chi psi omega"
)
_MATH = {
    **{chr(ord("α") + place): name for place, name in enumerate(_GREEK.split()) if name != "-"},
    **{"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi"},
    **{"Ω": "Omega", "∞": "infty", "≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∪": "cup", "∩": "cap"},
    **{"∅": "emptyset", "∈": "in", "⊆": "subseteq", "×": "times", "·": "cdot", "→": "to"},
}
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"$\\{name}$" for sign, name in _MATH.items()},
    **{sign: f"{{{sign}}}" for sign in "[]*-'"},  # no optional argument after \\, and no ligature
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\`{}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", '"': r"\texttt{\char34}", "−": "$-$", "–": "{--}", "—": "{---}"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}"},
    **{"ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "’": "{'}", "‘": "{`}"},
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)


def to_latex(table: Summarised | Summary, most: int | None = None) -> str:
    r"""A contour, model, verdict or anything else with a `summary()`, as a `tabular` of at most `most` rows.

    Labels stay text, whatever signs they hold.

    >>> from exactcp import Contour
    >>> print(to_latex(Contour({"$x_": "1/4", "B": 1})), end="")
    \begin{tabular}{ll}
    \multicolumn{2}{l}{\textbf{Contour}} \\
    \hline
    label & $\pi$ \\
    \hline
    \$x\_ & $1/4$ \\
    B & $1$ \\
    \hline
    \end{tabular}
    """
    if not isinstance(table, Summarised | Summary):
        raise InputError(f"a model, a verdict or another exactcp table is needed for LaTeX, not {quoted(table)}")
    summary = table if isinstance(table, Summary) else table.summary(most)
    columns = list(zip(*[summary.header] * bool(summary.header), *summary.rows, strict=True)) or [("",)]
    title = "l" if len(summary.title) <= _LINE else r"p{0.9\linewidth}"

    def across(latex: str, layout: str = "l") -> str:
        return rf"\multicolumn{{{len(columns)}}}{{{layout}}}{{{latex}}} \\"

    def line(cells: tuple[Cell, ...]) -> str:
        return " & ".join(map(_cell, cells)) + r" \\"

    lines = [rf"\begin{{tabular}}{{{_layout(columns)}}}"]
    lines += [across(rf"\textbf{{{_cell(summary.title)}}}", title), r"\hline"]
    if summary.header:
        lines += [line(summary.header), r"\hline"]
    lines += map(line, summary.rows)
    if summary.omitted:
        lines.append(across(rf"\dots{{}} {counted(summary.omitted, 'more row')}"))
    return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])


def _layout(columns: Sequence[tuple[Cell, ...]]) -> str:
    """Long columns wrap, and share what the short ones leave of the line."""
    lengths = [max(len(_text(cell)) for cell in column) for column in columns]
    left = _LINE - sum(length for length in lengths if length <= _LONG) - 3 * len(columns)
    percent = max(100 * left // _LINE // max(1, sum(length > _LONG for length in lengths)), 30)
    return "".join(rf"p{{0.{percent}\linewidth}}" if length > _LONG else "l" for length in lengths)


def _text(cell: Cell) -> str:
    return show(cell) if isinstance(cell, Fraction) else unicodedata.normalize("NFC", cell)


def _cell(cell: Cell) -> str:
    # A long run without spaces is cut into pieces that may go on separate lines of the page, and do in the source.
    pieces = re.split(rf"(?<=\S)(\S{{{_LONG}}})(?=\S)", _text(cell))
    latex = [
        f"${piece}$" if isinstance(cell, Fraction) else "".join(map(_character, piece)) for piece in pieces if piece
    ]
    return "\\hfil\\allowbreak\\hfilneg\n".join(latex)


def _character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if character.isascii() and character.isprintable():
        return character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    code = f"{{[U+{ord(character):04X}]}}"
    # XeLaTeX and LuaLaTeX take any character. pdfLaTeX would stop at this one, so it prints the code point.
    return rf"\ifdefined\Umathchar{{}}{character}\else{code}\fi{{}}" if character.isprintable() else code
