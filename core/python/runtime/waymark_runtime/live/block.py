"""The body of a `with` statement, which was compiled before anyone knew that it would be traced."""

from __future__ import annotations

import ast
import functools
import linecache
import opcode
import os
import sys
import tempfile
from collections.abc import Collection
from types import CodeType, FrameType
from typing import Any, ClassVar

from .. import _recorder
from ..instrument import compile_traced
from .functions import instrument_functions, pair_up, restore_functions

_RING_BYTES = 1 << 20  # More than a JournalRing.
_ERROR = 1  # Of waymark::Status.
_OBSERVATIONS = 20_000_000
_RECORDING_SECONDS = 60.0


class _Skipped(BaseException):
    """Leaves a body before it has done anything."""


class TracedBlock:
    """At the top level of a cell or file, the body is skipped and an instrumented copy of it runs instead.

    Inside a function it runs as it is, like a test: what it calls of the student's is traced.
    """

    current: ClassVar[TracedBlock | None] = None

    def __init__(self, frame: FrameType, files: Collection[str]) -> None:
        self._journal = _journal()
        self._frame = frame
        self._tracers = (sys.gettrace(), frame.f_trace)
        self._body: CodeType | None = None
        instrument_functions(frame.f_globals, files)
        if frame.f_locals is frame.f_globals and (statements := _body_at(frame)):
            self._first_line = min(getattr(node, "lineno", sys.maxsize) for node in ast.walk(statements[0]))
            self._body = _compiled(statements, frame.f_code)
        TracedBlock.current = self
        _recorder.begin_phase(_recorder.NO_TEST, _OBSERVATIONS, _RECORDING_SECONDS)
        self._start = os.fstat(self._journal).st_size
        if self._body:
            frame.f_trace = self._skip
            sys.settrace(lambda *_: None)

    def finish(self, error: BaseException | None) -> BaseException | None:
        """Takes what ended the `with` statement. Gives what the body raised."""
        if self._body:
            sys.settrace(self._tracers[0])
            self._frame.f_trace = self._tracers[1]
        try:
            if self._body and isinstance(error, _Skipped):
                error = None
                exec(self._body, self._frame.f_globals)
        except BaseException as raised:
            error = raised.with_traceback(raised.__traceback__ and raised.__traceback__.tb_next)
            _forget_skip(error)
        if error is not None:
            _recorder.failure(_ERROR, type(error).__name__, "", "", 0)
        _recorder.begin_phase(_recorder.WHILE_LOADING, 0, 0)  # A generator may keep its instrumented code.
        TracedBlock.current = None
        restore_functions()
        return error

    def journal(self) -> tuple[bytes, int]:
        """That of the whole process, and the byte at which this block starts."""
        return os.pread(self._journal, os.fstat(self._journal).st_size, 0), self._start

    def _skip(self, frame: FrameType, event: str, _: object) -> Any:
        # The NOP of a `try` can lie outside the range that the `with` statement guards.
        is_guarded = frame.f_code.co_code[frame.f_lasti] != opcode.opmap["NOP"]
        if event == "line" and frame.f_lineno >= self._first_line and is_guarded:
            raise _Skipped
        return self._skip


@functools.cache
def _journal() -> int:
    """Starts the recorder, of which a process has one."""
    with tempfile.TemporaryFile() as journal, tempfile.TemporaryFile() as ring:
        ring.truncate(_RING_BYTES)
        _recorder.start(os.dup(journal.fileno()), os.dup(ring.fileno()))
        return os.dup(journal.fileno())


def _body_at(frame: FrameType) -> list[ast.stmt]:
    """Of the statement that the frame is entering, if it starts on a line of its own."""
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return []
    for node in ast.walk(tree):
        if isinstance(node, ast.With) and node.lineno <= frame.f_lineno < node.body[0].lineno:
            return node.body
    return []


def _compiled(statements: list[ast.stmt], outer: CodeType) -> CodeType | None:
    """Nothing if the statements cannot stand alone, as with `break` or `await`."""
    file, tree = outer.co_filename, ast.Module(statements, [])
    try:
        plain = compile(tree, file, "exec", dont_inherit=True)
    except SyntaxError:
        return None
    traced = compile_traced("".join(linecache.getlines(file)), file, tree=tree)
    pair_up(plain, traced)
    return traced


def _forget_skip(error: BaseException) -> None:
    while error.__context__ is not None and not isinstance(error.__context__, _Skipped):
        error = error.__context__
    error.__context__ = None
