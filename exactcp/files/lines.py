"""Text files as lines, and refusals that name a place in them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypeAlias

from exactcp.core.errors import FileError, InputError
from exactcp.core.text import quoted, show

FilePath: TypeAlias = str | os.PathLike[str]

_UNDECODED = re.compile("[\0\udc80-\udcff]")
_BLOCK = 8192  # characters that are read and checked at a time


def read_lines(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file with their endings, in UTF-8 unless another encoding is named."""
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"a file name is needed, not {quoted(path)}")
    return chain.from_iterable(_blocks(path, encoding))


def _blocks(path: FilePath, encoding: str | None) -> Iterator[list[str]]:
    undecoded = (
        f"the text is not {encoding or 'UTF-8'}; save it as UTF-8 text, or name its encoding with {option('encoding')}"
    )
    try:
        # Bytes that do not decode are kept as surrogates, so that the refusal can name their line.
        with open(path, encoding=encoding or "utf-8-sig", errors="surrogateescape", newline="") as file:
            first = 1
            while lines := file.readlines(_BLOCK):
                text = "".join(lines)
                if ("\0" in text or not text.isascii()) and _UNDECODED.search(text):
                    number = next(number for number, line in enumerate(lines, first) if _UNDECODED.search(line))
                    raise refusal(path, f"line {number}", undecoded)
                yield lines
                first += len(lines)
    except FileError:
        raise
    except UnicodeError:
        raise refusal(path, "", undecoded) from None
    except LookupError:
        raise FileError(f"{quoted(encoding)} is not a text encoding; try cp1252, latin-1 or utf-16") from None
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {show(os.fspath(path))}: {getattr(error, 'strerror', error)}") from None


def refusal(path: FilePath, place: str, cause: str) -> FileError:
    """An error that starts with the file and, if there is one, a place in it such as "line 3"."""
    return FileError(f"{show(os.fspath(path))}{place and ', '}{place}: {cause}")


@contextmanager
def located(path: FilePath, place: str = "") -> Iterator[None]:
    """Within the block, any refusal that does not yet name the file gains the file and the place."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise refusal(path, place, str(error)) from None


def option(name: str) -> str:
    """How a remedy names a choice that the command line and Python both have."""
    return f"--{name} ({name}= in Python)"
