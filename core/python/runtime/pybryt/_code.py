"""Writes an instructor's functions as source that stands alone, with all that they use."""

from __future__ import annotations

import ast
import copy
import dis
import enum
import functools
import keyword
import linecache
import marshal
import re
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

from waymark_runtime.custom_code import HELPERS, PYTHON_VERSION
from waymark_runtime.notebook.translation import python_of

from . import _native
from ._saved_code import SavedCode

Definition = ast.Lambda | ast.FunctionDef

own_sources: set[str] = set()
"""Those that were written from the source of this process's own functions."""


class CodeWriter:
    """Gathers the statements that expressions need before them."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._statements: list[str] = []
        self._bound: dict[str, object] = dict.fromkeys([*HELPERS, *reserved], self)
        self._is_own = True

    def ending_in(self, expression: str) -> str:
        is_last_definition = self._statements and self._statements[-1].startswith(f"def {expression}(")
        source = "\n".join(self._statements if is_last_definition else [*self._statements, expression])
        if self._is_own:
            own_sources.add(source)
        return source

    def expression(self, value: Any) -> str:
        """Raises ValueError for what cannot be saved."""
        if isinstance(value, SavedCode):
            self._is_own = False
            *statements, last = ast.parse(value.source).body
            self._statements += map(ast.unparse, [*statements, last] if hasattr(last, "name") else statements)
            return getattr(last, "name", None) or ast.unparse(last)
        if path := _library_path(value):
            module, name = path
            return name if module == "builtins" else f"{self._name_of(sys.modules[module], module)}.{name}"
        if isinstance(value, types.FunctionType) and value.__name__ == "<lambda>":
            return self._function(value, "")
        if isinstance(value, types.FunctionType | type | types.ModuleType):
            return self._name_of(value, value.__name__)
        if isinstance(value, types.MethodType):
            return self._call(types.MethodType, value.__func__, value.__self__)
        if isinstance(value, functools.partial):
            return self._call(functools.partial, value.func, *value.args, **value.keywords)
        if isinstance(value, re.Pattern):
            return self._call(re.compile, value.pattern, value.flags)
        if isinstance(value, staticmethod | classmethod | property):
            return self._call(type(value), value.fget if isinstance(value, property) else value.__func__)
        if callable(value) and hasattr(value, "__wrapped__"):  # A cache.
            return self.expression(value.__wrapped__)
        return self._data(value)

    def _call(self, function: object, /, *arguments: object, **keywords: object) -> str:
        named = [f"{name}={self.expression(value)}" for name, value in keywords.items()]
        return f"{self.expression(function)}({', '.join([*map(self.expression, arguments), *named])})"

    def _data(self, value: Any) -> str:
        if type(value) in (list, tuple):
            items = ", ".join(map(self.expression, value))
            return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
        if type(value) is dict:
            pairs = (f"{self.expression(key)}: {self.expression(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if type(value) in (type(None), bool, int, str, bytes) or (type(value) is float and value - value == 0):
            return repr(value)
        if not _is_library(type(value).__module__) and not isinstance(value, enum.Enum):
            self.expression(type(value))  # Gives the rebuilt object its methods.
        try:
            return f"literal({_native.literal(value)!r})"
        except ValueError:
            raise ValueError(f"the function uses a {type(value).__name__}, which cannot be saved") from None

    def _name_of(self, value: Any, wanted: str, attributes: Iterable[str] = ()) -> str:
        """Binds the value to that name or, if another has it, to one like it."""
        name = re.sub(r"\W", "_", wanted)
        while self._bound.get(name, value) is not value or keyword.iskeyword(name):
            name += "_"
        if name not in self._bound:
            self._bound[name] = value
            self._statements.append(self._binding(name, value, attributes))
        return name

    def _binding(self, name: str, value: Any, attributes: Iterable[str]) -> str:
        if isinstance(value, types.ModuleType) and _is_library(value.__name__):
            inner = [f"{value.__name__}.{each}" for each in attributes if not hasattr(value, "__getattr__")]
            imports = [f"import {module}" for module in sorted(inner) if module in sys.modules]
            return "\n".join([*imports, f"import {value.__name__}" + (f" as {name}" * (name != value.__name__))])
        if isinstance(value, types.ModuleType):  # The instructor's own, which the sandbox will not have.
            used = {each: vars(value)[each] for each in sorted(attributes) if each in vars(value)}
            return f"{name} = {self._call(types.SimpleNamespace, **used)}"
        if _library_path(value):
            return f"{name} = {self.expression(value)}"
        if isinstance(value, types.FunctionType):
            text = self._function(value, name)
            return text if text.startswith("def ") else f"{name} = {text}"
        return f"{name} = {self._class(value) if isinstance(value, type) else self.expression(value)}"

    def _class(self, cls: type) -> str:
        members = {
            key: item
            for base in cls.__mro__[::-1]
            for key, item in vars(base).items()
            if not _is_library(base.__module__)
        }
        if issubclass(cls, enum.Enum):
            members = dict(cls.__members__)
        written = []
        for key, member in members.items():
            if key.startswith(("__", "_abc_")) and not (type(member) is types.FunctionType and _definition(member)):
                continue  # Generated, as by dataclass.
            if not isinstance(member, types.MemberDescriptorType):
                written.append(f"{key!r}: {self.expression(member)}")
        return f"rebuilt_class({cls.__name__!r}, {{{', '.join(written)}}})"

    def _function(self, function: types.FunctionType, name: str) -> str:
        """A `def` of that name, or an expression."""
        code = function.__code__
        attributes = {each for inner in _codes(code) for each in inner.co_names}
        names = {old: self._name_of(value, old, attributes) for old, value in _surroundings(function).items()}
        definition = copy.deepcopy(_definition(function))
        if definition is None:
            self._is_own = False
            known = ", ".join(f"{old!r}: {new}" for old, new in names.items())
            defaults = f"{self.expression(function.__defaults__)}, {self.expression(function.__kwdefaults__)}"
            digits = marshal.dumps(code.replace(co_filename="<reference>"), 2).hex()
            return f"bytecode({PYTHON_VERSION!r}, {digits!r}, lambda: ({{{known}}}, {defaults}))"

        for node in ast.walk(definition):
            if isinstance(node, ast.Name):
                node.id = names.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg, node.annotation = names.get(node.arg, node.arg), None
        arguments, keywords = definition.args, function.__kwdefaults__ or {}
        arguments.defaults = [ast.Name(self.expression(value)) for value in function.__defaults__ or ()]
        arguments.kw_defaults = [
            ast.Name(self.expression(keywords[one.arg])) if one.arg in keywords else None
            for one in arguments.kwonlyargs
        ]
        if isinstance(definition, ast.FunctionDef):
            definition.name, definition.decorator_list, definition.returns = name, [], None
        return ast.unparse(definition)


def _is_library(module_name: object) -> bool:
    """Whether the sandbox can import it too."""
    top = str(module_name).partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None) or ""
    return top in sys.stdlib_module_names or top == "pybryt" or bool(re.search(r"/(site|dist)-packages/", file))


def _library_path(value: object) -> tuple[str, str] | None:
    """The module and the dotted name under which a library offers it."""
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", None)
    if not isinstance(name, str):
        return None
    owner = getattr(value, "__objclass__", value)
    home = str(getattr(owner, "__module__", None) or type(value).__module__)
    for module in (home.partition(".")[0].lstrip("_"), home, "types"):
        found = functools.reduce(lambda at, part: getattr(at, part, None), name.split("."), sys.modules.get(module))
        if found is value and _is_library(module):
            return module, name
    return None


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)


def _surroundings(function: types.FunctionType) -> dict[str, object]:
    """The globals and the variables of enclosing functions that it reads."""
    code, space = function.__code__, function.__globals__
    steps = (step for inner in _codes(code) for step in dis.get_instructions(inner))
    read = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    found = {name: space[name] for name in read if name in space}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        if cell != types.CellType():  # Else it is not bound yet.
            found[name] = cell.cell_contents
    return found


@functools.lru_cache(maxsize=8)
def _definitions(file: str, text: str) -> list[Definition]:
    try:
        tree = ast.parse(python_of(text) if file.lower().endswith(".ipynb") else text)
        return [node for node in ast.walk(tree) if isinstance(node, Definition)]
    except SyntaxError:
        return []


def _definition(function: types.FunctionType) -> Definition | None:
    """Nothing if its file is gone or has changed, or if it cannot stand alone."""
    code = function.__code__
    # As (line, column). What has no width is no part of the source.
    starts = [
        (line, column)
        for line, end_line, column, end in code.co_positions()
        if line and end and column is not None and (line, column) != (end_line, end)
    ]
    fitting = []
    for node in _definitions(code.co_filename, "".join(linecache.getlines(code.co_filename))):
        first_line = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        if first_line != code.co_firstlineno or getattr(node, "name", "<lambda>") != code.co_name:
            continue
        begin, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        if isinstance(node, ast.FunctionDef) or all(begin <= start <= end for start in starts):
            fitting.append(node)
    if not fitting or (len(fitting) > 1 and not starts):
        return None
    found = fitting[-1]  # The innermost.
    is_bound_up = any(isinstance(node, ast.Nonlocal) for node in ast.walk(found)) or "__class__" in code.co_freevars
    words = set(re.findall(r"\w+", ast.unparse(found)))
    is_same = all(name in words for name in (*code.co_names, *code.co_varnames) if name.isidentifier())
    return found if is_same and not is_bound_up else None
