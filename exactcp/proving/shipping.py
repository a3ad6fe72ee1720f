"""Sending a search to workers, so that it means there what it means here."""

import io
import pickle
from contextvars import Context
from functools import lru_cache
from importlib import import_module
from typing import Any

import cloudpickle

from exactcp.core.errors import InputError
from exactcp.core.text import quoted
from exactcp.proving.conjecture import Conjecture, raised
from exactcp.proving.families.base import Family
from exactcp.proving.fingerprint import CACHED, Fingerprint, Name, importable, own_source
from exactcp.proving.slices import Report, scan


class Shipment:
    """A family and a conjecture, packed for workers. Whatever travels by name has a digest, which they check."""

    def __init__(self, family: Family, conjecture: Conjecture) -> None:
        self._family, self._conjecture, self._whole = family, conjecture, b""
        imported = Fingerprint(family, conjecture.holds, conjecture.given).imported
        by_value = tuple(f"{module}." for module in cloudpickle.list_registry_pickle_by_value())
        names = tuple(sorted(name for name in imported if not f"{name[0]}.".startswith(by_value)))
        self.manifest = own_source(), names, _digests(names)

    def packed(self, start: int, stop: int) -> bytes:
        """What a slice needs. It is one pickle, so that an object in both the family and the claim stays one object."""
        part = self._family.part(start, stop)
        if part is not self._family:
            return _pack((part, self._conjecture))
        self._whole = self._whole or _pack((part, self._conjecture))
        return self._whole


def scan_shipped(manifest: tuple[Any, ...], packed: bytes, start: int, stop: int, seconds: float) -> Report:
    """`scan`, as a worker's task. It has a context of its own, since a forked worker inherits the search settings."""
    _require_the_same(*manifest)
    family, conjecture = _unpack(packed)
    return Context().run(scan, family, conjecture, start, stop, seconds)._replace(finding=None)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle would send every `functools.cache` by name, though that of a notebook or a script has none."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CACHED) and not importable(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _pack(value: object) -> bytes:
    file = io.BytesIO()
    try:
        _Pickler(file).dump(value)
    except Exception as error:
        problem = raised("sending the search to the workers", error)
        raise InputError(f"{problem}; create that object inside the claim, or search without an executor") from error
    return file.getvalue()


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> tuple[Family, Conjecture]:
    return pickle.loads(packed)  # type: ignore[no-any-return]


@lru_cache(maxsize=1)
def _require_the_same(source: str, names: tuple[Name, ...], digests: tuple[str, ...]) -> None:
    if source != own_source():
        raise InputError("a worker has another version of exactcp; install the same one and restart the workers")
    for name, ours, theirs in zip(names, _digests(names), digests, strict=True):
        if ours != theirs:
            raise InputError(
                f"a worker's {quoted('.'.join(name))}, or a value that it uses, differs from the one here; restart the "
                "workers, and change no value of that module once it is imported (functools.cache is safe)"
            )


def _digests(names: tuple[Name, ...]) -> tuple[str, ...]:
    # All the imports come first, since that of a submodule changes its package.
    modules = {module: import_module(module) for module, _ in names}
    fingerprint = Fingerprint()
    return tuple(fingerprint.of(vars(modules[module]).get(name)) for module, name in names)
