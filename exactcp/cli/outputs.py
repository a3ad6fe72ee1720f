"""The output options that `analyse` and `classify` share, and the files that they ask for."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from exactcp.cli.terminal import print_error
from exactcp.core.atomic import write_atomically
from exactcp.core.certificate import Certificate
from exactcp.core.errors import FileError
from exactcp.core.limits import require_within
from exactcp.core.model import Model
from exactcp.core.numbers import whole
from exactcp.core.summary import Summary
from exactcp.core.text import show
from exactcp.files.export import writer_for
from exactcp.files.latex import to_latex

SIMPLEX_LABELS = range(2, 5)
"""For other numbers of labels, --plot draws the contour."""
_MOST_ROWS = 10**5


def add_output_options(parser: ArgumentParser, model: str) -> None:
    """Declare the outputs. `model` names what --save writes."""
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="print only JSON, with numbers as strings")
    group.add_argument("--rows", default="16", metavar="N", help="the most rows in a table (default: 16)")
    group.add_argument("--certificate", metavar="FILE", help="write the evidence, for 'exactcp verify'")
    group.add_argument("--plot", metavar="FILE", help="draw a picture as .svg, .pdf or .png")
    group.add_argument("--latex", metavar="FILE", help="write the report's tables as LaTeX")
    group.add_argument("--save", metavar="FILE", help=f"write {model} as .json, or its credal set as .ine or .ext")


def most_rows(arguments: Namespace) -> int:
    """The value of --rows."""
    most = whole(arguments.rows, "--rows", least=1)
    require_within(most, _MOST_ROWS, "rows in a table", "--json and --save write long lists")
    return most


def check_outputs(arguments: Namespace, source: str | None) -> None:
    """Before any work, refuse a name that cannot be written or that would overwrite the input or another output."""
    taken = {} if source is None else {os.path.realpath(source): "the input"}
    for name in ("certificate", "plot", "latex", "save"):
        if (path := getattr(arguments, name)) is None:
            continue
        real = os.path.realpath(path)
        if real in taken:
            raise FileError(f"--{name} {show(path)} would overwrite {taken[real]}; choose another name")
        if os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
            raise FileError(f"cannot write {show(path)}; give --{name} the name of a file in a folder that exists")
        taken[real] = f"the output of --{name}"
    if arguments.save:
        writer_for(arguments.save)
    if arguments.plot:
        import_module("exactcp.plot.saving").picture_format(arguments.plot)


def write_outputs(
    arguments: Namespace,
    model: Model,
    tables: Callable[[], Iterable[Summary]],
    certificate: Callable[[], Certificate],
    draw: Callable[[Any, Any], object],
) -> list[str]:
    """Write the files that were asked for, and return their names. `draw` takes `exactcp.plot` and a new figure."""
    texts = {}
    if arguments.certificate:
        texts[arguments.certificate] = certificate().to_json()
    if arguments.latex:
        texts[arguments.latex] = "\n\\bigskip\n".join(f"\\noindent\n{to_latex(table)}" for table in tables())
    if arguments.save:
        texts[arguments.save] = writer_for(arguments.save)(model)
    if arguments.plot:
        _write_picture(arguments.plot, draw)
    for path, text in texts.items():
        write_atomically(path, text)
    return [*texts, *filter(None, [arguments.plot])]


def _write_picture(path: str, draw: Callable[[Any, Any], object]) -> None:
    # A figure made without pyplot needs no display.
    plot, figure = import_module("exactcp.plot"), import_module("matplotlib.figure").Figure((6.0, 5.4))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        draw(plot, figure)
        plot.save(figure, path)
    if any("missing from font" in str(warning.message) for warning in caught):
        print_error("the picture's font lacks some characters of the labels; set font.family in a matplotlibrc file")
