"""The entry point: choose a command, run it, and turn each way of ending into an exit code."""

import argparse
import errno
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from exactcp.cli.terminal import print_error, spell_what_cannot_be_encoded
from exactcp.core.errors import ExactCPError, InputError

# Each command is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`.
COMMANDS = {
    "analyse": "from label data to a contour, its credal set and a checked proof that CPR = IHDR",
    "classify": "find which classes a lower or upper probability, or an assessment, belongs to",
    "check": "run the theorem catalogue, or your own claims",
    "verify": "re-check a certificate",
}
BAD_INPUT = 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit code: 0 all as expected, 1 a check failed, 2 bad input."""
    spell_what_cannot_be_encoded()
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except ExactCPError as error:
        print_error(str(error))
        return BAD_INPUT
    except MemoryError:
        print_error("there is not enough memory for this question; try fewer labels")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits
        if error.errno == errno.EPIPE:
            return PIPE_CLOSED
        print_error("cannot write the output: the disk is full")
        return BAD_INPUT
    return code


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        super().__init__(prog, allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # as in Python 3.14: -1=20 and -1/2 are not options

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see '{self.prog} --help'")


def _run(words: list[str]) -> int:
    try:
        name = "analyse" if words[:1] == ["analyze"] else _command_name(words[:1])
        command = import_module(f"exactcp.cli.{name}")  # only the chosen one, so that no command waits for another
        parser = _Parser(f"exactcp {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.")
        command.add_arguments(parser)
        arguments = parser.parse_intermixed_args(words[1:])
    except SystemExit:  # argparse has printed the help or the version
        return 0
    return int(command.run(arguments))


def _command_name(words: list[str]) -> str:
    listed = "".join(f"  {name:10}{purpose}\n" for name, purpose in COMMANDS.items())
    parser = _Parser(
        "exactcp",
        usage="exactcp [-h] [--version] COMMAND ...",
        description=f"Exact verification in conformal prediction and imprecise probability.\n\ncommands:\n{listed}",
        epilog="Start with: exactcp analyse A=20 B=30 C=50",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    arguments = parser.parse_args(words or ["--help"])
    if arguments.version:
        print("exactcp", import_module("importlib.metadata").version("exactcp"))
        parser.exit()
    if arguments.command is None:
        parser.error("a command is needed")
    return str(arguments.command)
