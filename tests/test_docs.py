"""Every example in the README and the manual runs, and prints what the page says."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]


def run_commands(block, capsys):
    from exactcp.cli import main

    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command)
        assert program == "exactcp"
        capsys.readouterr()
        code = main(arguments)
        printed = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS) if expected else code == 0, printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "110")
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {"__name__": "page"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(block, names)
        elif language == "console":
            run_commands(block, capsys)
        else:
            test, report = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0), []
            test.globs = names
            doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=report.append, clear_globs=False)
            assert not report, "".join(report)
