"""Finds and runs `pytest` tests."""

import contextlib
import io
import sys
from collections.abc import Generator
from typing import Any

import pytest
from _pytest.skipping import evaluate_skip_marks

from waymark_runtime.harness.failures import Reporter
from waymark_runtime.harness.loading import Importer
from waymark_runtime.harness.request import Request
from waymark_runtime.harness.session import Outcome, Session

_OPTIONS = (
    "--capture=no",
    "--continue-on-collection-errors",
    "--maxfail=0",
    "--tb=native",
    "--no-header",
    "--no-summary",
    "-pno:threadexception",
    *(f"-pno:{plugin}" for plugin in ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "doctest")),
)


class _Plugin:
    def __init__(self, session: Session, importer: Importer) -> None:
        self._session = session
        self._importer = importer
        self._numbers: dict[pytest.Item, int] = {}
        self.streams = (sys.stdout, sys.stderr)

    def pytest_sessionstart(self) -> None:
        # pytest's own reporter keeps the stream that it was configured with.
        sys.stdout, sys.stderr = self.streams

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            is_wrapper = isinstance(error, pytest.Collector.CollectError)
            self._session.file_failed(node.nodeid.partition("::")[0], (is_wrapper and error.__cause__) or error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self._session.file_failed(report.nodeid.partition("::")[0], _reason(report))

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for item in items:
            # `from solution import *` also brings in the tests that a student wrote.
            if self._importer.student_path(item.reportinfo()[0]):
                continue
            if isinstance(item, pytest.Function):
                self._session.file_loaded(item.module)
            file, _, name = item.nodeid.partition("::")
            skip = evaluate_skip_marks(item)
            if (number := self._session.found(file, name, skip.reason if skip else None)) is not None:
                self._numbers[item] = number
        items[:] = self._numbers
        self._session.end_loading()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        self._session.begin(self._numbers[item])
        result = yield
        if result.excinfo:
            self._session.note_exception(result.excinfo[1], is_assertion=False)
        self._session.end()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        # pytest reads source files to describe a failure, for which there may be no memory left.
        if call.excinfo and isinstance(call.excinfo.value, MemoryError):
            self._session.note_exception(call.excinfo.value, is_assertion=False)
        report = (yield).get_result()
        error = call.excinfo.value if call.excinfo else None
        if report.failed and error:
            self._session.note_exception(error, isinstance(error, AssertionError | pytest.fail.Exception))
        elif report.failed:
            self._session.note(Outcome.FAILED, str(report.longrepr))
        elif report.skipped and (isinstance(error, pytest.xfail.Exception) or not hasattr(report, "wasxfail")):
            self._session.note(Outcome.SKIPPED, _reason(report))


def _reason(report: pytest.CollectReport | pytest.TestReport) -> str:
    reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else getattr(report, "wasxfail", "")
    return str(reason).removeprefix("Skipped: ")


def warm_up() -> None:
    """Has pytest import its plugins and fill its caches, by running it on an empty folder."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        pytest.main([*_OPTIONS, "--noconftest", "."])


def run_pytest(request: Request, reporter: Reporter, importer: Importer) -> None:
    session = Session(request, reporter, importer)
    plugin = _Plugin(session, importer)
    session.begin_loading()
    sys.stdout = io.StringIO()
    sys.stderr = complaints = io.StringIO()
    places = (f"--rootdir={reporter.folder}", f"--confcutdir={reporter.folder}")
    status = pytest.main([*_OPTIONS, *places, *(reporter.folder + file for file in session.files)], [plugin])
    if status in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR) and complaints.getvalue():
        session.file_failed("", complaints.getvalue().replace(reporter.folder, "").strip())
        session.end_loading()
