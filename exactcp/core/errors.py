"""Every refusal that exactcp makes. Each message is one line that names the cause and the remedy."""


class ExactCPError(Exception):
    """The base of every refusal."""


class InputError(ExactCPError, ValueError):
    """An argument that does not make sense."""


class NumberError(InputError):
    """A value that is not an exact number, or is outside its range."""


class LabelError(InputError):
    """A bad label, label space, event or gamble."""


class UnknownLabelError(LabelError, KeyError):
    """A label outside the label space."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes


class ModelError(InputError):
    """A model that is incomplete, or of a kind that the question does not apply to."""


class NotConsonantError(ModelError):
    """A contour whose largest value is below 1, where a plausibility function or a credal set is needed."""


class EmptyCredalSetError(ModelError):
    """A question that has no answer on an empty credal set."""


class ScoreError(InputError):
    """A score, predictor or claim of the user's that raised an exception or returned something unusable."""


class FileError(InputError):
    """A file that cannot be read or written, or whose meaning is ambiguous."""


class LimitError(ExactCPError):
    """A question past a stated size limit."""
