"""Makes functions of records, to be saved in a reference. None is called here."""

from __future__ import annotations

import ast
import contextlib
import dis
import functools
import importlib
import opcode
import sys
from collections.abc import Callable
from types import CellType, CodeType, FunctionType
from typing import Any

from pybryt._code import CodeWriter
from pybryt._saved_code import SavedCode

from .bytecode import Code, NoExpression, code_of, expression_of, identifier
from .records import Record, Unconvertible, is_named, short_name

Rebuild = Callable[[Any], Any]

# The libraries that a function may use, and the names that they go by where a pickle does not say.
_MODULES = frozenset({"cmath", "math", "numpy", "operator", "pandas"})
_CUSTOMARY = {"np": "numpy", "pd": "pandas"} | {name: name for name in _MODULES}
_BUILTINS = frozenset({
    "abs", "all", "any", "bool", "complex", "dict", "divmod", "enumerate", "filter", "float", "frozenset", "hasattr",
    "int", "isinstance", "len", "list", "map", "max", "min", "pow", "range", "repr", "reversed", "round", "set",
    "sorted", "str", "sum", "tuple", "type", "zip", "AttributeError", "Exception", "TypeError", "ValueError",
})  # fmt: skip
_FUNCTION = ("dill", "_create_function")


def callable_of(function: Any, rebuild: Rebuild) -> Any:
    """A pickle has no source. That of one expression is read back; other bytecode needs the Python that made it."""
    if is_named(function):
        return _from_library(function.module, function.name)
    if short_name(function)[1] == "_ufunc_reconstruct":
        return _from_library("numpy", function.arguments[1])
    if short_name(function) != _FUNCTION:
        raise Unconvertible(f"a function made by {'.'.join(short_name(function))}")

    stored, namespace, name, defaults, *_ = function.arguments
    code = code_of(stored.arguments)
    known = (namespace if isinstance(namespace, dict) else {}) | _closure(function, code)

    def outside(key: str) -> Any:
        if key in known:
            is_code = is_named(known[key]) or short_name(known[key]) == _FUNCTION
            return callable_of(known[key], rebuild) if is_code else rebuild(known[key])
        if key not in _CUSTOMARY and key not in _BUILTINS:
            raise Unconvertible(f"the function {name} uses {key}, which is not in the pickle")
        return _from_library(_CUSTOMARY[key], "") if key in _CUSTOMARY else _from_library("builtins", key)

    with contextlib.suppress(NoExpression):
        writer = CodeWriter(code.parameters)
        body = expression_of(
            code, lambda key: writer.expression(outside(key)), lambda one: writer.expression(_constant(one, rebuild))
        )
        given = [f"={writer.expression(rebuild(one))}" for one in defaults or ()]
        texts = [""] * (len(code.parameters) - len(given)) + given
        parameters = ", ".join(identifier(key) + text for key, text in zip(code.parameters, texts, strict=True))
        return SavedCode(writer.ending_in(ast.unparse(ast.parse(f"lambda {parameters}: {body}"))))

    native = _native_code(code, rebuild)
    if native is None:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise Unconvertible(
            f"the function {name} is more than one expression, and is not compiled for Python {version}"
        )
    cells = tuple(CellType(outside(key)) for key in code.free)
    return FunctionType(native, {key: outside(key) for key in _globals_read(native)}, name, rebuild(defaults), cells)


def operation_of(transform: Any) -> tuple[str, list[Any]] | None:
    """If an operator on an initial condition made the transform: the operator's method, and its operands."""
    if is_named(transform) and short_name(transform)[0] == "operator":
        return f"__{identifier(transform.name)}__", []
    if short_name(transform) != _FUNCTION or short_name(transform.arguments[1])[0] != "pybryt":
        return None
    code = code_of(transform.arguments[0].arguments)
    closure = _closure(transform, code)
    if "modulo" in closure:
        return "__pow__", [closure["other"], closure["modulo"]]
    is_reflected = expression_of(code, str, repr).startswith("op(other")
    return f"__{'r' * is_reflected}{identifier(closure['op'].name.rstrip('_'))}__", [closure["other"]]


def _closure(function: Record, code: Code) -> dict[str, Any]:
    return {key: cell.arguments[0] for key, cell in zip(code.free, function.arguments[4] or (), strict=True)}


def _from_library(module: str, name: str) -> Any:
    package, *inner = module.split(".")
    if package not in _MODULES and not (package == "builtins" and name.partition(".")[0] in _BUILTINS):
        raise Unconvertible(
            f"it uses {'.'.join(filter(None, (module, name)))}, which is not among the allowed libraries"
        )
    try:
        library = importlib.import_module(package)
    except ImportError:
        raise Unconvertible(f"it needs {package}, so choose a Python that has that") from None
    path = [*{"linalg", "testing"}.intersection(inner[:1]), *filter(None, name.split("."))]
    return functools.reduce(getattr, map(identifier, path), library)


def _constant(constant: Any, rebuild: Rebuild) -> Any:
    if short_name(constant)[1] == "_create_code":
        raise NoExpression
    return rebuild(constant)


def _native_code(code: Code, rebuild: Rebuild) -> CodeType | None:
    """A pickle does not name its Python, but each release leaves other room after its instructions."""
    room, operations = getattr(opcode, "_inline_cache_entries", None), list(code.instructions[::2])
    if not code.is_311 or not isinstance(room, list):
        return None
    expected = [word for operation in filter(None, operations) for word in (operation, *[0] * room[operation])]
    constants = [
        _native_code(code_of(one.arguments), rebuild) or NotImplemented
        if short_name(one)[1] == "_create_code"
        else rebuild(one)
        for one in code.constants
    ]
    if operations != expected or any(one is NotImplemented for one in constants):
        return None
    return CodeType(*code.parts).replace(co_consts=tuple(constants))


def _globals_read(code: CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_read(inner) for inner in code.co_consts if isinstance(inner, CodeType)))
