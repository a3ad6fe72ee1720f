"""`exactcp classify`: which classes a lower or upper probability, or an assessment, belongs to."""

from argparse import ArgumentParser, Namespace
from functools import reduce
from math import inf
from operator import add
from typing import Any

from exactcp.capacities.capacity import Capacity
from exactcp.capacities.contour import Contour
from exactcp.cli.documents import classification_document
from exactcp.cli.options import add_reading_options, comma_list
from exactcp.cli.outputs import SIMPLEX_LABELS, add_output_options, check_outputs, most_rows, write_outputs
from exactcp.cli.terminal import print_json, print_report
from exactcp.core.certificate import Certificate
from exactcp.core.model import Model
from exactcp.core.summary import Summary
from exactcp.core.text import counted, show
from exactcp.credal import Classification, CredalSet, classify
from exactcp.credal.hull import Hull
from exactcp.files.models import read_model_and_notes


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments."""
    parser.usage = "%(prog)s FILE [options]"
    parser.add_argument("file", metavar="FILE", help="a table of events or an assessment, as CSV, TSV or JSON")
    group = parser.add_argument_group("reading the file")
    group.add_argument("--labels", metavar="A,B,C", help="all labels, named or not, in order (default: those seen)")
    add_reading_options(group)
    add_output_options(parser, "the model")


def run(arguments: Namespace) -> int:
    """Print the classes. A model outside a class is an answer, not a failure, so the code is 0."""
    most = most_rows(arguments)
    check_outputs(arguments, arguments.file)
    labels = None if arguments.labels is None else comma_list(arguments.labels)
    model, notes = read_model_and_notes(arguments.file, labels, arguments.decimal, arguments.encoding)
    found = classify(stated := _stated(model))

    def tables() -> list[Summary]:
        classes = found.summary()
        return [model.summary(most), Summary("Classes", classes.header, classes.rows)]

    def draw(plot: Any, figure: Any) -> None:
        is_simplex = len(model.labels) in SIMPLEX_LABELS or not isinstance(model, Contour)
        (plot.credal_set if is_simplex else plot.contour)(model, ax=figure.subplots())

    written = write_outputs(arguments, model, tables, lambda: _certificate(found), draw)
    if arguments.json:
        print_json(classification_document(model.labels, found, notes))
    else:
        heading = f"{found.subject} ({counted(len(model.labels), 'label')})"
        print_report(heading, notes, tables(), _conclusion(found, stated), written)
    return 0


def _stated(model: Any) -> Any:
    """A saved credal set is classified by the bounds that it was built from, since it may be empty."""
    return model.model if isinstance(model, CredalSet) and not isinstance(model.model, Hull) else model


def _conclusion(found: Classification, model: Model) -> str:
    if found.order is None:
        return "The bounds conflict, so they have no lower envelope to classify."
    order = "∞" if found.order == inf else show(found.order)
    return f"Order of monotonicity{'' if isinstance(model, Capacity | Contour) else ' of the lower envelope'}: {order}."


def _certificate(found: Classification) -> Certificate:
    """The claims about the model in the file. Those about an assessment's lower envelope are about another model."""
    parts = [verdict.certificate for verdict in found.verdicts.values()]
    stated = found["coherent"].certificate.model
    return reduce(add, [part for part in parts if isinstance(stated, Capacity | Contour) or part.model is stated])
