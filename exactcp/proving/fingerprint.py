"""Digests of what a user's functions compute: their code, and every value and function that the code can reach.

A pickle will not do. It names an importable function without its code, and it changes with line numbers, with the order
of sets and with caches. Installed libraries count by name and version, and exactcp by its source.
"""

import dis
import hashlib
import re
import sys
import sysconfig
from collections.abc import Iterator, MappingView
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, TypeAlias

from exactcp.conformal.predictors import ConformalPredictor
from exactcp.core.errors import InputError
from exactcp.core.model import Model

Name: TypeAlias = tuple[str, str]
"""A module, and a name in it."""
CACHED: Any = type(cache(len))
"""The type of a function under `functools.cache`."""

_PACKAGE = Path(__file__).parent.parent
_PLAIN = (type(None), bool, int, float, complex, str, bytes, Fraction)
_BOOKKEEPING = frozenset(
    "__builtins__ __cached__ __dict__ __doc__ __file__ __firstlineno__ __loader__ __module__ __path__ "  # noqa: SIM905
    "__slotnames__ __spec__ __warningregistry__ __weakref__ _abc_impl".split()
)


class Fingerprint:
    """The `digest` of some values. `imported` holds the names that they use from the user's importable modules."""

    def __init__(self, *values: object) -> None:
        self.imported: set[Name] = set()
        self._known: dict[int, tuple[object, str]] = {}
        self.digest = self.of((own_source(), sys.version_info[:2], values))

    def of(self, value: object) -> str:
        """The digest of one more value. Where values form a cycle, it depends on those that came before."""
        try:
            return self._of(value)
        except RecursionError:
            raise InputError("the claim uses a value that is nested too deeply to identify; flatten it") from None

    def _of(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return _plain(value)
        if id(value) not in self._known:
            # The entry keeps the value alive, so its id is not used again. A cycle meets the provisional text.
            self._known[id(value)] = value, f"cycle through {getattr(value, '__qualname__', type(value).__name__)}"
            parts = [self._of(part) for part in self._parts(value)]
            if isinstance(value, set | frozenset):
                parts.sort()
            self._known[id(value)] = value, _hashed(repr((type(value).__name__, parts)).encode())
        return self._known[id(value)][1]

    def _parts(self, value: Any) -> Any:
        if type(value) in (tuple, list, set, frozenset):
            return value
        if isinstance(value, set | frozenset):
            return type(value), getattr(value, "__dict__", None), *value
        if type(value) in (dict, MappingProxyType):
            return value.items()
        if isinstance(value, MappingView):
            return value
        if isinstance(value, CodeType):
            shape = value.co_argcount, value.co_kwonlyargcount, value.co_varnames, value.co_freevars
            return value.co_code, value.co_consts, value.co_names, value.co_exceptiontable, shape
        if isinstance(value, FunctionType):
            return self._function_parts(value)
        if isinstance(value, ModuleType):
            return _release(value.__name__) if _is_library(value) else self._module_parts(value)
        if isinstance(value, type):
            return self._class_parts(value)
        if isinstance(value, CACHED):
            self._note(value)
            return (value.__wrapped__,)
        return _object_parts(value)

    def _class_parts(self, kind: type) -> tuple[object, ...]:
        module = sys.modules.get(kind.__module__)
        # A class made by `type` or `make_dataclass` can name a library as its module, and still be the user's.
        if (
            module
            and _is_library(module)
            and (kind.__module__ not in ("types", "abc") or hasattr(module, kind.__name__))
        ):
            return _release(kind.__module__), kind.__qualname__
        self._note(kind)
        return type(kind), kind.__bases__, sorted(item for item in vars(kind).items() if item[0] not in _BOOKKEEPING)

    def _function_parts(self, function: FunctionType) -> Iterator[object]:
        module = sys.modules.get(function.__globals__.get("__name__", ""))
        library = module is not None and _is_library(module)
        if library and getattr(module, function.__qualname__, None) is function:
            yield _release(function.__module__), function.__qualname__
            return
        yield function.__code__, function.__defaults__, function.__kwdefaults__, vars(function)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # a variable that is not set yet
                yield cell.cell_contents
        self._note(function)  # a library's decorator may have made it
        if not library:
            steps = list(_instructions(function.__code__))
            used = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
            if used & {"eval", "exec", "globals"}:  # which can reach any name
                used = function.__globals__.keys() - _BOOKKEEPING
            yield [(name, function.__globals__[name]) for name in sorted(used) if name in function.__globals__]
            yield list(_late_imports(steps, function.__globals__))

    def _module_parts(self, module: ModuleType) -> list[tuple[str, object]]:
        names = sorted(vars(module).keys() - _BOOKKEEPING)
        if _loaded(module.__name__) is module:
            self.imported.update((module.__name__, name) for name in names)
        return [(name, vars(module)[name]) for name in names]

    def _note(self, definition: Any) -> None:
        if importable(definition) and not _is_library(sys.modules[definition.__module__]):
            self.imported.add((definition.__module__, definition.__qualname__.partition(".")[0]))


def importable(definition: Any) -> bool:
    """Whether another process can find a function or a class by its name."""
    found = _loaded(definition.__module__)
    for name in getattr(definition, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is definition


@cache
def own_source() -> str:
    """A digest of the layers of exactcp that compute."""
    layers = ("core", "polyhedra", "capacities", "credal", "conformal", "proving")
    paths = [path for layer in layers for path in sorted((_PACKAGE / layer).rglob("*.py"), key=Path.as_posix)]
    return _hashed("".join(path.read_text("utf-8") for path in paths).encode())


def _object_parts(value: Any) -> tuple[object, ...]:
    # The other attributes of these two are caches, which fill as they are used.
    if isinstance(value, Model):
        return type(value), value.labels, value.record(), vars(value).get("tallies")
    if type(value) is ConformalPredictor:
        return value.score, value.labels, value.taxonomy
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, cached_property):
        return (value.func,)
    if isinstance(value, staticmethod | classmethod):
        return (value.__wrapped__,)
    try:
        recipe = value.__reduce_ex__(4)
    except Exception:  # a lock, a solver's object or the like, whose state shows only in its text
        return type(value), re.sub(r" at 0x\w+", "", repr(value))
    if isinstance(recipe, str):
        return type(value), getattr(value, "__module__", None), recipe
    return *recipe[:3], *(list(items or ()) for items in recipe[3:5])


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _late_imports(steps: list[dis.Instruction], names: dict[str, Any]) -> Iterator[ModuleType]:
    """The user's modules that a function imports in its body. They are imported now, as they will be when it runs."""
    steps = [step for step in steps if step.opname != "EXTENDED_ARG"]
    for level, wanted, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            with suppress(Exception):  # the function raises it again, if it ever gets that far
                name = resolve_name("." * level.argval + step.argval, names.get("__package__"))
                spec = find_spec(name.partition(".")[0])
                if spec and not (spec.has_location and _is_installed(spec.origin)):
                    yield __import__(name, fromlist=wanted.argval or ())


def _loaded(module: str) -> ModuleType | None:
    """A module that is loaded, unless it is the main script or notebook, which no other process can import."""
    return None if module == "__main__" else sys.modules.get(module)


def _is_library(module: ModuleType) -> bool:
    if module.__name__ == "__main__":
        return False
    if file := getattr(module, "__file__", None):
        return _is_installed(file)
    return module.__name__.partition(".")[0] in sys.stdlib_module_names


@cache
def _is_installed(file: str) -> bool:
    path = Path(file)
    ours_or_standard = path.is_relative_to(_PACKAGE) or path.is_relative_to(sysconfig.get_path("stdlib"))
    return ours_or_standard or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def _release(module: str) -> tuple[str, str]:
    return module, str(getattr(sys.modules.get(module.partition(".")[0]), "__version__", ""))


def _plain(value: Any) -> str:
    if type(value) in (int, Fraction):
        return f"{type(value).__name__} {value.numerator:x}/{value.denominator:x}"
    return _hashed(value) if type(value) is bytes else ascii(value)


def _hashed(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
