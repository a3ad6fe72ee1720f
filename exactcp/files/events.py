"""Events as they are typed in a table: {A, B}, A B, A+B, AB, {} and Ω."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

from exactcp.core.errors import LabelError
from exactcp.core.text import quoted
from exactcp.files.lines import option
from exactcp.files.names import tidied

_BRACKETS = {"{": "}", "(": ")", "[": "]"}
_ITEM = re.compile(r"""\s*+(?:"([^"]++)"\s*+|'([^']++)'\s*+|([^,;|∪{}"'][^,;|∪{}]*+))([,;|∪]|\Z)""")
_WORD = re.compile(r"[^\s+]+")
_EMPTY_SIGNS = ("", "∅", "Ø")
_WHOLE_SIGNS = ("Ω", "Θ")
_OPERATOR = re.compile(r"[∩¬^ᶜ∖\\]")
# Papers write these for the whole space or the empty event, but any of them could be a label.
_SET_WORDS = {"all", "empty", "emptyset", "omega", "theta", "whole", "ø"}
_SET_LETTERS = {"0", "S", "U", "X"}


@dataclass(frozen=True)
class TypedEvent:
    """The names in a cell.

    A `lone` name had no separator or quotes, so it may be several labels run together, as in A B or AB. A `bare` one
    had no brackets either. A `barred` cell has a bar between two names, which may mean "given".
    """

    names: tuple[str, ...]
    lone: bool = False
    bare: bool = False
    barred: bool = False

    @classmethod
    def parse(cls, text: str, known: Set[str] = frozenset()) -> "TypedEvent":
        """Split a cell at its commas, semicolons, bars or union signs. A `known` label is never split.

        >>> TypedEvent.parse("{A, 'b, c'}").names
        ('A', 'b, c')
        """
        inner = text = tidied(text)
        if text in known:
            return cls((text,))
        if len(text) > 1 and _BRACKETS.get(text[0]) == text[-1]:
            inner = text[1:-1].strip()
        if inner in _EMPTY_SIGNS:
            return cls(())
        names, position, barred = [], 0, False
        while position < len(inner):
            item = _ITEM.match(inner, position)
            if not item or (item[3] and item[3].strip() not in known and _is_formula(item[3])):
                raise LabelError(f"{quoted(text)} is not an event; write it like {{A, B}}, with an odd label in quotes")
            names.append(item[1] or item[2] or item[3].strip())
            position, barred = item.end(), barred or item[4] == "|"
        return cls(tuple(names), lone=names == [inner], bare=names == [text], barred=barred)

    def resolved(self, names: Set[str], complete: bool) -> tuple[str, ...] | None:
        """The labels meant, or None for the whole space.

        `names` is the label space if it is `complete`, and otherwise the `sure_names` of the file.
        """
        if not self.lone or self.names[0] in names:
            return self.names
        [name] = self.names
        if name in _WHOLE_SIGNS:
            return None
        if len(words := _WORD.findall(name)) > 1 and names >= set(words):
            return tuple(words)
        if complete:
            return tuple(name) if names >= set(name) else self.names
        raise LabelError(
            f"{quoted(name)} may be one label or several; write several like {{A, B}}, all as Ω, none as {{}} and "
            f"one like {{'A B'}}, or give the labels with {option('labels')}"
        )


def sure_names(events: Iterable[TypedEvent]) -> set[str]:
    """The names that can only be single labels."""
    events = list(events)
    every = {name for event in events for name in event.names}
    letters = {name for name in every if len(name) == 1}
    has_lists = not all(event.bare for event in events if event.names)

    def doubtful(name: str, bare: bool) -> bool:
        if len(words := _WORD.findall(name)) > 1:
            return bare or not every.isdisjoint(words)
        if bare and (name in _WHOLE_SIGNS or name.lower() in _SET_WORDS or (has_lists and name in _SET_LETTERS)):
            return True
        if (parts := re.findall(r"\w+", name)) and parts != [name] and every >= set(parts):
            return bare  # other labels and signs, as in A&B, ~A or A'
        if len(name) == 1 or len(set(name)) < len(name):
            return False
        # AB looks like two labels beside the label A, and 12 does beside both 1 and 2.
        return bare and (letters >= set(name) or (name.isalpha() and name.isupper() and not letters.isdisjoint(name)))

    return {name for event in events for name in event.names if not (event.lone and doubtful(name, event.bare))}


def _is_formula(name: str) -> bool:
    """Whether a name holds a set operation, as A^c does, or is a piece of a bracketed term, as in P(A, B)."""
    return bool(_OPERATOR.search(name)) or name.count("(") != name.count(")")
