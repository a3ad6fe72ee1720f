"""`exactcp analyse`: from label data to a contour, its credal set and a checked proof that CPR = IHDR."""

from argparse import ArgumentParser, Namespace
from functools import partial, reduce
from operator import add
from typing import Any

from exactcp.cli import report
from exactcp.cli.analysis import Analysis
from exactcp.cli.data import Prediction, add_data_arguments, data_file, predict
from exactcp.cli.documents import analysis_document
from exactcp.cli.outputs import SIMPLEX_LABELS, add_output_options, check_outputs, most_rows, write_outputs
from exactcp.cli.terminal import print_json, print_report
from exactcp.core.certificate import Certificate
from exactcp.core.limits import require_within
from exactcp.core.numbers import probability

_CERTIFIED_LABELS = 1000  # the evidence holds a point for each label


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments."""
    parser.usage = "%(prog)s (LABEL=COUNT ... | FILE) [options]"
    parser.add_argument("--alpha", metavar="LEVEL", help="one level, such as 1/4, 0.05 or 5%% (default: every level)")
    add_data_arguments(parser)
    add_output_options(parser, "the contour")


def run(arguments: Namespace) -> int:
    """Write the files that were asked for, and print the report. The code is 1 if a check failed."""
    alpha = None if arguments.alpha is None else probability(arguments.alpha, "alpha")
    most = most_rows(arguments)
    check_outputs(arguments, data_file(arguments))
    prediction = predict(arguments)
    analysis = Analysis(prediction.contour, alpha)
    tables = partial(report.tables, prediction, analysis, most)
    written = write_outputs(
        arguments, analysis.contour, tables, partial(_certificate, analysis), partial(_draw, prediction, analysis)
    )
    if arguments.json:
        print_json(analysis_document(prediction, analysis))
    else:
        print_report(report.heading(prediction), prediction.data.notes, tables(), report.conclusion(analysis), written)
    return 0 if all(analysis.verdicts.values()) else 1


def _certificate(analysis: Analysis) -> Certificate:
    require_within(len(analysis.contour), _CERTIFIED_LABELS, "labels in a certificate", "leave out --certificate")
    parts = [verdict.certificate for verdict in analysis.verdicts.values()]
    if analysis.by_lp and analysis.vertices is not None:
        parts.append(analysis.vertices.certificate)
    return reduce(add, parts)


def _draw(prediction: Prediction, analysis: Analysis, plot: Any, figure: Any) -> None:
    contour, counts = analysis.contour, prediction.data.counts
    if len(contour) in SIMPLEX_LABELS:
        empirical = counts if any(counts.values()) and not prediction.data.features else None
        plot.credal_set(analysis.credal, empirical=empirical, centres=len(contour) == 3, ax=figure.subplots())
    else:
        figure.set_figheight(3.4)
        plot.contour(contour, analysis.alpha, ax=figure.subplots())
