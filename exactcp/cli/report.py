"""What `analyse` found, as tables for people and as a document for scripts."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactcp.capacities.capacity import plausibility
from exactcp.cli.analysis import CPR_IS_IHDR, LP_LABELS, Analysis
from exactcp.cli.data import Prediction
from exactcp.cli.documents import event_json, verdict_json
from exactcp.core.labels import Event, Label, LabelSpace
from exactcp.core.summary import Cell, Summary
from exactcp.core.text import counted, show
from exactcp.credal.ihdr import Step
from exactcp.files.polyhedral import vertex_texts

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


def document(prediction: Prediction, analysis: Analysis) -> dict[str, Any]:
    """The report for scripts. Numbers are Fractions or their text, and a part too large to list is None."""
    contour, space, counts = analysis.contour, analysis.contour.space, prediction.data.counts
    focal_sets, vertices, steps = analysis.focal_sets, analysis.vertices, analysis.steps
    return {
        "labels": space.labels,
        "counts": {label: Fraction(count) for label, count in counts.items()},
        "score": prediction.score,
        "normalisation": prediction.normalisation,
        "p_values": dict(prediction.p_values) if prediction.normalisation else None,
        "contour": dict(zip(space.labels, contour.ordered_values, strict=True)),
        "focal_sets": focal_sets
        and [{"event": event_json(space, event), "mass": mass} for event, mass in focal_sets.items()],
        "probabilities": [
            {"event": event_json(space, event), "lower": lower, "upper": upper}
            for event, lower, upper in _event_bounds(analysis)
        ]
        if len(space) <= LP_LABELS
        else None,
        "vertex_count": Fraction(analysis.vertex_count),
        "vertices": None if vertices is None else sorted(vertices) if analysis.by_lp else vertex_texts(vertices),
        "vertices_from": "linear programs" if analysis.by_lp else "closed form",
        "volume": analysis.volume,
        "alpha": analysis.alpha,
        "regions": steps
        and [
            {
                "start": step.start,
                "stop": step.stop,
                "region": event_json(space, contour.region(step.start)),
                "ihdrs": [event_json(space, event) for event in step.events],
            }
            for step in steps
        ],
        "verdicts": {name: verdict_json(verdict) for name, verdict in analysis.verdicts.items()},
        "not_run": analysis.not_run,
        "notes": prediction.data.notes,
    }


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
    rows = ((_brief(analysis.contour.space, event), mass) for event, mass in analysis.focal_sets.items())
    return Summary.first(most, "Focal sets", ("event", "mass"), rows, len(analysis.focal_sets))


def _event_bounds(analysis: Analysis) -> Iterator[tuple[Event, Fraction, Fraction]]:
    """Every event but the empty one, the smaller first, with its lower and upper probability."""
    upper = plausibility(analysis.contour)
    lower = upper.conjugate()
    return ((event, lower(event), upper(event)) for event in upper.events() if event)


def _probabilities(analysis: Analysis, most: int) -> Summary:
    space, title, rows = analysis.contour.space, "Lower and upper probabilities", _event_bounds(analysis)
    total = 2 ** len(space) - 1
    if len(space) > _ALL_EVENTS_LABELS and total > most:
        if analysis.focal_sets is None:
            return Summary(f"{title}: too many labels to list them", (), ())
        title, total = f"{title} of the focal sets", len(analysis.focal_sets)
        rows = ((event, analysis.credal.lower(event), analysis.credal.upper(event)) for event in analysis.focal_sets)
    cells = ((_brief(space, event), lower, upper) for event, lower, upper in rows)
    return Summary.first(most, title, ("event", "lower", "upper"), cells, total)


def _vertices(analysis: Analysis, most: int) -> Summary:
    digits = len(show(analysis.vertex_count))
    size = (
        counted(analysis.vertex_count, "extreme point")
        if digits <= _COUNT_DIGITS
        else f"over 10^{digits - 1} extreme points"
    )
    if not analysis.by_lp:
        return Summary(f"Credal set: {size}, counted by the closed form; linear programs were not run", (), ())
    points = sorted(analysis.vertices or ())
    title = f"Credal set: {size}, recovered by linear programs"
    return Summary.first(most, title, list(map(show, analysis.contour)), points, len(points))


def _regions(analysis: Analysis, most: int) -> Summary:
    title, contour = "Conformal region, and the IHDR found from the credal set", analysis.contour
    if analysis.steps is None:
        return Summary("Conformal regions: too many to list; --alpha gives one", (), ())

    named = _NAMED_LABELS if analysis.alpha is None else _NAMED_LABELS * most

    def row(step: Step) -> tuple[Cell, ...]:
        levels = f"{show(step.start)} ≤ α < {show(step.stop)}" if step.start < step.stop else f"α = {show(step.start)}"
        found = " or ".join(_brief(contour.space, event, named) for event in step.events)
        lower = analysis.credal.lower(step.events[0], method=analysis.method)
        return levels, _brief(contour.space, contour.region(step.start), named), found, lower

    header = ("level", "region", "IHDR", "lower probability")
    return Summary.first(most, title, header, map(row, analysis.steps), len(analysis.steps))


def _brief(space: LabelSpace, event: Event, most: int = _NAMED_LABELS) -> str:
    """An event's labels, or only their number if there are more than `most`."""
    if len(event) > most:
        return counted(len(event), "label")
    return f"{{{', '.join(map(show, event_json(space, event)))}}}"
