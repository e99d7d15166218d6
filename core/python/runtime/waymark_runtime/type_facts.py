"""Tells the native snapshotter how to read the instances of a class, without running any of the class's own code."""

from __future__ import annotations

import os
import sys

from . import readers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# In the order of Layout in type_catalog.h.
LAYOUTS = (
    *("none", "bool", "int", "float", "single", "str", "bytes", "range", "number", "single complex", "temporal"),
    *("enum member", "path", "cells", "opaque", "tuple", "list", "deque", "set", "dict", "object", "bytearray"),
    *("array", "series", "frame"),
)

# By the package and name of a class or any of its bases, so that no library has to be imported to be recognised.
_KNOWN: dict[tuple[str, str], tuple[str, object]] = {
    ("builtins", "NoneType"): ("none", None),
    ("builtins", "bool"): ("bool", None),
    ("builtins", "int"): ("int", None),
    ("builtins", "float"): ("float", None),
    ("builtins", "complex"): ("number", complex.__pos__),
    ("builtins", "str"): ("str", None),
    ("builtins", "bytes"): ("bytes", None),
    ("builtins", "bytearray"): ("bytearray", None),
    ("builtins", "range"): ("range", None),
    ("builtins", "tuple"): ("tuple", None),
    ("builtins", "list"): ("list", None),
    ("builtins", "set"): ("set", set),
    ("builtins", "frozenset"): ("set", frozenset),
    ("builtins", "dict"): ("dict", None),
    ("collections", "deque"): ("deque", None),
    ("types", "SimpleNamespace"): ("object", None),
    ("enum", "Enum"): ("enum member", readers.enum_member),
    ("decimal", "Decimal"): ("number", readers.decimal_number),
    ("fractions", "Fraction"): ("number", readers.fraction),
    ("datetime", "datetime"): ("temporal", readers.moment),
    ("datetime", "date"): ("temporal", readers.day),
    ("datetime", "time"): ("temporal", readers.time_of_day),
    ("datetime", "timedelta"): ("temporal", readers.duration),
    ("pathlib", "PurePath"): ("path", readers.path),
    ("numpy", "bool"): ("bool", None),
    ("numpy", "bool_"): ("bool", None),
    ("numpy", "datetime64"): ("temporal", readers.numpy_time),
    ("numpy", "timedelta64"): ("temporal", readers.numpy_time),
    ("numpy", "integer"): ("int", None),
    ("numpy", "float16"): ("single", None),
    ("numpy", "float32"): ("single", None),
    ("numpy", "floating"): ("float", None),
    ("numpy", "complex64"): ("single complex", complex),
    ("numpy", "complexfloating"): ("number", complex),
    ("numpy", "ndarray"): ("array", readers.array_parts),
    ("pandas", "NAType"): ("enum member", lambda _: "pandas.NA"),
    ("pandas", "NaTType"): ("temporal", lambda _: "NaT"),
    ("pandas", "Period"): ("enum member", readers.label),
    ("pandas", "Interval"): ("enum member", readers.label),
    ("pandas", "Index"): ("array", readers.index_parts),
    ("pandas", "Series"): ("series", readers.series_parts),
    ("pandas", "DataFrame"): ("frame", readers.frame_parts),
    ("waymark_runtime", "Cells"): ("cells", None),
}

# Their objects are machinery, not results: large, tangled, and changing all the time.
_MACHINERY = frozenset({
    "_pytest", "argparse", "asyncio", "concurrent", "contextlib", "csv", "importlib", "logging", "matplotlib",
    "multiprocessing", "numpy", "pandas", "pybryt", "random", "subprocess", "tempfile", "threading", "typing",
    "unittest", "waymark_runtime", "weakref", "_weakrefset",
})  # fmt: skip

# Opaque, and nothing happens when one dies.
_INERT = frozenset({"function", "builtin_function_or_method", "type", "module", "ellipsis", "object", "slice", "ufunc"})

_PLAIN_CONTAINERS = frozenset({"list", "dict", "set", "deque", "defaultdict", "OrderedDict", "Counter", "ndarray"})
_HOOKS = ("__setattr__", "__delattr__", "__setitem__", "__delitem__", "__iadd__", "__isub__", "__imul__", "__ior__")
_IMMUTABLE_TYPE = 1 << 8
_HEAP_TYPE = 1 << 9
_NAME_BYTES = 256  # Node::maxBytes
_MEMBER_DESCRIPTOR = type(vars(type)["__basicsize__"])

traced_files: set[str] = set()
"""The `co_filename` of each student's file."""


def _own(cls: type, attribute: str) -> object:
    """Past any metaclass, which may be the student's."""
    return vars(type)[attribute].__get__(cls)


def bases(cls: type) -> tuple[type, ...]:
    return _own(cls, "__mro__")  # type: ignore[return-value]


def namespace(cls: type) -> Mapping[str, object]:
    return _own(cls, "__dict__")  # type: ignore[return-value]


def simple_name(cls: type) -> str:
    return str(_own(cls, "__name__"))


def package(cls: type) -> str:
    """The top-level library that defines a class, or "" for a class of the student's or of a test's."""
    try:
        module = _own(cls, "__module__")
    except AttributeError:
        return ""
    return library(module if type(module) is str else "")


def library(module: str) -> str:
    """The top-level package of a module, unless it is a student's file that only has a library's name."""
    top = module.partition(".")[0]
    loaded = sys.modules.get(top)
    file = vars(loaded).get("__file__") if type(loaded) is type(sys) else None
    is_own = type(file) is str and any(file == path or file.endswith(os.sep + path) for path in traced_files)
    return "" if top == "__main__" or (is_own and not str(file).startswith((sys.prefix, sys.base_prefix))) else top


def is_native(cls: type) -> bool:
    flags: int = _own(cls, "__flags__")  # type: ignore[assignment]
    return not flags & _HEAP_TYPE or bool(flags & _IMMUTABLE_TYPE)


def is_traced(function: object) -> bool:
    return type(function) is type(is_traced) and function.__code__.co_filename in traced_files


def _layout(cls: type) -> tuple[str, object]:
    ancestry = [(package(base), simple_name(base)) for base in bases(cls)]
    for key in [("enum", "Enum"), *ancestry]:  # An IntEnum lists int first.
        if key in _KNOWN and key in ancestry:
            layout, reader = _KNOWN[key]
            return layout, bases(cls)[ancestry.index(key)] if layout == "deque" else reader
    is_plain = not any(map(is_native, bases(cls)[:-1])) and cls is not object
    is_machinery = any(source in _MACHINERY and name not in ("Generic", "Protocol") for source, name in ancestry)
    return "object" if is_plain and not is_machinery else "opaque", None


def _has_foreign_hooks(cls: type) -> bool:
    for base in bases(cls):
        if package(base) in ("builtins", "types") or (simple_name(base) in _PLAIN_CONTAINERS and package(base)):
            continue
        for name, member in namespace(base).items():
            hook = member.fset if type(member) is property else member if name in _HOOKS else None
            if hook is not None and not is_traced(hook):
                return True
    return False


def _lineage(cls: type) -> str:
    """A line for its own name and, as far as they fit, for those of its bases. `object` goes without saying."""
    names = [simple_name(base) for base in bases(cls)[:-1] or [cls]]
    while len(names) > 1 and len("\n".join(names).encode(errors="replace")) > _NAME_BYTES:
        del names[len(names) // 2]  # The nearest bases and the built-in one matter most.
    return "\n".join(names)


def classify(cls: type) -> tuple[int, str, bool, bool, bool, bool, object, dict[str, object]]:
    """The fields of TypeFacts in type_catalog.h. The reader of an object says whether it has a `__dict__`."""
    name = simple_name(cls)
    layout, reader = _layout(cls)
    spaces = [namespace(base) for base in bases(cls)]
    has_dict = _own(cls, "__dictoffset__") != 0
    slots: dict[str, object] = {}
    if layout == "object":
        reader = has_dict
        members = (item for space in reversed(spaces) if "__slots__" in space for item in space.items())
        slots = {key: member for key, member in members if type(member) is _MEMBER_DESCRIPTOR}
    is_inert = issubclass(cls, type) or (name in _INERT and is_native(cls))
    is_finalised = not is_inert if layout == "opaque" else any("__del__" in space for space in spaces)
    stores_plainly = name in _PLAIN_CONTAINERS and package(cls) in ("builtins", "collections", "numpy")
    has_hooks = not is_inert and (layout == "opaque" or _has_foreign_hooks(cls))
    grows = layout == "dict" and any(simple_name(base) == "defaultdict" for base in bases(cls))
    return LAYOUTS.index(layout), _lineage(cls), is_finalised, has_hooks, stores_plainly, grows, reader, slots
