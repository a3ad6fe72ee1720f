"""What a user waits for in a fresh process: `python -m benchmarks.startup`."""

import subprocess
import sys
from timeit import repeat

from benchmarks.harness import duration, print_table, ratio

COMMANDS = {
    '`python -c "import numpy"`': (["-c", "import numpy"], 10),
    '`python -c "import exactcp"`': (["-c", "import exactcp"], 10),
    "`exactcp analyse A=20 B=30 C=50`": (["-m", "exactcp", "analyse", "A=20", "B=30", "C=50"], 5),
    "`exactcp check --jobs 2`": (["-m", "exactcp", "check", "--jobs", "2"], 1),
}


def best(arguments: list[str], runs: int) -> float:
    command = [sys.executable, *arguments]
    return min(repeat(lambda: subprocess.run(command, check=True, capture_output=True), number=1, repeat=runs))


if __name__ == "__main__":
    times = {name: best(*command) for name, command in COMMANDS.items()}
    numpy = next(iter(times.values()))
    rows = ((name, duration(seconds), ratio(seconds, numpy)) for name, seconds in times.items())
    print_table(["Command", "Time", "Against importing numpy"], rows)
