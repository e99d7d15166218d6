"""The entry point of a traced process."""

import _thread
import os
import sys

from waymark_runtime import _recorder, trust
from waymark_runtime.harness import failures, loading, streams
from waymark_runtime.harness.request import Request

_JOURNAL_PIPE, _JOURNAL_RING = 3, 4
# Each thread would otherwise get a stack as large as the main one, and count that against the limit on memory.
_THREAD_STACK_BYTES = 8 << 20


def main() -> None:
    request = Request()
    os.set_inheritable(_JOURNAL_PIPE, False)
    os.set_inheritable(_JOURNAL_RING, False)
    _recorder.start(_JOURNAL_PIPE, _JOURNAL_RING)
    _thread.stack_size(_THREAD_STACK_BYTES)
    streams.redirect()
    reporter = failures.Reporter(request)
    importer = loading.Importer(request, reporter)
    trust.watch(request, importer)

    try:
        match request.one("driver"):
            case "script":
                from waymark_runtime.harness.script import run_script

                run_script(request, reporter, importer)
            case "unittest":
                from waymark_runtime.harness.unittest_driver import run_unittest

                run_unittest(request, reporter, importer)
            case "pytest":
                from waymark_runtime.harness.pytest_driver import run_pytest

                run_pytest(request, reporter, importer)
    except BaseException as error:
        reporter.record(error)
        print(reporter.traceback(error), end="", file=sys.stderr)
        os._exit(1)
    os._exit(0)
