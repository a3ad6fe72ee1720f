"""The input options that `analyse` and `classify` share."""

import csv
from typing import Any

from exactcp.core.errors import InputError
from exactcp.core.text import quoted
from exactcp.files.names import tidied


def comma_list(text: str) -> list[str]:
    """Names or numbers with commas between them. One that holds a comma goes in double quotes."""
    try:
        [items] = csv.reader([text], skipinitialspace=True, strict=True)
    except csv.Error:
        items = []
    if not items or not all(map(str.strip, items)):
        raise InputError(f"{quoted(text)} is not a list such as A,B,C; check its commas and quotes")
    return list(map(tidied, items))


def add_reading_options(group: Any) -> None:
    """Declare the options of every file reader."""
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, for numbers like 1,234")
    group.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as cp1252 (default: UTF-8)")
