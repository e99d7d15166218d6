"""Loads a student's file for tests, which still run if its top level raises or never ends."""

import ast
import os
import signal
import time
from types import CodeType, FrameType, ModuleType

from waymark_runtime import _recorder
from waymark_runtime.harness.failures import LIMIT, TIMEOUT, Reporter
from waymark_runtime.harness.loading import Importer
from waymark_runtime.harness.request import Request

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_RECHECK_SECONDS = 0.05


class GuardedLoader:
    """A statement that hits a limit ends the process. The host starts another, and names the statement to leave out.

    Where the process died without naming one, the host raises its "caution" instead: at 1 only definitions and
    assignments load, and at 2 only those assignments that call nothing.
    """

    def __init__(self, request: Request, reporter: Reporter, importer: Importer) -> None:
        self._request = request
        self._reporter = reporter
        self._importer = importer
        self._seconds = float(request.one("loading seconds"))
        self._deadline: float | None = None
        signal.signal(signal.SIGALRM, self._on_alarm)

    def code(self, path: str) -> CodeType:
        return self._importer.code(path, self._on_statement_error, self._leave_out_statements)

    def load(self, path: str, module: ModuleType) -> None:
        code = self.code(path)
        if self._deadline is not None:
            exec(code, vars(module))
            return
        self._deadline = self._own_time() + self._seconds
        previous_timer = signal.setitimer(signal.ITIMER_REAL, self._seconds)
        try:
            exec(code, vars(module))
        finally:
            signal.setitimer(signal.ITIMER_REAL, *previous_timer)
            self._deadline = None
            if self._reporter.is_forked():
                os._exit(0)

    def _own_time(self) -> float:
        return (time.monotonic_ns() - self._importer.library_nanoseconds) / 1e9

    def _on_statement_error(self, error: BaseException) -> None:
        limit = self._reporter.limit_behind(error)
        if limit and error.__traceback__:
            self._give_up(LIMIT, limit, error.__traceback__.tb_frame.f_code.co_filename, error.__traceback__.tb_lineno)
        self._reporter.record(error)
        if self._reporter.is_forked():
            os._exit(1)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if self._deadline is None:
            raise TimeoutError("an alarm went off that nothing handles")
        left = self._deadline - self._own_time()
        if left > 0 or self._importer.is_importing_library:
            signal.setitimer(signal.ITIMER_REAL, max(left, _RECHECK_SECONDS))
            return
        while frame and not self._is_top_level(frame):
            frame = frame.f_back
        if frame:
            self._give_up(TIMEOUT, self._request.one("loading limit"), frame.f_code.co_filename, frame.f_lineno)

    def _give_up(self, status: int, message: str, file: str, line: int) -> None:
        _recorder.failure(status, message, "", file, line)
        os._exit(1)

    def _is_top_level(self, frame: FrameType) -> bool:
        return frame.f_code.co_name == "<module>" and frame.f_code.co_filename in self._reporter.student_files

    def _leave_out_statements(self, path: str, source: str) -> str:
        places = zip(self._request.all("left-out file"), self._request.all("left-out line"), strict=True)
        culprits = [int(line) for file, line in places if file == path]
        caution = int(self._request.one("caution"))
        if not culprits and not caution:
            return source
        lines = source.split("\n")
        for statement in ast.parse(source, path).body:
            first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
            numbers = range(first, (statement.end_lineno or first) + 1)
            if any(line in numbers for line in culprits) or not _is_safe(statement, caution):
                for number in numbers:
                    lines[number - 1] = "# " + lines[number - 1]
        return "\n".join(lines)


def _is_safe(statement: ast.stmt, caution: int) -> bool:
    if caution == 0 or isinstance(statement, _DEFINITIONS):
        return True
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return False
    return caution == 1 or not any(isinstance(node, ast.Call) for node in ast.walk(statement))
