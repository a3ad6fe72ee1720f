"""Mutated input to each parser ends in a result or a one-line refusal, under a cap on time and memory.

For a longer run: python -m tests.test_fuzz TARGET ROUNDS SEED
"""

import io
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from pathlib import Path

import pytest

import exactcp as ec
from exactcp import checker
from exactcp.cli import main
from exactcp.core.numbers import parse
from exactcp.files.events import TypedEvent, sure_names
from exactcp.files.numerals import Numerals

ROOT = Path(__file__).parents[1]
SECONDS, BYTES = 30, 2 << 30
PIECES = [
    *[
        "0",
        "1",
        "-1",
        "/",
        "1/0",
        ".",
        ",",
        ";",
        "e",
        "1e4000",
        "1e-4000",
        "1e999999999",
        "%",
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        '"',
        "'",
        "\\",
        ":",
        "|",
        "+",
        "A",
        "∅",
        "Ω",
        "NaN",
        "null",
        "true",
        "٣",
        "²",
        "\\ud800",
    ],
    *["\n", "\r", "\t", " ", "\0", "\x1b", "\ufeff", "\udcff", "9" * 5000, " " * 50000, "[" * 5000, "1," * 5000],
]
VALUES = [
    None,
    True,
    0,
    -1,
    2,
    40,
    10**30,
    0.5,
    "",
    "0",
    "1",
    "-1",
    "1/2",
    "1/0",
    "1e999999999",
    "9" * 5000,
    "x",
    [],
    {},
]
VALUES += [[[]], [0] * 40, [str(label) for label in range(40)], {"tuple": 1}, {"date": "x"}]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
@pytest.mark.parametrize(
    ("target", "rounds"),
    [("numbers", 3000), ("events", 3000), ("observations", 600), ("models", 900), ("certificates", 600)],
)
def test_every_input_ends_in_a_result_or_a_refusal(target, rounds):
    command = [sys.executable, "-m", "tests.test_fuzz", target, str(rounds), "0"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results, refusals = map(int, re.findall(r"\d+", done.stdout))
    assert min(results, refusals) > rounds // 50


def numbers():
    def read(text, _):
        value = Numerals([text]).read(text, "x", ".")
        if re.fullmatch(r"-?[0-9]{1,99}(/[0-9]{1,99}|\.[0-9]{1,99})?", text):
            assert value == parse(text) == Fraction(text)

    return ["21/101", "-0.05", "5%", "1.5e-3", "1,234.5", "0,25"], read


def events():
    def read(text, _):
        event = TypedEvent.parse(text)
        event.resolved({"A", "B"}, complete=True)
        event.resolved(sure_names([event]), complete=False)

    return ["{A, B}", "A B", "AB", "['a, b', \"c\"]", "A ∪ B", "{}"], read


def observations():
    def read(text, path):
        options = {"features": ["length"]} if "width" in text else {"count": "count"} if "ount" in text else {}
        ec.read_observations(path, **options)

    return [(ROOT / "examples" / name).read_text("utf-8") for name in ("fish.csv", "counts.csv")] + ["y\nA\nB\n"], read


def models():
    def read(_, path):
        if (code := main(["classify", str(path)])) == 2:
            raise ec.FileError(sys.stderr.getvalue().removesuffix("\n"))
        assert code == 0

    paths = [ROOT / "examples" / name for name in ("capacity.csv", "forecast.csv", "assessment.json")] * 3
    return [path.read_text("utf-8") for path in paths + sorted((ROOT / "tests/files/version1").iterdir())], read


def certificates():
    def read(_, path):
        if (code := checker.main([str(path)])) == 2:
            raise ec.FileError((sys.stderr.getvalue() or sys.stdout.getvalue()).removesuffix("\n"))
        assert code in (0, 1)

    pi = ec.transducer({"A": 20, "B": 30, "C": 50})
    proved = [ec.check_cpr_is_ihdr(pi), ec.check_cpr_is_ihdr(pi, "1/4"), ec.check_alternating(pi)]
    for name in ("capacity.csv", "forecast.csv", "assessment.json"):
        members = ec.credal_set(model := ec.read_model(ROOT / "examples" / name))
        proved += [*ec.classify(model).verdicts.values(), members.vertices(), members.minimise([1, 0, 2])]
        proved.append(ec.check_member([1, 0, 0], members))
    return [part.certificate.to_json() for part in proved], read


def mutated(text, draw):
    """One or two edits to the text, or, half of the time for JSON, one to its tree."""
    if text.startswith("{") and '"' in text and text.endswith("\n") and draw.random() < 0.5:
        return json.dumps(mutated_tree(json.loads(text), draw))
    for _ in range(draw.randint(1, 2)):
        start = draw.randint(0, len(text))
        stop = start + draw.choice([0, 0, 1, 1, 3, 20])
        text = text[:start] + draw.choice(["", text[start:stop] * 2, *draw.sample(PIECES, 3)]) + text[stop:]
    return text


def mutated_tree(tree, draw):
    if not (isinstance(tree, list | dict) and tree) or draw.random() < 0.08:
        return draw.choice(VALUES)
    key = draw.choice(
        [*tree, *[key for key in tree if key == "claims"] * 4] if isinstance(tree, dict) else range(len(tree))
    )
    if draw.random() < 0.08:
        del tree[key]
    else:
        tree[key] = mutated_tree(tree[key], draw)
    return tree


def fuzz(target, rounds, seed, folder):
    import resource

    def out_of_time(*_):
        sys.exit(f"more than {SECONDS} s on {text!r:.2000}")

    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    signal.signal(signal.SIGVTALRM, out_of_time)
    (seeds, read), draw, refusals = globals()[target](), random.Random(seed), 0
    for _ in range(rounds):
        text = mutated(draw.choice(seeds), draw)
        path = folder / ("input.json" if text.startswith("{") else "input.csv")
        path.write_bytes(text.encode(errors="surrogateescape"))
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                read(text, path)
        except ec.ExactCPError as error:
            refusals += 1
            if not str(error).isprintable() or "enough memory" in str(error):
                sys.exit(f"{error!r:.500} is no clear refusal of {text!r:.2000}")
        except Exception as error:
            error.add_note(f"on {text!r:.2000}")
            raise
    print(rounds - refusals, "results,", refusals, "refusals")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fuzz(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(folder))
