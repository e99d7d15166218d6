"""Compiles a notebook as one module, and lets `import` find it."""

from __future__ import annotations

import ast
import bisect
import io
import itertools
import os
import sys
import warnings
from collections.abc import Callable, Collection, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from types import CodeType, ModuleType

from ..expressions import position_of
from . import shell
from .cells import heading_lines
from .translation import SHELL, python_of

_COROUTINE = 0x80  # inspect.CO_COROUTINE, which is slow to import.


class _Unobserved(ast.Expr):
    """The instrumenter goes by a statement's exact type, so it leaves this one alone."""


def traced_code(
    text: str,
    path: str,
    on_error: Callable[[BaseException], None],
    *,
    by_cell: bool,
    edit: Callable[[str, str], str] | None = None,
) -> CodeType:
    """An error ends its cell or, unless `by_cell`, only its top-level statement. `edit` may change the Python."""
    from ..instrument import compile_traced

    python = python_of(text)
    python = edit(path, python) if edit else python
    tree = _parsed(python, path)
    if by_cell:
        tree.body = _in_cells(tree.body, [*heading_lines(text), text.count("\n") + 1])
    return _runnable(compile_traced(python, path, on_error, tree=tree, shown=text))


def prepare(folder: str, traced: Callable[[str], CodeType | None], preferred: Collection[str] = ()) -> shell.Shell:
    """Lets notebooks run, and `import` find those in `folder`: after any library, unless the name is `preferred`.

    `traced` gives the code of a file if that is the student's.
    """

    def code_of(path: str) -> CodeType:
        return traced(path) or _plain_code(path)

    sys.meta_path.insert(sys.meta_path.index(PathFinder), _NotebookFinder(folder, code_of, preferred))
    sys.meta_path.append(_NotebookFinder(folder, code_of))
    return shell.install(code_of)


def _plain_code(path: str) -> CodeType:
    """The first error ends it."""
    with io.open_code(path) as file:
        text = decode_source(file.read())
    tree = _parsed(python_of(text) if path.lower().endswith(".ipynb") else text, path)
    return _runnable(compile(tree, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True))


def _parsed(python: str, path: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(python, path)
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        for _, block in ast.iter_fields(node):
            if (
                isinstance(block, list)
                and block
                and isinstance(block[0], ast.stmt | ast.excepthandler | ast.match_case)
            ):
                block[:] = map(_hidden_if_command, block)
                pending += block
    return tree


def _hidden_if_command(statement: ast.AST) -> ast.AST:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name))) as call) if name == SHELL:
            return _Unobserved(call, **position_of(call))
    return statement


def _in_cells(statements: list[ast.stmt], headings: list[int]) -> list[ast.stmt]:
    """Makes one statement of those under each heading."""
    result: list[ast.stmt] = []
    for (_, is_heading), group in itertools.groupby(
        statements, lambda one: ((cell := bisect.bisect(headings, one.lineno)), headings[cell - 1] == one.lineno)
    ):
        body = list(group)
        where = position_of(body[0])
        result += body if is_heading else [ast.If(ast.Constant(True, **where), body, [], **where)]
    return result


def _runnable(code: CodeType) -> CodeType:
    """Top-level await makes a coroutine of the code, which `exec` would not run."""
    if not code.co_flags & _COROUTINE:
        return code
    runner = compile("__import__('asyncio').run(eval(...))", __file__, "exec")
    return runner.replace(co_consts=tuple(code if constant is ... else constant for constant in runner.co_consts))


class _NotebookFinder:
    def __init__(self, folder: str, code_of: Callable[[str], CodeType], only: Collection[str] | None = None) -> None:
        self._folder = folder
        self._code_of = code_of
        self._only = only

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if self._only is not None and name not in self._only:
            return None
        for folder in path or [self._folder]:
            stem = os.path.join(folder, name.rpartition(".")[2])
            if os.path.isfile(file := f"{stem}.ipynb") and not os.path.exists(f"{stem}.py") and not _is_running(file):
                return spec_from_file_location(name, file, loader=_NotebookLoader(name, file, self._code_of))
        return None


def _is_running(file: str) -> bool:
    """seaborn.ipynb is about a library, and does not mean to import itself where that is missing."""
    return os.path.abspath(file) == getattr(sys.modules.get("__main__"), "__file__", None)


class _NotebookLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, code_of: Callable[[str], CodeType]) -> None:
        super().__init__(name, path)
        self._code_of = code_of

    def get_code(self, fullname: str | None) -> CodeType:
        return self._code_of(self.path)
