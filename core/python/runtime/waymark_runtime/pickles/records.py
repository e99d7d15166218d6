"""A pickle as plain data and records."""

from __future__ import annotations

import io
import pickle
from typing import Any, ClassVar


class Unconvertible(Exception):
    """Says what it is that has no counterpart, as in `a value of class numpy.random.RandomState`."""


class Record:
    """Each class, function or module that the pickle names is a subclass, and what it would make an instance."""

    module: ClassVar[str] = ""
    name: ClassVar[str] = ""
    # Of a class that is stored whole, and not by its name.
    bases: ClassVar[tuple[object, ...] | None] = None
    members: ClassVar[dict[str, Any]] = {}

    arguments: tuple[Any, ...]
    state: Any
    items: list[Any]
    entries: list[tuple[Any, Any]]

    def __new__(cls, *arguments: Any, **_: Any) -> Any:
        if (known := _resolved(cls, arguments)) is not NotImplemented:
            return known
        record = object.__new__(cls)
        record.arguments, record.state, record.items, record.entries = arguments, None, [], []
        return record

    def __init__(self, *_: Any, **__: Any) -> None:
        """`__new__` has taken the arguments, since a pickle may call that alone."""

    def __call__(self, *arguments: Any) -> Any:
        """It stands for a callable that was made, such as a partial function."""
        return type(self)(*arguments)

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        self.entries.append((key, value))

    def append(self, item: Any) -> None:
        self.items.append(item)

    @property
    def fields(self) -> dict[str, Any]:
        """Its `__dict__` and its slots."""
        parts = self.state if isinstance(self.state, tuple) and len(self.state) == 2 else (self.state,)
        if not all(part is None or isinstance(part, dict) for part in parts):
            raise Unconvertible(f"a value of class {full_name(type(self))}")
        return {key: value for part in parts for key, value in (part or {}).items()}


def named(module: str, name: str = "", **details: Any) -> type[Record]:
    module = {"__builtin__": "builtins", "copy_reg": "copyreg", "_operator": "operator"}.get(module, module)
    return type("Record", (Record,), {"module": str(module), "name": str(name), **details})


def is_named(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, Record)


def full_name(kind: type[Record]) -> str:
    return ".".join(filter(None, (kind.module, kind.name)))


def short_name(thing: Any) -> tuple[str, str]:
    """The package and the last name of a record or a class. The modules between them vary from release to release."""
    if not isinstance(thing, Record) and not is_named(thing):
        return "", type(thing).__name__
    return thing.module.partition(".")[0], thing.name.rpartition(".")[2]


def _resolved(callee: type[Record], arguments: tuple[Any, ...]) -> Any:
    """The helpers by which a pickle names further things, or finishes a record."""
    match short_name(callee), arguments:
        case ("dill", "_load_type"), [str(name)]:
            return named(
                "builtins", {"SliceType": "slice", "RangeType": "range", "XRangeType": "range"}.get(name, name)
            )
        case ("dill", "_import_module"), [str(name), *_]:
            return named(name)
        case ("dill", "_get_attr") | ("builtins", "getattr"), [owner, str(name), *_]:
            return (
                named(full_name(owner), name)
                if is_named(owner)
                else named("builtins", f"{short_name(owner)[1]}.{name}")
            )
        case ("dill", "_create_type"), [_, str(name), tuple(bases), dict(members)]:
            return named(str(members.get("__module__", "")), name, bases=bases, members=members)
        case ("dill", "_create_namedtuple"), [str(name), _, str(module), *_]:
            return named(module, name, bases=(named("builtins", "tuple"),))
        case ("copyreg", "_reconstructor"), [kind, base, state] if is_named(kind):
            return kind() if short_name(base) == ("builtins", "object") else kind(state)
        case ("builtins", "setattr") | ("dill", "_setattr"), [Record() as cell, "cell_contents", value]:
            cell.arguments = (value,)
            return None
    return NotImplemented


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[Record]:
        return named(module, name)


def read_records(data: bytes) -> Any:
    return _Reader(io.BytesIO(data)).load()
