"""Runs a file as `python FILE` would."""

import atexit
import builtins
import gc
import os
import sys
import time
from importlib.machinery import SourceFileLoader
from types import FunctionType, ModuleType

from waymark_runtime import _recorder
from waymark_runtime.harness.failures import Reporter
from waymark_runtime.harness.loading import Importer
from waymark_runtime.harness.request import Request


def run_script(request: Request, reporter: Reporter, importer: Importer) -> None:
    path = request.one("main")
    file = reporter.folder + path
    sys.argv = [path, *request.all("argument")]
    sys.modules["__main__"] = ModuleType("__main__")
    vars(sys.modules["__main__"]).update(
        __loader__=SourceFileLoader("__main__", file),
        __annotations__={},
        __builtins__=builtins,
        __file__=file,
        __cached__=None,
    )
    reporter.watch_threads(reporter.record)
    importer.install(os.path.dirname(file))

    test = _recorder.NO_TEST
    if request.has("test name"):
        test = _recorder.declare_test(request.one("test name"), request.one("test file"))
    _recorder.begin_phase(test, int(request.one("budget")), float(request.one("recording seconds")))
    start = time.monotonic_ns()
    status = 0
    leaves_work_to_finalisers = False
    try:
        code = importer.code(path)
        leaves_work_to_finalisers = any(word in importer.source(path) for word in ("__del__", "open(", "finally"))
        exec(code, vars(sys.modules["__main__"]))
    except BaseException as error:
        status = _report(error, reporter)
    _shut_down(leaves_work_to_finalisers)
    if reporter.is_forked():
        os._exit(status)
    _recorder.finish(start + importer.library_nanoseconds)


def _report(error: BaseException, reporter: Reporter) -> int:
    """Prints what the interpreter would, and returns the exit status."""
    code = error.code if isinstance(error, SystemExit) else 1
    if code is None or code == 0:
        return 0
    reporter.record(error)
    if not isinstance(error, SystemExit):
        _recorder.output(True, reporter.traceback(error).encode())
    elif not isinstance(code, int):
        _recorder.output(True, f"{code}\n".encode(errors="backslashreplace"))
    if reporter.limit_behind(error):
        os._exit(1)  # Its threads may be the cause, so they are not waited for.
    return code if isinstance(code, int) else 1


def _shut_down(runs_finalisers: bool) -> None:
    """Does the part of the interpreter's exit that a program can notice, while the journal is still open."""
    if wait_for_threads := getattr(sys.modules.get("threading"), "_shutdown", None):
        wait_for_threads()
    atexit._run_exitfuncs()
    _flush()
    # A collection walks all that libraries have loaded, which takes longer than many a program.
    if runs_finalisers:
        _release(vars(sys.modules["__main__"]))
        gc.collect()
        _flush()


def _release(namespace: dict[str, object]) -> None:
    """Lets go of what has a finaliser, then of what may hold one, and keeps what finalisers are likely to use."""
    kept = (type, ModuleType, FunctionType, str, int, float)
    for name in [name for name, value in namespace.items() if hasattr(type(value), "__del__")]:
        namespace.pop(name, None)
    for name in [name for name, value in reversed(namespace.items()) if not issubclass(type(value), kept)]:
        namespace.pop(name, None)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            continue
