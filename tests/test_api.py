"""docs/api.md lists the public names with their signatures, and importing them stays light."""

import inspect
import re
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import exactcp as ec

ROOT = Path(__file__).parent.parent
NAMESPACES = ("scores", "families", "symbolic", "strategies", "plot")
LISTED = re.findall(r"^\| `([\w.]+)(.*?)` \| \S", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)


def public_names():
    ours = {name: value for name, value in vars(ec).items() if not name.startswith("_") and not inspect.ismodule(value)}
    names = [name for name, value in ours.items() if value.__module__.startswith("exactcp.")]
    return names + [f"{space}.{name}" for space in NAMESPACES for name in getattr(ec, space).__all__]


def heading(name):
    """The name with its signature, without annotations."""
    signature = inspect.signature(attrgetter(name)(ec))
    parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    return name + str(inspect.Signature(parameters)).replace("'", '"')


def test_the_page_lists_each_public_name_once():
    assert sorted(name for name, _ in LISTED) == sorted(public_names())


def test_the_signatures_on_the_page_are_those_of_the_code():
    # Only a class may be listed without its arguments.
    signed = [(name, rest) for name, rest in LISTED if rest or not inspect.isclass(attrgetter(name)(ec))]
    assert [name + rest for name, rest in signed] == [heading(name) for name, _ in signed]


def test_importing_loads_only_numpy_and_the_standard_library():
    script = "import sys, numpy; before = set(sys.modules); import exactcp; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    packages = {module.partition(".")[0] for module in loaded.split()}
    assert packages - sys.stdlib_module_names - {"numpy"} == {"exactcp"}
