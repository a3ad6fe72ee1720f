"""Pictures as files."""

import os
from io import BytesIO
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactcp.core.atomic import write_atomically
from exactcp.core.errors import FileError, InputError
from exactcp.core.text import quoted, show

# Without its date, the same picture gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def save(picture: Axes | Figure, path: str | os.PathLike[str], dpi: int = 200) -> None:
    """Write the figure as SVG, PDF or PNG, cropped to its content, whole or not at all."""
    if not isinstance(picture, Axes | Figure):
        raise InputError(f"save(picture, path) needs matplotlib axes or a figure, not {quoted(picture)}")
    kind, content = picture_format(path), BytesIO()
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "exactcp"}):  # publishers refuse the default Type 3 fonts
        picture.figure.figure.savefig(content, format=kind, dpi=dpi, bbox_inches="tight", metadata=_METADATA[kind])
    write_atomically(path, content.getvalue())


def picture_format(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for."""
    if (kind := Path(path).suffix.lower().lstrip(".")) not in _METADATA:
        raise FileError(
            f"cannot tell the picture format of {show(os.fspath(path))}; end its name in .svg, .pdf or .png"
        )
    return kind
