"""Makes values of records. These tables are the list of allowed classes."""

from __future__ import annotations

import collections
import datetime
import decimal
import fractions
import pathlib
import re
import sys
import types
from collections.abc import Callable
from typing import Any

from . import tables
from .records import Record, Unconvertible, full_name, is_named, short_name

_BY_ARGUMENTS: dict[tuple[str, str], Callable[..., object]] = {
    **{("builtins", kind.__name__): kind for kind in (set, frozenset, complex, range, slice, bytearray)},
    **{("datetime", name): getattr(datetime, name) for name in ("date", "time", "datetime", "timedelta", "timezone")},
    **{("pathlib", name): pathlib.PurePosixPath for name in ("Path", "PosixPath", "PurePosixPath")},
    **{("pathlib", name): pathlib.PureWindowsPath for name in ("WindowsPath", "PureWindowsPath")},
    ("collections", "Counter"): collections.Counter,
    ("decimal", "Decimal"): decimal.Decimal,
    ("fractions", "Fraction"): fractions.Fraction,
}
_FILLED: dict[tuple[str, str], Callable[[], Any]] = {
    ("collections", "deque"): collections.deque,
    ("collections", "OrderedDict"): collections.OrderedDict,
    ("collections", "defaultdict"): collections.defaultdict,
}
_BASES: dict[tuple[str, str], type] = {("builtins", kind.__name__): kind for kind in (list, dict, tuple)}
# The fields of their objects are their own affair, and change between releases.
_LIBRARIES = sys.stdlib_module_names - {"builtins"} | {"dill", "matplotlib", "numpy", "pandas", "pybryt"}
_RANGE = re.compile(r"range\((-?\d+), (-?\d+)(?:, (-?\d+))?\)")


class Rebuilder:
    """Keeps what is shared shared, and cycles. `special` may take over a record by returning other than None."""

    def __init__(self, special: Callable[[Record], object] = lambda _: None) -> None:
        self._special = special
        self._built: dict[int, Any] = {}

    def __call__(self, thing: Any) -> Any:
        if id(thing) in self._built:
            return self._built[id(thing)]
        if isinstance(thing, list):
            return self._filled(thing, [], thing, [])
        if isinstance(thing, dict):
            return self._filled(thing, {}, [], list(thing.items()))
        if isinstance(thing, tuple | set | frozenset):
            return self._kept(thing, type(thing)(map(self, thing)))
        if isinstance(thing, Record):
            return self._kept(thing, self._of_record(thing))
        if is_named(thing):
            raise Unconvertible(f"the class or function {full_name(thing)} as a value")
        return thing

    def _kept(self, thing: object, value: Any) -> Any:
        self._built[id(thing)] = value
        return value

    def _filled(self, thing: object, container: Any, items: list[Any], entries: list[tuple[Any, Any]]) -> Any:
        self._kept(thing, container)
        for item in items:
            container.append(self(item))
        for key, value in entries:
            container[self(key)] = self(value)
        return container

    def _of_record(self, record: Record) -> object:
        name = short_name(record)
        if (special := self._special(record)) is not None:
            return special
        if name in _BY_ARGUMENTS:
            return _BY_ARGUMENTS[name](*map(self, record.arguments))
        if name in _FILLED:
            return self._filled(record, _FILLED[name](), record.items, record.entries)
        if name == ("dill", "_eval_repr") and (bounds := _RANGE.fullmatch(record.arguments[0])):
            return range(*map(int, filter(None, bounds.groups())))
        if name == ("types", "SimpleNamespace"):
            return self._with_fields(record, types.SimpleNamespace())
        if name == ("dill", "_create_array") or name[0] in ("numpy", "pandas"):
            return tables.rebuilt(record, self)
        if name[0] in _LIBRARIES or (name[0] == "builtins" and record.bases is None):
            what = "a function" if name[1] == "_create_function" else f"a value of class {full_name(type(record))}"
            raise Unconvertible(what)
        return self._instance(record)

    def _instance(self, record: Record) -> object:
        """Of the course's own class, of which only the name matters."""
        base = _container_base(type(record)) or (list if record.items else dict if record.entries else object)
        if base is tuple:
            return tuple(map(self, record.arguments))
        if record.arguments:
            raise Unconvertible(f"a value of class {full_name(type(record))}")
        instance = stand_in(type(record), base)()
        return self._with_fields(record, self._filled(record, instance, record.items, record.entries))

    def _with_fields(self, record: Record, instance: object) -> object:
        self._kept(record, instance)
        vars(instance).update({key: self(value) for key, value in record.fields.items()})
        return instance


def stand_in(kind: type[Record], base: type = object) -> type:
    module = "__main__" if kind.bases is not None else kind.module
    return type(short_name(kind)[1], (base,), {"__module__": module, "__hash__": object.__hash__})


def _container_base(kind: Any) -> type | None:
    inherited = (_container_base(base) for base in kind.bases or () if is_named(base))
    return _BASES.get(short_name(kind)) or next(filter(None, inherited), None)
