"""What the commands print with --json. Numbers are Fractions or their text, and a part too large to list is None."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any

from exactcp.cli.analysis import LP_LABELS, Analysis
from exactcp.cli.data import Prediction
from exactcp.core.labels import Event, Label
from exactcp.core.text import show
from exactcp.core.verdict import Verdict
from exactcp.credal import Classification
from exactcp.files.polyhedral import vertex_texts


def analysis_document(prediction: Prediction, analysis: Analysis) -> dict[str, Any]:
    """The document of `analyse`."""
    contour, listed = analysis.contour, analysis.listed

    def step_entry(start: Fraction, stop: Fraction, ihdrs: Sequence[Event]) -> dict[str, Any]:
        return {
            "start": start,
            "stop": stop,
            "region": listed(contour.region(start)),
            "ihdrs": list(map(listed, ihdrs)),
        }

    focal_sets = probabilities = vertices = regions = None
    if analysis.focal_sets is not None:
        focal_sets = [{"event": listed(event), "mass": mass} for event, mass in analysis.focal_sets.items()]
    if len(contour) <= LP_LABELS:
        probabilities = [
            {"event": listed(event), "lower": low, "upper": high} for event, low, high in analysis.bounds()
        ]
    if analysis.vertices is not None:
        vertices = sorted(analysis.vertices) if analysis.by_lp else vertex_texts(analysis.vertices)
    if analysis.steps is not None:
        regions = [step_entry(step.start, step.stop, step.events) for step in analysis.steps]
    return {
        "labels": contour.labels,
        "counts": {label: Fraction(count) for label, count in prediction.data.counts.items()},
        "score": prediction.score,
        "normalisation": prediction.normalisation,
        "p_values": dict(prediction.p_values) if prediction.normalisation else None,
        "contour": dict(contour),
        "focal_sets": focal_sets,
        "probabilities": probabilities,
        "vertex_count": Fraction(analysis.vertex_count),
        "vertices": vertices,
        "vertices_from": "linear programs" if analysis.by_lp else "closed form",
        "volume": analysis.volume,
        "alpha": analysis.alpha,
        "regions": regions,
        "verdicts": {name: _verdict(verdict) for name, verdict in analysis.verdicts.items()},
        "not_run": analysis.not_run,
        "notes": prediction.data.notes,
    }


def classification_document(labels: Sequence[Label], found: Classification, notes: Sequence[str]) -> dict[str, Any]:
    """The document of `classify`."""
    return {
        "labels": [label if isinstance(label, str) else show(label) for label in labels],
        "subject": found.subject,
        "order": None if found.order is None else "infinity" if found.order == inf else show(found.order),
        "verdicts": {name: _verdict(verdict) for name, verdict in found.verdicts.items()},
        "notes": notes,
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    return {"holds": verdict.holds, "message": verdict.message, "scope": verdict.scope}
