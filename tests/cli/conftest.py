import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from exactcp.cli import main


@pytest.fixture
def exactcp(capsys, tmp_path, monkeypatch):
    """A function that runs a command line, in a scratch folder that holds a copy of the examples."""
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")

    def run(line, *more):
        code = main([*line.split(), *more])
        out, err = capsys.readouterr()
        rows = [" ".join(row.split()) for row in out.splitlines()]
        return SimpleNamespace(code=code, out=out, err=err, rows=rows, json=lambda: json.loads(out))

    return run
