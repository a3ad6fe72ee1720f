import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import exactcp as ec
from exactcp.proving.fingerprint import Fingerprint

SCRIPT = """
import sys, time
import exactcp as ec

WORDS = {"alpha", "beta", "gamma", "delta"}

def holds(number):
    print(number, flush=True)
    time.sleep(0.002)
    return str(number) not in WORDS and number not in {"x", "y", "z"}

print(ec.search(range(400), holds, checkpoint=sys.argv[1]).cases)
"""


def test_a_killed_search_resumes_in_another_process(tmp_path):
    path = tmp_path / "search.json"

    def start(seed):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.Popen([sys.executable, "-c", SCRIPT, path], stdout=subprocess.PIPE, env=environment)

    with start("1") as first:
        while first.poll() is None and not (path.exists() and json.loads(path.read_text())["finished"]):
            time.sleep(0.01)
        first.kill()
        before = list(map(int, first.stdout))
    saved = int(json.loads(path.read_text())["finished"][0][1], 16)
    with start("2") as second:
        *after, cases = map(int, second.stdout)
    assert before[:saved] + after == list(range(400))
    assert 0 < saved < cases == 400


@pytest.mark.parametrize("last", [None, 700])
def test_stopping_and_resuming_repeats_nothing(tmp_path, capsys, last):
    def holds(number):
        sys.stdout.write(f"{number}\n")
        time.sleep(0.0002)
        return number != last

    with ThreadPoolExecutor(3) as threads:
        for runs in range(1000):
            executor = threads if runs % 2 else None
            options = {"time_limit": 0.02, "checkpoint": tmp_path / "file"}
            outcome = ec.search(range(1000), holds, lambda number: number % 2 == 0, executor, **options)
            if outcome or "No earlier case" in outcome.message:
                break
    tried = [number for number in map(int, capsys.readouterr().out.split()) if last is None or number < last]
    assert runs > 1
    assert sorted(tried) == list(range(0, last or 1000, 2))
    assert (outcome.counterexample, outcome.cases) == (last, 351 if last else 500)


def test_another_search_is_refused_and_the_file_is_kept(tmp_path):
    path, holds = tmp_path / "file", lambda level: level <= 1
    assert ec.search(ec.families.levels(4), holds, checkpoint=path)
    content = path.read_bytes()
    for other in (
        (ec.families.levels(5), holds),
        (ec.families.levels(4), lambda level: level < 1),
        (ec.families.levels(4), holds, lambda level: level > 0),
    ):
        with pytest.raises(ec.FileError, match="another search"):
            ec.search(*other, checkpoint=path)
    assert path.read_bytes() == content
    assert ec.search(ec.families.levels(4), lambda level: level <= 1, checkpoint=path).cases == 5


def test_damaged_and_foreign_files_are_refused(tmp_path):
    path = tmp_path / "file"
    ec.search(range(9), lambda number: number < 4, checkpoint=path)
    for content in (path.read_text().replace('"0x4"', '"0x9"'), path.read_text()[:-9], "[1]", "my thesis"):
        path.write_text(content)
        with pytest.raises(ec.FileError, match="not an intact checkpoint"):
            ec.search(range(9), lambda number: number < 4, checkpoint=path)
        assert path.read_text() == content


def test_an_unwritable_checkpoint_is_refused_before_any_work(tmp_path):
    with pytest.raises(ec.FileError):
        ec.search(range(9), lambda _: 1 / 0, checkpoint=tmp_path / "no folder" / "file")


def digest(text):
    names = {"__name__": "__main__"}
    exec("import exactcp as ec, functools, dataclasses, numpy as np, types, threading\n" + text, names)
    return Fingerprint(names["holds"]).digest


@pytest.mark.parametrize(
    "text",
    [
        "holds = lambda x: x < ?",
        "LIMIT = ?\nholds = lambda x: x < LIMIT",
        "LIMIT = ?\nholds = lambda x: all(y < LIMIT for y in x)",
        "holds = lambda x, limit=?: x < limit",
        "holds = lambda x, *, limit=?: x < limit",
        "holds = (lambda limit: lambda x: x < limit)(?)",
        "holds = functools.partial(max, ?)",
        "def helper(x): return x < ?\nholds = lambda x: helper(x)",
        "@functools.cache\ndef helper(x): return x < ? or helper(x - 1)\nholds = lambda x: helper(x)",
        "@functools.singledispatch\ndef holds(x): return x < ?",
        "class A:\n  limit = ?\nholds = lambda x: x < A.limit",
        "class A:\n  @property\n  def limit(self): return ?\nclass B(A): pass\na = B()\nholds = lambda x: x < a.limit",
        "class A:\n  @staticmethod\n  def test(x): return x < ?\nholds = lambda x: A.test(x)",
        "@dataclasses.dataclass\nclass A:\n  limit: int\n  def test(self, x): return x < self.limit\nholds = A(?).test",
        "A = dataclasses.make_dataclass('A', [], namespace={'limit': ?})\nholds = lambda x: x < A.limit",
        "class A:\n  def __init__(self): self.lock, self.limit = threading.Lock(), ?\na = A()\nholds = lambda x: a",
        "table = {'a': [{?}]}\nholds = lambda x: table",
        "table = np.array([0] * 5000 + [?] + [0] * 5000)\nholds = lambda x: table",
        "pi = ec.Contour({0: '1/?'})\nholds = lambda x: pi",
        "p = ec.ConformalPredictor(lambda others, y: y % ?, [0, 1])\nholds = lambda x: p",
        "m = types.ModuleType('mine'); m.limit = ?\nholds = lambda x: x < m.limit",
        "holds = ec.families.indexed(3, lambda index: index * ?, 'same name')",
        "holds = ec.families.listed([1, ?], 'same name')",
        "view = {1: ?}.values()\nholds = lambda x: x in view",
        "import z3\nbound = z3.RealVal(?)\nholds = lambda x: bound",
        "LIMIT = ?\nholds = lambda x: eval('x < LIMIT')",
        "LIMIT = ?\nholds = lambda x: x < globals()['LIMIT']",
        "class M(type):\n  limit = ?\nclass A(metaclass=M): pass\nholds = lambda x: x < A.limit",
        "big = 10**5000 + ?\nholds = lambda x: x < big",
    ],
)
def test_the_fingerprint_follows_code_and_captured_values(text):
    two, three = text.replace("?", "2"), text.replace("?", "3")
    assert digest(two) == digest("\n# moved down\n" + two) != digest(three)


def test_the_fingerprint_ignores_caches():
    pi, predictor = ec.Contour({0: 1}), ec.ConformalPredictor(lambda others, y: y, [0, 1])
    before = Fingerprint(pi, predictor).digest
    assert pi.levels
    assert predictor((0,))
    assert Fingerprint(pi, predictor).digest == before


@pytest.mark.parametrize("statement", ["import late.outer", "from late import outer", "from late.outer import limit"])
def test_the_fingerprint_follows_modules_imported_inside_the_claim(tmp_path, monkeypatch, statement):
    digests = []
    for run, limit in enumerate((1, 1, 2)):
        (package := tmp_path / str(run) / "late").mkdir(parents=True)
        (package / "__init__.py").touch()
        (package / "outer.py").write_text("def limit():\n  from .inner import LIMIT\n  return LIMIT")
        (package / "inner.py").write_text(f"LIMIT = {limit}")
        monkeypatch.syspath_prepend(package.parent)
        digests.append(digest(f"def holds(x):\n  {statement}"))
        for name in ("late", "late.outer", "late.inner"):
            del sys.modules[name]
    assert digests[0] == digests[1] != digests[2]
