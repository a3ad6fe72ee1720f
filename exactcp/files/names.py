"""Labels and column names as people type them."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping

from exactcp.core.errors import LabelError
from exactcp.core.labels import Label, LabelSpace
from exactcp.core.text import listing, quoted, show
from exactcp.files.lines import FilePath, option, refusal

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def tidied(text: str) -> str:
    """Text without the spaces around it, and with each accent stored in the one standard way."""
    return unicodedata.normalize("NFC", text.strip())


def likeness(text: str) -> str:
    """What is left of a name without letter case, repeated spaces, invisible characters and a final full stop."""
    if not text.isascii():
        text = "".join(character for character in tidied(text) if unicodedata.category(character) != "Cf")
        text = text.translate(_FULL_WIDTH)
    return " ".join(text.casefold().split()).removesuffix(".")


def spellings(labels: Iterable[Label]) -> dict[str, Label]:
    """Each label under the text that stands for it in a file, so that labels 0 and 1 are found as "0" and "1"."""
    space = LabelSpace.of(labels)
    spelled = {tidied(label) if isinstance(label, str) else show(label): label for label in space.labels}
    if len(spelled) < len(space):
        twin = next(iter(set(space.labels) - set(spelled.values())))
        raise LabelError(f"the label {quoted(twin)} is written like another one; give labels that differ as text")
    return spelled


def require_unlike(path: FilePath, places: Mapping[str, str]) -> None:
    """Refuse two labels that may be one label typed in two ways. `places` says where each first stands."""
    first: dict[str, str] = {}
    for name, place in places.items():
        if (other := first.setdefault(likeness(name), name)) != name:
            raise refusal(
                path,
                place,
                f"the labels {quoted(name)} and {quoted(other)} ({places[other]}) differ only in case, spacing or a "
                f"full stop; spell them alike, or list both in {option('labels')}",
            )


def seen_note(names: Collection[str]) -> str:
    """The note for a label space that was taken from the file."""
    seen = listing(map(show, names), len(names), most=8)
    return f"Took the labels seen in the file ({seen}); --labels can add others."
