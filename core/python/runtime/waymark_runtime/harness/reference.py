"""The entry point of a process that compiles a PyBryt script."""

import gc
import os
import sys

from waymark_runtime.compile_reference import compile_source
from waymark_runtime.harness.request import Request

_RESULTS = 3


def main() -> None:
    """Sends the host each reference's JSON with a NUL after it, or else the cause of failure."""
    gc.enable()
    request = Request()
    path = request.one("main")
    folder = os.getcwd() + os.sep
    sys.path.insert(0, os.getcwd())
    try:
        status, text = 0, "".join(f"{json}\0" for json in compile_source(path, request.one("name") or None))
    except BaseException as error:
        status, text = 1, _describe(error, path, folder)
    with open(_RESULTS, "w", encoding="utf-8", errors="backslashreplace") as results:
        results.write(text)
    os._exit(status)


def _describe(error: BaseException, path: str, folder: str) -> str:
    from traceback import extract_tb

    from waymark_runtime.notebook.cells import with_cell_places

    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    cause = str(error)
    if isinstance(error, SyntaxError):
        places += [(error.filename or path, error.lineno)] if error.lineno else []
        cause = error.msg
    elif isinstance(error, FileNotFoundError):
        cause += ". A reference sees only the files that it names in its own folder, or those of its task"
    for file, line in reversed(places):
        if os.path.abspath(file).startswith(folder) and os.path.exists(file):
            name = file.removeprefix(folder)
            place = with_cell_places(f"{name}, line {line}", folder, [name])
            return f"{place}: {type(error).__name__}: {cause}"
    return cause if cause.startswith(path) else f"{path}: {cause}"
