"""Reading and writing files, against the float readers that people use. Run `python -m benchmarks.files`."""

import csv
import json
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas

import exactcp as ec
from benchmarks.harness import duration, measure, print_table, ratio


def compared(name: str, ours: Callable[[], Any], peer_name: str, peer: Callable[[], Any]) -> list[str]:
    """A row of the table. Both functions give the same plain answer."""
    mine, theirs = (measure(run, digest=lambda answer: answer) for run in (ours, peer))
    assert mine
    assert theirs
    assert mine.answer == theirs.answer, name
    memory = f"{mine.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    return [
        name,
        duration(mine.seconds),
        peer_name,
        duration(theirs.seconds),
        ratio(theirs.seconds, mine.seconds),
        memory,
    ]


def observations(path: Path, size: int) -> Iterator[list[str]]:
    """Rows with a running number, a feature of two decimals and one of five labels."""
    lines = (f"{row},{random.randrange(1000) / 100},{random.choice('ABCDE')}\n" for row in range(size))
    path.write_text("id,x,label\n" + "".join(lines))

    def with_csv() -> Counter[str]:
        with path.open(newline="") as file:
            return Counter(row["label"] for row in csv.DictReader(file))

    def labels() -> Any:
        return ec.read_observations(path).counts

    def examples() -> Any:
        return {(float(x), y): count for ([x], y), count in ec.read_observations(path, features="x").examples.items()}

    yield compared(f"Labels of {size:,} rows", labels, "csv.DictReader", with_csv)
    yield compared(
        f"Labels of {size:,} rows", labels, "pandas", lambda: pandas.read_csv(path).label.value_counts().to_dict()
    )
    yield compared(
        f"Labels and a feature of {size:,} rows",
        examples,
        "pandas (floats)",
        lambda: pandas.read_csv(path).value_counts(["x", "label"]).to_dict(),
    )


def table(path: Path, labels: int) -> list[str]:
    """A lower probability on all events, saved and loaded."""
    values = [0, *(random.randrange(1000) for _ in range(2**labels - 2)), 1000]
    model = ec.LowerProbability(range(labels), values, 1000)

    def ours() -> bool:
        ec.save(model, path)
        return bool(ec.load(path) == model)

    def floats() -> bool:
        path.write_text(json.dumps([value / 1000 for value in values]))
        return [round(value * 1000) for value in json.loads(path.read_text())] == values

    return compared(f"Save and load a table, K={labels}", ours, "json (floats)", floats)


def rows(folder: Path) -> Iterator[list[str]]:
    """Tiny, usual and large inputs."""
    for size in (100, 100_000, 1_000_000):
        yield from observations(folder / "observations.csv", size)
    for labels in (4, 12, 20):
        yield table(folder / "table.json", labels)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Workload", "exactcp", "Peer", "Its time", "Speed-up", "Memory"], rows(Path(scratch)))
