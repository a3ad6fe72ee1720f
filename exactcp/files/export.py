"""Writing a file in the format that its name asks for."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from exactcp.core.atomic import write_atomically
from exactcp.core.errors import FileError
from exactcp.core.text import quoted, show
from exactcp.files.latex import to_latex
from exactcp.files.lines import FilePath
from exactcp.files.polyhedral import to_ext, to_ine
from exactcp.files.saved import to_json

_WRITERS: dict[str, Callable[[Any], str]] = {".json": to_json, ".ine": to_ine, ".ext": to_ext, ".tex": to_latex}


def save(model: Any, path: FilePath) -> None:
    """Write a model, whole or not at all, in the format of the name's ending.

    `.json` is exactcp's own, which `load` reads back equal. `.ine` and `.ext` hold the credal set for cddlib and lrs.
    `.tex` is a table, and also takes a verdict.
    """
    write_atomically(path, writer_for(path)(model))


def writer_for(path: FilePath) -> Callable[[Any], str]:
    """The function that gives the text of a file with this name."""
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"save(model, path) needs a file name second, not {quoted(path)}")
    if (writer := _WRITERS.get(Path(path).suffix.lower())) is None:
        raise FileError(f"cannot tell the format of {show(os.fspath(path))}; end its name in .json, .ine, .ext or .tex")
    return writer
