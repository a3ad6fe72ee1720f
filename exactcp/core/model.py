"""What all models share: a label space, immutability and a plain record of their values."""

from typing import Any, NoReturn

from exactcp.core.errors import InputError
from exactcp.core.labels import Label, LabelSpace
from exactcp.core.summary import Summarised
from exactcp.core.text import quoted


class Immutable:
    """An object that refuses change. Its constructor fills `vars(self)`, and its caches use `cached_property`."""

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"this {type(self).__name__} is immutable; build a new one")

    __delattr__ = __setattr__


class Model(Immutable, Summarised):
    """A model on a label space."""

    space: LabelSpace

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels, in the order given."""
        return self.space.labels

    def record(self) -> dict[str, Any]:
        """The kind of model and its own values, as files and certificates hold them.

        Numbers are Fractions, and an event is a list of positions in the label order. The labels are left out.
        """
        raise NotImplementedError


def by_definition(method: str) -> bool:
    """Read a `method` argument: "auto" may use a model's structure, and "definition" uses none."""
    if method not in ("auto", "definition"):
        raise InputError(f"method must be 'auto' or 'definition', not {quoted(method)}")
    return method == "definition"
