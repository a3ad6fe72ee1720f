"""The parts that the commands' JSON documents share."""

from typing import Any

from exactcp.core.labels import Event, Label, LabelSpace
from exactcp.core.verdict import Verdict


def event_json(space: LabelSpace, event: Event) -> list[Label]:
    """An event as a list in label order."""
    return [space.labels[position] for position in sorted(space.positions(event))]


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    """A verdict with its sentence and its scope."""
    return {"holds": verdict.holds, "message": verdict.message, "scope": verdict.scope}
