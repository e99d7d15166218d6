"""Turns exceptions into the journal's failures."""

from __future__ import annotations

import _thread
import errno
import os
import sys

from waymark_runtime import _recorder
from waymark_runtime.harness.request import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import ExceptHookArgs
    from traceback import TracebackException

# The numbers of waymark::Status.
ERROR, TIMEOUT, LIMIT = 1, 2, 3

_RUNTIME_FOLDER = os.path.dirname(os.path.dirname(__file__))
_MACHINERY = (_RUNTIME_FOLDER, "<frozen importlib", "<frozen runpy", "/unittest/", "/_pytest/", "/pluggy/")
_MAX_CHARACTERS = 20_000
_RESERVE_BYTES = 8 << 20


def storable(text: str) -> str:
    """Cuts the middle out of a long text, and escapes lone surrogates."""
    if len(text) > _MAX_CHARACTERS:
        text = f"{text[: _MAX_CHARACTERS // 2]}\n[...]\n{text[-_MAX_CHARACTERS // 2 :]}"
    return text.encode(errors="backslashreplace").decode()


class Reporter:
    """Describes exceptions in terms of the files in the working folder."""

    def __init__(self, request: Request) -> None:
        self.folder = os.getcwd() + os.sep
        self.student_files = frozenset(request.all("student file"))
        self._request = request
        self._pid = os.getpid()
        # Never touched, and given back so that there is room to report a MemoryError.
        self._reserve = bytes(_RESERVE_BYTES)

    def is_forked(self) -> bool:
        """Whether this is a child that student code forked, and that has now returned into the harness."""
        return os.getpid() != self._pid

    def limit_behind(self, error: BaseException) -> str | None:
        """The host's words for the limit that made the error, if one did."""
        if _is_out_of_memory(error):
            self._reserve = b""
            return self._request.one("memory limit")
        if isinstance(error, BlockingIOError) or (type(error) is RuntimeError and "start new thread" in str(error)):
            return self._request.one("process limit")
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return self._request.one("scratch limit")
        return None

    def summary(self, error: BaseException) -> str:
        """`ValueError: text`, which may have several lines."""
        try:
            text = error.msg if isinstance(error, SyntaxError) else str(error)
        except Exception:
            text = ""
        if isinstance(error, SyntaxError) and error.filename in self.student_files:
            text = f"{text} ({error.filename}, line {error.lineno})"
        name = type(error).__name__
        return self._worded(f"{name}: {text}" if text else name)

    def place(self, error: BaseException) -> tuple[str, int]:
        """The innermost file and line of the student's that the error came through."""
        place = ("", 0)
        entry = error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename in self.student_files:
                place = (entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0)
            entry = entry.tb_next
        return place

    def traceback(self, error: BaseException) -> str:
        try:
            from traceback import TracebackException

            details = TracebackException.from_exception(error)
            _drop_machinery(details)
            return self._worded("".join(details.format()))
        except Exception:
            return self.summary(error) + "\n"

    def record(self, error: BaseException) -> str:
        """Puts the error in the journal, and returns the line that sums it up."""
        limit = self.limit_behind(error)
        message = limit or self.summary(error).partition("\n")[0]
        if not getattr(error, "_waymark_is_recorded", False):
            _recorder.failure(LIMIT if limit else ERROR, message, self.traceback(error), *self.place(error))
        return message

    def record_cell_error(self, error: BaseException) -> None:
        """Later cells still run, unless a limit was hit."""
        if self.limit_behind(error) or self.is_forked():
            raise error
        if not isinstance(error, SystemExit) or error.code:
            self.record(error)
            _recorder.output(True, self.traceback(error).encode())

    def _worded(self, text: str) -> str:
        text = storable(text.replace(self.folder, ""))
        if ".ipynb" not in text.lower():
            return text
        from waymark_runtime.notebook.cells import with_cell_places

        return with_cell_places(text, self.folder, self.student_files)

    def watch_threads(self, report: Callable[[BaseException], object]) -> None:
        """Reports each exception that comes through the student's code and ends a thread."""
        print_error = vars(_thread)["_excepthook"]

        def hook(arguments: ExceptHookArgs) -> None:
            error = arguments.exc_value
            if error is not None and not isinstance(error, SystemExit) and self.place(error)[0]:
                report(error)
            print_error(arguments)

        vars(_thread)["_excepthook"] = hook  # Where `threading` gets its own, if it has yet to be imported.
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["excepthook"] = hook

    def record_compile_error(self, error: SyntaxError, path: str) -> None:
        """The host knows such a failure by its lack of a traceback."""
        _recorder.failure(ERROR, storable(f"{type(error).__name__}: {error.msg}"), "", path, error.lineno or 1)
        vars(error)["_waymark_is_recorded"] = True


def _is_out_of_memory(error: BaseException) -> bool:
    if type(error) is SystemError and sys.version_info < (3, 12):
        return error.args == ("error return without exception set",)  # All that it says when a frame finds no room.
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


def _drop_machinery(details: TracebackException) -> None:
    details.stack[:] = [frame for frame in details.stack if not any(part in frame.filename for part in _MACHINERY)]
    for inner in (details.__cause__, details.__context__, *(details.exceptions or ())):
        if inner is not None:
            _drop_machinery(inner)
