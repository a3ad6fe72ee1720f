"""Tables as LaTeX that needs no package."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from exactcp.core.errors import InputError
from exactcp.core.summary import Cell, Summarised, Summary
from exactcp.core.text import counted, quoted, show

_LINE = 68  # characters across an article's page
_GAP = 3  # between two columns
_NARROWEST = 10  # a column is not wrapped to less
_PIECE = 4  # a word or number that is wider than its column may break after each piece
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
    lengths = [max(len(_text(cell)) for cell in column) for column in columns]
    widest = _widest(lengths)
    layout = "".join(rf"p{{{widest / _LINE:.2f}\linewidth}}" if length > widest else "l" for length in lengths)
    title = "l" if len(summary.title) <= _LINE else r"p{0.9\linewidth}"

    def across(latex: str, layout: str = "l") -> str:
        return rf"\multicolumn{{{len(columns)}}}{{{layout}}}{{{latex}}} \\"

    def line(cells: tuple[Cell, ...]) -> str:
        return " & ".join(_cell(cell, widest) for cell in cells) + r" \\"

    lines = [rf"\begin{{tabular}}{{{layout}}}"]
    lines += [across(rf"\textbf{{{_cell(summary.title, _LINE)}}}", title), r"\hline"]
    if summary.header:
        lines += [line(summary.header), r"\hline"]
    lines += map(line, summary.rows)
    if summary.omitted:
        lines.append(across(rf"\dots{{}} {counted(summary.omitted, 'more row')}"))
    return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])


def _widest(lengths: Sequence[int]) -> int:
    """The width to which the longer columns wrap, so that the table fits the line if it can."""
    room = _LINE - _GAP * len(lengths)
    fitting = (cap for cap in range(room, _NARROWEST, -1) if sum(min(length, cap) for length in lengths) <= room)
    return next(fitting, _NARROWEST)


def _text(cell: Cell) -> str:
    return show(cell) if isinstance(cell, Fraction) else unicodedata.normalize("NFC", cell)


def _cell(cell: Cell, width: int) -> str:
    def written(text: str) -> str:
        return f"${text}$" if isinstance(cell, Fraction) else "".join(map(_character, text))

    def word(text: str) -> str:
        # The pieces may go on separate lines of the page, and do in the source.
        pieces = [text] if len(text) <= width else [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
        return "\\hfil\\allowbreak\\hfilneg\n".join(map(written, pieces))

    return " ".join(map(word, _text(cell).split(" ")))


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
