"""Compiles a student's file so that the recorder sees what it does, and the file itself notices nothing.

The probes are constants of the code, so they need no name in any namespace.
"""

from __future__ import annotations

import sys
import warnings

from . import _recorder, probes, type_facts
from .expressions import LOAD, PLACEHOLDER, STATEMENT_ERRORS, placeholder, position_of
from .statements import StatementInstrumenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from types import CodeType
    from typing import Any
else:
    import _ast as ast

_DEEPEST_NESTING = 20_000  # In frames of ours. A long sum or `elif` chain is as deep as it is long.
_NOTICES_DEATHS = ("weakref", "getrefcount", "import gc")


def expect_source(source: str) -> None:
    """Prepares the recorder for any file that is about to run, traced or not."""
    if any(word in source for word in _NOTICES_DEATHS):
        _recorder.stop_holding_instances()


def compile_traced(
    source: str,
    path: str,
    on_statement_error: Callable[[BaseException], None] | None = None,
    *,
    tree: ast.Module | None = None,
    shown: str | None = None,
) -> CodeType:
    """Raises SyntaxError. With `on_statement_error`, a top-level statement that fails does not stop the rest.

    A `tree` stands for the source's own, and may await. The footprint keeps `shown` in place of the source.
    """
    file = _recorder.declare_file(path, shown or source)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if tree else 0
    type_facts.traced_files.add(path)
    expect_source(source)
    instrumenter = StatementInstrumenter(source)
    limit = sys.getrecursionlimit()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The compiler warns that a placeholder cannot be subscripted.
        tree = tree or _parsed(source, path)
        sys.setrecursionlimit(limit + _DEEPEST_NESTING)
        try:
            instrumenter.module(tree, _guarded if on_statement_error else None)
            code = compile(tree, path, "exec", flags, dont_inherit=True)
        finally:
            sys.setrecursionlimit(limit)
    constants = _recorder.probes(file, *probes.describe(instrumenter.probes))
    return _with_constants(code, [*constants, _Delegation(), _StatementErrors(on_statement_error)])


def warm_up() -> None:
    """Instruments this file for nothing, so that Python has adapted the instrumenter's bytecode before a fork."""
    with open(__file__, encoding="utf-8") as file:
        source = file.read()
    StatementInstrumenter(source).module(_parsed(source, __file__), _guarded)


def _parsed(source: str, path: str) -> ast.Module:
    return compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)  # type: ignore[return-value]


class _Delegation:
    """The last constant but one: `yield from delegation[None](probe, items)` shows the probe what it passes on."""

    def __getitem__(self, _: None) -> Callable[[Any, Any], object]:
        return self._through

    @staticmethod
    def _through(probe: Any, items: Any) -> object:
        """A generator function or a `__next__` reports for itself, and must be reached by `send` and `throw`."""
        if type(items).__name__ in ("generator", "coroutine"):
            is_expression = hasattr(items, "gi_code") and items.gi_code.co_name == "<genexpr>"
            return map(probe.__getitem__, items) if is_expression else items
        iterator = iter(items)
        kind = type(iterator)
        is_plain = type_facts.is_native(kind) and not any(hasattr(kind, name) for name in ("send", "throw", "close"))
        return map(probe.__getitem__, iterator) if is_plain else _Started(iterator)


class _Started:
    """Hands `yield from` an iterator without its `__iter__` being called once more."""

    def __init__(self, iterator: object) -> None:
        self._iterator = iterator

    def __iter__(self) -> object:
        return self._iterator


class _StatementErrors:
    """The last of the constants: `errors[None]` reports the exception that is being handled."""

    def __init__(self, report: Callable[[BaseException], None] | None) -> None:
        self._report = report

    def __getitem__(self, _: None) -> None:
        error = sys.exception()
        if self._report and error:
            self._report(error)


def _guarded(statements: list[ast.stmt], original: ast.stmt) -> ast.stmt:
    where = position_of(original)
    errors = placeholder(STATEMENT_ERRORS, where)
    report = ast.Expr(ast.Subscript(errors, ast.Constant(None, **where), LOAD, **where), **where)
    return ast.Try(statements, [ast.ExceptHandler(None, None, [report], **where)], [], [], **where)


def _with_constants(code: CodeType, constants: list[object]) -> CodeType:
    def filled(constant: object) -> object:
        if type(constant) is complex and constant.real == PLACEHOLDER:
            return constants[int(constant.imag)]
        return _with_constants(constant, constants) if isinstance(constant, type(code)) else constant

    return code.replace(co_consts=tuple(map(filled, code.co_consts)))
