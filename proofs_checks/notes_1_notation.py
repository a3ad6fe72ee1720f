"""The names of the two parts of an example."""

import exactcp as ec

SOURCE = "Lecture notes, after equation (1)"


ec.not_checkable(
    "label_and_object",
    "As printed, x is the label and y the object. The rest of the notes needs them the other way round.",
    reason="it is a slip of notation, and not a statement",
    source=SOURCE,
)
