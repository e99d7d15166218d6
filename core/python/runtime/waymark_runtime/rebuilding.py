"""Makes Python objects of stored values again, for an instructor's code. pybryt._native walks the value."""

from __future__ import annotations

import collections
import datetime
import enum
import functools
import importlib
import types
from collections.abc import Callable
from typing import Any

_NUMPY_SCALARS = ("bool_", "int8", "int16", "int32", "int64", "uint", "float16", "float32", "float64", "complex64")
_DICTS: dict[str, Callable[[], Any]] = {
    "Counter": collections.Counter,
    "OrderedDict": collections.OrderedDict,
    "defaultdict": collections.defaultdict,
}
_module = importlib.import_module


@functools.cache
def _class(name: str) -> type:
    def has_same_fields(self: object, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def fields_text(self: object) -> str:
        return f"{name}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    members = {"__eq__": has_same_fields, "__hash__": lambda _: hash(name), "__repr__": fields_text}
    return type(name, (), {"__module__": "__main__", **members})  # Objects of this package would be opaque.


def rebuilt_class(name: str, members: dict[str, object] | None = None) -> type:
    """The class of all rebuilt objects of that name, which an instructor's code may give methods."""
    for key, member in (members or {}).items():
        setattr(_class(name), key, member)
    return _class(name)


def stand_in(name: str, fields: dict[str, object]) -> object:
    made: object = object.__new__(_class(name))
    vars(made).update(fields)
    return made


def number(type_name: str, value: Any) -> Any:
    """Of a type other than bool, int, float and complex."""
    if type_name in ("Decimal", "Fraction"):
        return _module("decimal").Decimal(value) if type_name == "Decimal" else _module("fractions").Fraction(value)
    return getattr(_module("numpy"), type_name)(value) if type_name.startswith(_NUMPY_SCALARS) else value


def ratio(type_name: str, terms: list[int]) -> object:
    return number(type_name, terms[0]) / terms[1] if type_name == "Decimal" else _module("fractions").Fraction(*terms)


def big_integer(type_name: str, digits: bytes) -> object:
    return number(type_name, int(digits, 16))


def text(_type_name: str, data: bytes) -> str:
    return data.decode(errors="surrogatepass")


def data(type_name: str, content: bytes) -> object:
    return bytearray(content) if type_name == "bytearray" else content


def path(_type_name: str, name: bytes) -> object:
    return _module("pathlib").Path(name.decode())


def temporal(type_name: str, spelling: bytes) -> object:
    iso = spelling.decode()
    if iso == "NaT":
        return _module("pandas").NaT
    if "PT" in iso:
        span = datetime.timedelta(seconds=float(iso.replace("PT", "").removesuffix("S")))
        return _module("pandas").Timedelta(span) if type_name == "Timedelta" else span
    if type_name == "Timestamp":
        return _module("pandas").Timestamp(iso)
    kind = datetime.datetime if "T" in iso else datetime.time if ":" in iso else datetime.date
    return kind.fromisoformat(iso)


@functools.cache
def enum_member(_type_name: str, spelling: bytes) -> object:
    """Its name is known, and not its value."""
    if spelling == b"pandas.NA":
        return _module("pandas").NA
    owner, _, name = spelling.decode().partition(".")
    make: Any = enum.Enum
    return make(owner, {name: name}, module="__main__")[name]


def cells(dtype: str, content: bytes) -> object:
    return _module("numpy").frombuffer(content, dtype).copy()


def opaque(type_name: str, _nothing: None) -> object:
    return types.new_class(type_name, (types.ModuleType,))(type_name)  # Its base keeps it opaque.


def array(_type_name: str, parts: list[Any]) -> object:
    numpy = _module("numpy")
    shape, content = parts
    if isinstance(content, list) and len({type(cell) for cell in content}) + any(map(_is_container, content)) > 1:
        content = numpy.fromiter(content, object, len(content))
    return numpy.asarray(content).reshape(shape)


def _is_container(value: object) -> bool:
    return isinstance(value, list | tuple | dict | set) or hasattr(value, "__array_priority__")


def series(_type_name: str, parts: list[Any]) -> object:
    return _module("pandas").Series(parts[1], index=parts[0])


def frame(_type_name: str, parts: list[Any]) -> object:
    made = _module("pandas").DataFrame(dict(enumerate(parts[2])), index=parts[0])
    made.columns = parts[1]
    return made


def shell(kind: str, type_name: str) -> Any:
    """An empty container to fill, which its own parts can then refer to. None for one that cannot change."""
    if kind == "object":
        return stand_in(type_name, {})
    if kind == "dict":
        return _DICTS.get(type_name, dict)()
    if kind == "set":
        return None if type_name == "frozenset" else set()
    return None if type_name == "tuple" else collections.deque() if type_name == "deque" else []


def filled(kind: str, container: Any, items: list[Any]) -> object:
    if container is None:
        return frozenset(items) if kind == "set" else tuple(items)
    if kind == "sequence":
        container.extend(items)
    elif kind == "set":
        container.update(map(_hashable, items))
    else:
        dict.update(vars(container), items) if kind == "object" else _store(container, items)
    return container


def _store(container: dict[object, object], items: list[tuple[object, object]]) -> None:
    for key, value in items:
        container[_hashable(key)] = value


def _hashable(key: object) -> object:
    """A named tuple is stored as a sequence of its own type, which comes back as a list."""
    return tuple(key) if type(key) is list else key
