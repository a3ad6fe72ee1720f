"""`exactcp check`: run the theorem catalogue, or a user's own claims, and compare each outcome with the expected."""

import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from threading import Thread
from typing import Any

from exactcp.cli.terminal import print_json, print_summary, print_text
from exactcp.core.errors import ExactCPError, InputError
from exactcp.core.numbers import whole
from exactcp.core.progress import Progress
from exactcp.core.summary import Summary
from exactcp.core.text import counted, quoted, show, source
from exactcp.proving.claims import Claim, load_claims
from exactcp.proving.conjecture import printable
from exactcp.proving.settings import search_settings

Row = dict[str, Any]
_CONNECT_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders of claims (default: the catalogue)")
    parser.add_argument("--only", metavar="TEXT", help="run the claims whose name holds this text")
    parser.add_argument("--deep", action="store_true", help="widen the scopes")
    parser.add_argument("--json", action="store_true", help="print only JSON")
    parser.add_argument("--markdown", action="store_true", help="print a Markdown table")
    parser.add_argument("--verbose", action="store_true", help="add every statement, source and counterexample")
    parser.add_argument("--jobs", metavar="N", help="share each search among N processes")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share each search among the workers of a Dask cluster")
    parser.add_argument("--time-limit", metavar="SECONDS", help="stop each search or proof after this long")
    parser.add_argument("--checkpoints", metavar="FOLDER", help="keep each search's progress here, and resume from it")


def run(arguments: Namespace) -> int:
    """Print the table. The code is 1 if an outcome is not the expected one, and 2 if a claim's own code failed."""
    if arguments.json and arguments.markdown:
        raise InputError("give --json or --markdown, not both")
    if arguments.jobs is not None and arguments.scheduler is not None:
        raise InputError("give --jobs or --scheduler, not both")
    with redirect_stdout(sys.stderr):  # what a claim prints must not mix with the table
        claims = _claims(arguments.paths, arguments.only)
        with _executor(arguments) as executor, search_settings(executor, arguments.time_limit, arguments.checkpoints):
            rows, interrupted = _results(claims, arguments.deep)
    if arguments.json:
        print_json(rows)
    elif arguments.markdown:
        _print_markdown(rows)
    else:
        _print_table(rows, arguments.verbose)
    if interrupted:
        raise KeyboardInterrupt
    return 2 if any(row["status"] == "error" for row in rows) else int(not all(map(_as_expected, rows)))


def _claims(paths: list[str], only: str | None) -> list[Claim]:
    from proofs_checks import catalogue

    claims = load_claims(*paths) if paths else catalogue()
    if not (chosen := [claim for claim in claims if (only or "") in claim.name]):
        raise InputError(f"no claim has {quoted(only)} in its name; leave out --only to see them all")
    return chosen


def _results(claims: list[Claim], deep: bool) -> tuple[list[Row], bool]:
    """A row for each claim, and whether an interrupt left some of them unsettled."""
    rows, interrupted = [], False
    with Progress("Claims", len(claims)) as progress:
        for claim in claims:
            row: Row = {"name": claim.name, "statement": claim.statement, "source": claim.source}
            row |= {"status": "not run", "expected": claim.expected, "scope": "interrupted"}
            row |= {"cases": None, "counterexample": None, "report": ""}
            rows.append(row)
            if interrupted:
                continue
            try:
                outcome = claim.run(deep)
            except ExactCPError as error:
                row |= {"status": "error", "scope": "nothing was settled", "report": printable(str(error))}
            except KeyboardInterrupt:
                interrupted = True
            else:
                row |= {"status": outcome.status, "scope": outcome.scope, "report": str(outcome)}
                row["cases"] = None if outcome.cases is None else show(outcome.cases)
                row["counterexample"] = source(outcome.counterexample) if outcome.status == "refuted" else None
                interrupted = outcome.interrupted
            progress.advance()
    return rows, interrupted


def _as_expected(row: Row) -> bool:
    return bool(row["status"] == row["expected"])


def _print_table(rows: list[Row], verbose: bool) -> None:
    def cells(row: Row) -> tuple[str, ...]:
        status = row["status"] if _as_expected(row) else f"{row['status'].upper()}, expected {row['expected']}"
        return printable(row["name"]), status, printable(row["scope"])

    print_summary(Summary("", ("Claim", "Outcome", "Scope"), tuple(map(cells, rows))))
    for row in rows:
        if row["report"] and (verbose or not _as_expected(row)):
            print_text(printable(row["name"]), "bold")
            print_text(printable(row["statement"] + f" ({row['source']})" * bool(row["source"])))
            print_text("\n".join(map(printable, row["report"].splitlines())) + "\n")
    unexpected = sum(not _as_expected(row) for row in rows)
    print_text(f"{counted(len(rows), 'claim')}: {f'{unexpected:,} not' if unexpected else 'all'} as expected.")


def _print_markdown(rows: list[Row]) -> None:
    keys = ("name", "statement", "source", "status", "expected", "scope", "counterexample")
    print(f"| {' | '.join(map(str.capitalize, keys))} |\n|{'---|' * len(keys)}")
    for row in rows:
        cells = (re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(row[key] or "")) for key in keys)
        print(f"| {' | '.join(cells)} |")


@contextmanager
def _executor(arguments: Namespace) -> Iterator[Any]:
    if arguments.scheduler is not None:
        with _dask_client(arguments.scheduler) as client:
            yield client
    elif arguments.jobs is not None and (jobs := whole(arguments.jobs, "--jobs", least=1)) > 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # More processes than cores only cost memory.
        with ProcessPoolExecutor(min(jobs, os.cpu_count() or jobs), get_context("spawn"), _start_worker) as pool:
            yield pool
    else:
        yield None


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask; install it with: pip install 'exactcp[cluster]'") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {quoted(address)} ({error}); check the address") from None


def _start_worker() -> None:
    """Leave Ctrl-C and standard output to the main process, and end when it does, even if it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    Thread(target=end_with_parent, daemon=True).start()
