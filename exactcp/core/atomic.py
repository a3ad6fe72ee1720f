"""Writes that are whole or absent."""

import os
import shutil
from pathlib import Path

from exactcp.core.errors import FileError
from exactcp.core.text import show


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write to a draft beside `path`, then rename it. An earlier file survives any failure."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise FileError(f"cannot write {show(os.fspath(path))}: it is not an ordinary file; give a file name")
    draft = target.with_name(f".exactcp-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot write {show(os.fspath(path))}: {error.strerror}") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()
