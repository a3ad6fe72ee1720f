import os
import subprocess
import sys

import pytest

from exactcp.cli import analyse

MANY_LABELS = [f"y{label}={label}" for label in range(15)]


def start(*arguments, **environment):
    command = [sys.executable, "-m", "exactcp", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | environment)


@pytest.mark.parametrize("line", ["", "--help", "--version", "analyse -h", "analyze -h", "classify -h", "verify -h"])
def test_help(exactcp, line):
    result = exactcp(line)
    assert (result.code, result.err) == (0, "")
    assert "exactcp" in result.out


@pytest.mark.parametrize(
    "line", ["other", "--other", "analyse A=1 --\x1b[2J", "classify", "verify", "verify none.json"]
)
def test_bad_usage_is_one_line(exactcp, line):
    result = exactcp(line)
    assert (result.code, result.out) == (2, "")
    assert result.err.removesuffix("\n").isprintable()


def test_an_interrupt_is_quiet(exactcp, monkeypatch):
    def interrupt(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(analyse, "predict", interrupt)
    result = exactcp("analyse A=1")
    assert (result.code, result.out, result.err) == (130, "", "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(options):
    with start("analyse", *MANY_LABELS, *options) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_that_is_not_utf8():
    with start("analyse", *MANY_LABELS, "中=99", PYTHONIOENCODING="ascii") as process:
        out, err = process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert b"0 <= alpha <" in out
    assert rb"{\u4e2d}" in out
