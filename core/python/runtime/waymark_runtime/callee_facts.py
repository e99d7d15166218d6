"""Tells the recorder what a callable is called, and what calling it may change."""

from __future__ import annotations

from .type_facts import bases, is_native, is_traced, library, namespace, package, simple_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Effect:
    """In the order of Effect in callee_catalog.h."""

    TRACED, NOTHING, ANYTHING, RESIZE, ARGUMENTS, RECEIVER = range(6)
    APPEND, APPEND_LEFT, INSERT, EXTEND, POP, POP_LEFT, ADD, DISCARD, POP_ITEM, SET_DEFAULT, SIFT, QUEUE = range(6, 18)

    def method(self) -> None:
        """Only here for its type."""


FunctionType: Any = type(Effect.method)
MethodType: Any = type(Effect().method)
_BUILTIN: type = type(len)
_DESCRIPTORS = (type(list.append), type(list.__setitem__), type(vars(dict)["fromkeys"]))
_SLOT_METHOD: type = type([0].__setitem__)
_SUSPENDS = 0x20 | 0x80 | 0x200  # The code flags of generators, coroutines and asynchronous generators.

_DICT_EDITS = {"setdefault": Effect.SET_DEFAULT, "pop": Effect.DISCARD, "popitem": Effect.POP_ITEM}
_EDITS = {
    "list": {"append": Effect.APPEND, "insert": Effect.INSERT, "extend": Effect.EXTEND, "pop": Effect.POP},
    "deque": {"append": Effect.APPEND, "appendleft": Effect.APPEND_LEFT, "pop": Effect.POP, "popleft": Effect.POP_LEFT},
    "set": {"add": Effect.ADD, "discard": Effect.DISCARD, "remove": Effect.DISCARD},
    "dict": _DICT_EDITS,
    "OrderedDict": {**_DICT_EDITS, "move_to_end": Effect.NOTHING},  # Snapshots list its keys as they were first added.
}
_QUEUE_METHODS = {
    **dict.fromkeys(("put", "put_nowait", "get", "get_nowait"), Effect.QUEUE),
    **dict.fromkeys(("qsize", "empty", "full"), Effect.NOTHING),
}
_CONTAINERS = frozenset({"list", "deque", "set", "dict", "defaultdict", "OrderedDict", "bytearray"})
_QUERIES = frozenset({
    "copy", "count", "index", "get", "keys", "values", "items", "fromkeys", "union", "intersection", "difference",
    "symmetric_difference", "issubset", "issuperset", "isdisjoint", "__contains__", "__len__", "decode",
})  # fmt: skip

# These change nothing that a snapshot holds, apart from the names below.
_HARMLESS_LIBRARIES = frozenset({
    "builtins", "bisect", "cmath", "copy", "datetime", "decimal", "enum", "fractions", "io", "itertools", "json",
    "math", "os", "pathlib", "pprint", "random", "re", "statistics", "string", "textwrap", "time", "typing",
    "unicodedata",
})  # fmt: skip
_SHALLOW_LIBRARIES = frozenset({"collections", "heapq", "numpy", "queue"})
_EXCEPTIONS = {
    **dict.fromkeys(("eval", "exec", "setattr", "delattr", "vars", "getattr", "__import__"), Effect.ANYTHING),
    **dict.fromkeys(("shuffle", "insort", "insort_left", "insort_right"), Effect.ARGUMENTS),
    **dict.fromkeys(("add", "sub", "mul", "lt", "gt", "eq", "reduce", "most_common"), Effect.ARGUMENTS),
}
_PUBLIC_MODULES = {"posixpath": "os.path", "genericpath": "os.path", "posix": "os"}


def _dotted(module: str, name: str) -> str:
    """As a program would spell it: a built-in or the student's own needs no module."""
    source = _PUBLIC_MODULES.get(module) or library(module).lstrip("_")
    inner = module.split(".")[1:2] if source == "numpy" else []
    if inner in (["linalg"], ["random"], ["fft"]):
        source = f"{source}.{inner[0]}"
    name = name.replace(".<locals>", "")
    return name if source in ("", "builtins") else f"{source}.{name}"


def _library_effect(module: str, name: str) -> int:
    source = (_PUBLIC_MODULES.get(module) or library(module)).lstrip("_").partition(".")[0]
    if source == "numpy" and name == "resize":
        return Effect.RESIZE
    if source == "heapq" and name in ("heappush", "heappop"):
        return Effect.SIFT
    if source in _SHALLOW_LIBRARIES:
        return Effect.ARGUMENTS
    if source in _HARMLESS_LIBRARIES:
        return _EXCEPTIONS.get(name, Effect.NOTHING)
    return _EXCEPTIONS.get(name, Effect.ANYTHING) if source in ("operator", "functools") else Effect.ANYTHING


def _module_of(callee: Any) -> str:
    module = getattr(callee, "__module__", None)
    return module if type(module) is str else ""


def _native_method(cls: type, name: str, is_bound: bool) -> tuple[str, int]:
    owner = next((base for base in bases(cls) if name in namespace(base)), cls)
    owner_name = simple_name(owner)
    module = _module_of(owner)
    if owner_name not in _CONTAINERS:
        changes_attributes = name in ("__setattr__", "__delattr__")
        effect = Effect.ARGUMENTS if changes_attributes else _library_effect(module, name)
    elif name in _QUERIES:
        effect = Effect.NOTHING
    else:
        is_plain = is_bound and not name.startswith("__")
        effect = _EDITS.get(owner_name, {}).get(name, Effect.RECEIVER) if is_plain else Effect.ARGUMENTS
    return _dotted(module, f"{owner_name}.{name}"), effect


def _is_shallow(receiver: type | None) -> bool:
    """Whether a method of `collections` or `queue` changes no more than its receiver and that one's fields."""
    return receiver is not None and all(simple_name(base) != "ChainMap" for base in bases(receiver))


def _function(function: Any, receiver: type | None = None) -> tuple[str, int]:
    code = function.__code__
    if is_traced(function):
        return _dotted("", code.co_qualname), Effect.NOTHING if code.co_flags & _SUSPENDS else Effect.TRACED
    module, name = _module_of(function), function.__qualname__
    if receiver is not None and package(receiver) == library(module):
        name = f"{simple_name(receiver)}.{function.__name__}"  # DataFrame.sum, though a base class defines it.
        if package(receiver) == "queue" and function.__name__ in _QUEUE_METHODS:
            return _dotted(module, name), _QUEUE_METHODS[function.__name__]
    if "." in name and library(module) in ("collections", "queue") and not _is_shallow(receiver):
        return _dotted(module, name), Effect.ANYTHING
    # What a decorator returns has the name of what it wraps, and any other's code.
    return _dotted(module, name), _library_effect(str(function.__globals__.get("__name__")), function.__name__)


def _class(cls: type) -> tuple[str, int]:
    """A new object is all that a constructor changes, unless a test or an unknown library wrote it."""
    constructors = [namespace(base).get("__init__") for base in bases(cls)]
    written: Any = next((one for one in constructors if one is not None), None)
    is_generated = type(written) is FunctionType and written.__code__.co_filename == "<string>"
    is_harmless = type(written) is not FunctionType or is_traced(written) or is_generated
    name = simple_name(cls)
    source = package(cls)
    return _dotted(source, name), Effect.NOTHING if is_harmless else _library_effect(source, name)


def classify(callee: Any) -> tuple[str, int, bool]:
    """Its dotted name, its Effect, and whether it may be kept alive to be recognised by."""
    kind = type(callee)
    if kind is FunctionType:
        return *_function(callee), callee.__closure__ is None or not is_traced(callee)
    if issubclass(kind, type):
        return *_class(callee), True
    if is_native(kind) and kind in _DESCRIPTORS:
        return *_native_method(callee.__objclass__, callee.__name__, is_bound=False), True
    if is_native(kind) and kind in (MethodType, _BUILTIN, _SLOT_METHOD):
        return _bound(callee)
    if package(kind) == "functools" and is_native(kind) and hasattr(callee, "__wrapped__"):
        name, effect, _ = classify(callee.__wrapped__)  # lru_cache
        return name, effect, True
    if package(kind) == "functools" and simple_name(kind) == "partial":
        name, effect, _ = classify(callee.func)
        return name, Effect.TRACED if effect == Effect.TRACED else Effect.ANYTHING, False
    if package(kind) == "numpy" and hasattr(callee, "__name__"):
        return _dotted(_module_of(callee) or "numpy", callee.__name__), Effect.ARGUMENTS, True
    if package(kind) == "unittest" and type(patched := getattr(callee, "__dict__", {}).get("_mock_name")) is str:
        return patched, Effect.ANYTHING, False  # What a test has put in the place of `input`, say.
    call = next((namespace(base)["__call__"] for base in bases(kind) if "__call__" in namespace(base)), None)
    if is_traced(call):
        return *_function(call), False
    return _dotted(package(kind), simple_name(kind)), Effect.ANYTHING, False


def _bound(method: Any) -> tuple[str, int, bool]:
    receiver = method.__self__
    cls = receiver if issubclass(type(receiver), type) else type(receiver)
    kind: Any = type(method)
    if kind is MethodType:
        function = method.__func__
        return *(_function(function, cls) if type(function) is FunctionType else classify(function)[:2]), False
    if receiver is None or simple_name(cls) == "module":
        module = _module_of(method) or getattr(receiver, "__name__", "builtins")
        return _dotted(module, method.__name__), _library_effect(module, method.__name__), True
    if kind is _SLOT_METHOD:
        cls = method.__objclass__  # Past the override that called it through super().
    return *_native_method(cls, method.__name__, is_bound=True), False
