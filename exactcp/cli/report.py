"""What `analyse` found, as tables for people."""

from collections.abc import Iterator
from fractions import Fraction

from exactcp.cli.analysis import CPR_IS_IHDR, LP_LABELS, Analysis
from exactcp.cli.data import Prediction
from exactcp.core.labels import Event, Label
from exactcp.core.summary import Cell, Summary
from exactcp.core.text import counted, show
from exactcp.credal.ihdr import Step

_ALL_EVENTS_LABELS = 4
_NAMED_LABELS = 8
_COUNT_DIGITS = 30


def heading(prediction: Prediction) -> str:
    """What was analysed."""
    counts = prediction.data.counts
    data = f"{counted(sum(counts.values()), 'observation')}, {counted(len(counts), 'label')}"
    normalised = f", normalised by '{prediction.normalisation}'" if prediction.normalisation else ""
    return f"{data}, score: {prediction.score}{normalised}"


def tables(prediction: Prediction, analysis: Analysis, most: int) -> Iterator[Summary]:
    """The report, with at most `most` rows a table. A part that is not listed is a title alone."""
    yield _contour(prediction, most)
    yield _focal_sets(analysis, most)
    yield _probabilities(analysis, most)
    yield _vertices(analysis, most)
    yield _regions(analysis, most)
    rows = [
        (name, "holds", held.scope) if held else (name, "fails", str(held)) for name, held in analysis.verdicts.items()
    ]
    skipped = [(name, "not run", reason) for name, reason in analysis.not_run.items()]
    yield Summary("Checks", ("check", "verdict", "scope"), (*skipped, *rows))


def conclusion(analysis: Analysis) -> str:
    """The report in one sentence."""
    if failed := [name for name, verdict in analysis.verdicts.items() if not verdict]:
        return f"Failed: {', '.join(failed)}."
    if CPR_IS_IHDR not in analysis.verdicts:
        return "No check was run."
    where = "for every α in [0, 1]" if analysis.alpha is None else f"at α = {show(analysis.alpha)}"
    skipped = len(analysis.not_run)
    others = (
        f"{counted(skipped, 'other check')} did not run" if skipped else f"all {len(analysis.verdicts)} checks hold"
    )
    return f"The conformal region is the only IHDR {where}; {others}."


def _contour(prediction: Prediction, most: int) -> Summary:
    contour, counts, title = prediction.contour, prediction.data.counts, "Contour"
    labels = iter(contour)
    if len(contour) > most:
        labels = (contour.labels[at] for _, positions in reversed(contour.levels) for at in positions)
        title = "Contour, from the most plausible label down"
    columns = {"p-value": prediction.p_values, "π": contour} if prediction.normalisation else {"π": contour}

    def row(label: Label) -> tuple[Cell, ...]:
        exact = (values[label] for values in columns.values())
        return show(label), Fraction(counts[label]), *exact, f"{float(contour[label]):.4f}"

    return Summary.first(most, title, ("label", "count", *columns, "rounded"), map(row, labels), len(contour))


def _focal_sets(analysis: Analysis, most: int) -> Summary:
    if analysis.focal_sets is None:
        return Summary("Focal sets: too many labels to list them", (), ())
    rows = ((_brief(analysis, event), mass) for event, mass in analysis.focal_sets.items())
    return Summary.first(most, "Focal sets", ("event", "mass"), rows, len(analysis.focal_sets))


def _probabilities(analysis: Analysis, most: int) -> Summary:
    space, title, rows = analysis.contour.space, "Lower and upper probabilities", analysis.bounds()
    total = 2 ** len(space) - 1
    if len(space) > _ALL_EVENTS_LABELS and total > most:
        if analysis.focal_sets is None:
            return Summary(f"{title}: too many labels to list them", (), ())
        title, total = f"{title} of the focal sets", len(analysis.focal_sets)
        rows = ((event, analysis.credal.lower(event), analysis.credal.upper(event)) for event in analysis.focal_sets)
    cells = ((_brief(analysis, event), lower, upper) for event, lower, upper in rows)
    return Summary.first(most, title, ("event", "lower", "upper"), cells, total)


def _vertices(analysis: Analysis, most: int) -> Summary:
    digits = len(show(analysis.vertex_count))
    size = (
        counted(analysis.vertex_count, "extreme point")
        if digits <= _COUNT_DIGITS
        else f"over 10^{digits - 1} extreme points"
    )
    route = "recovered by linear programs" if analysis.by_lp else "by the closed form; linear programs were not run"
    title = f"Credal set: {size}, {route}"
    if len(analysis.contour) > LP_LABELS:
        return Summary(title, (), ())
    points = sorted(analysis.vertices or ())
    return Summary.first(most, title, list(map(show, analysis.contour)), points, len(points))


def _regions(analysis: Analysis, most: int) -> Summary:
    title, contour = "Conformal region, and the IHDR found from the credal set", analysis.contour
    if analysis.steps is None:
        return Summary("Conformal regions: too many to list; --alpha gives one", (), ())

    named = _NAMED_LABELS if analysis.alpha is None else _NAMED_LABELS * most

    def row(step: Step) -> tuple[Cell, ...]:
        levels = f"{show(step.start)} ≤ α < {show(step.stop)}" if step.start < step.stop else f"α = {show(step.start)}"
        found = " or ".join(_brief(analysis, event, named) for event in step.events)
        lower = analysis.credal.lower(step.events[0], method=analysis.method)
        return levels, _brief(analysis, contour.region(step.start), named), found, lower

    header = ("level", "region", "IHDR", "lower probability")
    return Summary.first(most, title, header, map(row, analysis.steps), len(analysis.steps))


def _brief(analysis: Analysis, event: Event, most: int = _NAMED_LABELS) -> str:
    """An event's labels, or only their number if there are more than `most`."""
    if len(event) > most:
        return counted(len(event), "label")
    return f"{{{', '.join(map(show, analysis.listed(event)))}}}"
