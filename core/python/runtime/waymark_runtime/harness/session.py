"""What running unit tests involves, whichever framework they are written for."""

from __future__ import annotations

import contextlib
import os
import sys
from collections import Counter
from enum import IntEnum

from waymark_runtime import _recorder
from waymark_runtime.harness import streams
from waymark_runtime.harness.failures import Reporter, storable
from waymark_runtime.harness.guarded_loading import GuardedLoader
from waymark_runtime.harness.loading import Importer
from waymark_runtime.harness.request import Request


class Outcome(IntEnum):
    """The numbers of waymark::Outcome."""

    NOT_RUN = 0
    PASSED = 1
    FAILED = 2
    ERROR = 3
    LIMIT = 5
    SKIPPED = 6


# Of several things that happen in one test, the one that comes last here is its outcome.
_GRAVITY = (Outcome.PASSED, Outcome.SKIPPED, Outcome.FAILED, Outcome.ERROR)


class Session:
    """Either lists the tests that a driver finds, or tells the host how those that it asked for turn out.

    A test's key is `FILE::Class::function#N` for the Nth of that name. It leaves out pytest's parameter ids, which can
    depend on the student's code.
    """

    def __init__(self, request: Request, reporter: Reporter, importer: Importer) -> None:
        self.files = request.all("suite")
        self._request = request
        self._reporter = reporter
        self._importer = importer
        self._budget = (int(request.one("budget")), float(request.one("recording seconds")))
        self._seen: Counter[str] = Counter()
        self._load_errors: dict[str, str] = {}
        columns = (request.all("test key"), request.all("test name"), request.all("test file"))
        self._wanted = {
            key: (_recorder.declare_test(name, file), file) for key, name, file in zip(*columns, strict=True)
        }
        self._running: int | None = None
        self.outcome = (Outcome.PASSED, "")

    def begin_loading(self) -> None:
        """From here on, student code can run."""
        _recorder.begin_phase(_recorder.WHILE_LOADING, *self._budget)
        loader = GuardedLoader(self._request, self._reporter, self._importer)
        self._importer.marks_loading = True
        self._importer.load_module = loader.load
        for path in sorted(self._reporter.student_files.intersection(self._request.all("expected file"))):
            with contextlib.suppress(SyntaxError):
                loader.code(path)
        if self._request.has("stand-ins"):
            from waymark_runtime.harness.stand_ins import StandIns

            sys.meta_path.append(StandIns(self._request.all("expected file")))
        self._reporter.watch_threads(self._note_thread_error)
        self._importer.install(self._reporter.folder.rstrip(os.sep))

    def file_loaded(self, module: object) -> None:
        if self._importer.tests_use_exec:
            from waymark_runtime.harness.source_text import trace_source_text

            trace_source_text(vars(module), self._importer, self._reporter.student_files)

    def file_failed(self, file: str, error: BaseException | str) -> None:
        """A test file did not load. An empty `file` stands for all of them."""
        message = storable(error) if isinstance(error, str) else self._reporter.record(error)
        self._load_errors.setdefault(file, message)

    def found(self, file: str, name: str, skip_reason: str | None) -> int | None:
        """Returns the test's number if it is to run. `name` is `Class::function[parameters]`."""
        function, bracket, parameters = name.partition("[")
        base = f"{file}::{function}"
        self._seen[base] += 1
        key = f"{base}#{self._seen[base]}"
        if self._request.has("list"):
            number = _recorder.declare_test(storable(key + bracket + parameters), file)
            if skip_reason is not None:
                _recorder.end_test(number, Outcome.SKIPPED, storable(skip_reason))
        return self._wanted.pop(key)[0] if key in self._wanted else None

    def end_loading(self) -> None:
        """Settles the tests that were not found. In a listing, a file that did not load is listed as an error."""
        if self._request.has("list"):
            for file, message in self._load_errors.items():
                _recorder.end_test(_recorder.declare_test(file, file), Outcome.ERROR, message)
        for number, file in self._wanted.values():
            cause = self._load_errors.get(file) or self._load_errors.get("") or "The test was not found in its file"
            _recorder.end_test(number, Outcome.ERROR, cause)
        self._wanted.clear()
        self._load_errors.clear()
        streams.wait_for_host()

    def begin(self, test: int) -> None:
        streams.reopen_if_closed()
        self._running = test
        self.outcome = (Outcome.PASSED, "")
        _recorder.begin_phase(test, *self._budget)

    def note(self, outcome: Outcome, message: str) -> None:
        if _GRAVITY.index(outcome) > _GRAVITY.index(self.outcome[0]):
            self.outcome = (outcome, storable(message))

    def note_exception(self, error: BaseException, is_assertion: bool, prefix: str = "") -> None:
        """An `assert` in the student's own code is an exception like any other."""
        if self._reporter.is_forked():
            os._exit(1)
        if limit := self._reporter.limit_behind(error):
            self._reporter.record(error)
            self.outcome = (Outcome.LIMIT, limit)
            self.end()
            os._exit(1)  # The next test gets a sandbox that is not full.
        elif is_assertion and not self._reporter.place(error)[0]:
            self.note(Outcome.FAILED, prefix + self._reporter.summary(error).removeprefix("AssertionError: "))
        else:
            self.note(Outcome.ERROR, prefix + self._reporter.record(error))

    def _note_thread_error(self, error: BaseException) -> None:
        if self._running is None:
            self._reporter.record(error)
        else:
            self.note_exception(error, is_assertion=False)

    def note_teardown_error(self, error: BaseException) -> None:
        """unittest tears a class down as it comes to the next test, which is not to blame."""
        _recorder.enter_loading()
        self._reporter.record(error)
        _recorder.leave_loading()

    def end(self) -> None:
        if self._reporter.is_forked():
            os._exit(0)
        if self._running is not None:
            streams.wait_for_host()
            _recorder.end_test(self._running, *self.outcome)
            self._running = None
