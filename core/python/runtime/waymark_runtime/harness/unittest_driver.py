"""Finds and runs `unittest` tests."""

from __future__ import annotations

import os
import sys
import unittest
from collections.abc import Iterator
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

from waymark_runtime.harness.failures import Reporter
from waymark_runtime.harness.loading import Importer
from waymark_runtime.harness.request import Request
from waymark_runtime.harness.session import Outcome, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import OptExcInfo


class _Result(unittest.TestResult):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.has_started = False
        # unittest passes over the tests whose class or module could not be set up, and says so only once.
        self.fixture_outcome = (Outcome.ERROR, "The test did not start")

    def startTest(self, test: unittest.TestCase) -> None:
        self.has_started = True

    def addError(self, test: unittest.TestCase, err: OptExcInfo) -> None:
        assert err[1] is not None
        if isinstance(test, unittest.TestCase):
            self._session.note_exception(err[1], is_assertion=False)
        elif str(test).startswith("setUp"):
            self._session.note_exception(err[1], is_assertion=False, prefix=f"{str(test).split()[0]}: ")
            self.fixture_outcome = self._session.outcome
        else:
            self._session.note_teardown_error(err[1])

    def addFailure(self, test: unittest.TestCase, err: OptExcInfo) -> None:
        assert err[1] is not None
        self._session.note_exception(err[1], is_assertion=True)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: OptExcInfo | None) -> None:
        if err is not None and err[1] is not None:
            which = subtest.id().removeprefix(test.id()).strip()
            self._session.note_exception(err[1], isinstance(err[1], test.failureException), f"{which} ")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self._session.note(Outcome.SKIPPED, reason)
        if not isinstance(test, unittest.TestCase):
            self.fixture_outcome = (Outcome.SKIPPED, reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: OptExcInfo) -> None:
        """Counts as a pass."""

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._session.note(Outcome.FAILED, "The test is marked as an expected failure, but passed")


class _Suite(unittest.TestSuite):
    """Begins each test's phase as unittest takes the test, so that its class and module fixtures lie inside."""

    _cleanup = False

    def __init__(self, session: Session, result: _Result, tests: list[tuple[int, unittest.TestCase]]) -> None:
        super().__init__()
        self._session = session
        self._result = result
        self._numbered_tests = tests

    def __iter__(self) -> Iterator[unittest.TestCase]:
        for number, test in self._numbered_tests:
            self._result.has_started = False
            self._session.begin(number)
            yield test
            if not self._result.has_started:
                self._session.note(*self._result.fixture_outcome)
            self._session.end()


def run_unittest(request: Request, reporter: Reporter, importer: Importer) -> None:
    session = Session(request, reporter, importer)
    loader = unittest.TestLoader()
    # A file that ends in a bare `unittest.main()` would end its own import.
    vars(unittest)["main"] = lambda *arguments, **options: None
    session.begin_loading()

    tests = []
    for file in session.files:
        try:
            module = _import(reporter.folder, file)
            session.file_loaded(module)
            cases = list(_cases(loader.loadTestsFromModule(module)))
        except BaseException as error:
            session.file_failed(file, error)
            continue
        for case in cases:
            # `from solution import *` also brings in the tests that a student wrote.
            if importer.student_path(getattr(sys.modules.get(type(case).__module__), "__file__", None) or "."):
                continue
            name = "::".join(case.id().split(".")[-2:])
            if (number := session.found(file, name, _skip_reason(case))) is not None:
                tests.append((number, case))
    session.end_loading()

    result = _Result(session)
    try:
        _Suite(session, result, tests).run(result)
    except BaseException as error:  # unittest lets a KeyboardInterrupt through, and a fixture's SystemExit.
        session.note_exception(error, is_assertion=False)
        session.end()


def _import(folder: str, file: str) -> ModuleType:
    name = file.removesuffix(".py").replace("/", ".")
    if getattr(sys.modules.get(name), "__file__", None) == folder + file:
        return sys.modules[name]
    if (parent := os.path.dirname(folder + file)) not in sys.path:
        sys.path.insert(1, parent)
    spec = spec_from_file_location(name, folder + file)
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _cases(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from _cases(test) if isinstance(test, unittest.TestSuite) else (test,)


def _skip_reason(case: unittest.TestCase) -> str | None:
    for owner in (type(case), getattr(case, case._testMethodName)):
        if getattr(owner, "__unittest_skip__", False):
            return str(getattr(owner, "__unittest_skip_why__", ""))
    return None
