"""Runs the comparisons, invariants and formulas of references. core/annotation/code_batch.cpp is the other side."""

from __future__ import annotations

import ast
import importlib.util
import json
import marshal
import os
import signal
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from pybryt import _native

from .rebuilding import rebuilt_class

Finding = dict[str, object]

PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
_LIBRARIES = {"np": "numpy", "numpy": "numpy", "pd": "pandas", "pandas": "pandas", "math": "math"}
_SECONDS_FOR_A_VALUE = 2
_TICK_SECONDS = 0.25


class _TooSlow(BaseException):
    """Ends the comparison of one value."""


class _Watch:
    """Raises _TooSlow once `seconds` has not been put back for too long. That spares each value two system calls."""

    def __init__(self, *, is_running: bool) -> None:
        self.seconds = 0.0
        if is_running:
            signal.signal(signal.SIGPROF, self._tick)
            signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)

    def _tick(self, *_: object) -> None:
        self.seconds += _TICK_SECONDS
        if self.seconds >= _SECONDS_FOR_A_VALUE:
            self.seconds = 0
            raise _TooSlow


def bytecode(version: str, digits: str, surroundings: Callable[[], tuple[dict[str, Any], Any, Any]]) -> Any:
    """A function that was saved without its source. `surroundings` gives the names that it uses, and its defaults."""
    if version != PYTHON_VERSION:
        raise RuntimeError(f"it was saved without source, for Python {version}, and this is {PYTHON_VERSION}")
    made: list[types.FunctionType] = []

    def call(*arguments: object, **keywords: object) -> object:
        if not made:  # Only now, since it may use itself or what is defined after it.
            code, (names, defaults, keyword_defaults) = marshal.loads(bytes.fromhex(digits)), surroundings()
            closure = tuple(types.CellType(names.get(name)) for name in code.co_freevars)
            made.append(types.FunctionType(code, names, None, defaults, closure))
            made[0].__kwdefaults__ = keyword_defaults
        return made[0](*arguments, **keywords)

    return call


HELPERS = {"bytecode": bytecode, "literal": _native.rebuild_literal, "rebuilt_class": rebuilt_class}


def load(source: str) -> Any:
    """What the last statement gives or defines."""
    tree = ast.parse(source, "<reference>")
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    namespace: dict[str, Any] = {name: importlib.import_module(_LIBRARIES[name]) for name in names & _LIBRARIES.keys()}
    namespace |= HELPERS | {"__name__": "__main__"}
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body[-1] = ast.copy_location(ast.Assign([ast.Name("<result>", ast.Store())], last.value), last)
    exec(compile(ast.fix_missing_locations(tree), "<reference>", "exec", dont_inherit=True), namespace)
    found = namespace.get(getattr(last, "name", "<result>"))
    if not callable(found):
        raise TypeError("its last statement should be a lambda or a def")
    return found


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(". ")


class _Comparison:
    def __init__(self, job: dict[str, Any]) -> None:
        self._job = job
        self._invariant = load(job["invariant"]) if job["invariant"].strip() else None
        self._compare = load(job["comparison"]) if job["comparison"].strip() else self._match
        self._expected = _native.literal_values(job["expected"])
        self._last_expected = _native.rebuild(*self._expected)
        self._has_invariants = bool(self._invariant or job["invariants"])

    def __call__(self, observed: object) -> bool:
        if type(self._last_expected) not in (int, float, str):
            self._last_expected = _native.rebuild(*self._expected)  # Anew, since the code may have changed it.
        expected = self._last_expected
        if self._job["byAttribute"]:
            pairs = vars(expected).items()
            return all(hasattr(observed, name) and self._agree(value, getattr(observed, name)) for name, value in pairs)
        return self._agree(expected, observed)

    def _agree(self, expected: object, observed: object) -> bool:
        if not self._has_invariants:
            return bool(self._compare(expected, observed))
        seen = self._variants(observed)
        return any(self._compare(wanted, other) for wanted in self._variants(expected) for other in seen)

    def _variants(self, value: object) -> list[object]:
        values = _native.variants(value, self._job["invariants"]) if self._job["invariants"] else [value]
        return list(self._invariant(values)) if self._invariant else values

    def _match(self, expected: object, observed: object) -> bool:
        job = self._job
        return _native.matches(
            expected, observed, job["atol"], job["rtol"], job["ignoreIndex"], job["ignoreColumnOrder"]
        )


def findings(job: dict[str, Any], values: _native.Values, *, is_guarded: bool) -> Iterator[Finding]:
    """Unless it `is_guarded`, exceptions are passed on and nothing is timed."""
    caught = (Exception, SystemExit) if is_guarded else ()
    try:
        function = load(job["function"]) if "function" in job else _Comparison(job)
    except caught as error:
        yield {"problem": f"does not load: {_describe(error)}"}
        return
    if "function" in job:
        try:
            result = _native.literal(function(*map(_native.rebuild_literal, job["arguments"])))
        except caught as error:
            yield {"problem": f"raised {_describe(error)}"}
        else:
            yield {"result": result, "problem": ""}
        return

    problem, first_exception, always_raises = "", "", True
    watch = _Watch(is_running=is_guarded)
    for candidate in job["candidates"]:
        try:
            watch.seconds = 0
            is_match = bool(function(_native.rebuild(values, candidate)))
        except _TooSlow:
            problem = f"did not return within {_SECONDS_FOR_A_VALUE} s for one of the values"
        except caught as error:
            first_exception = first_exception or _describe(error)
        else:
            always_raises = False
            if is_match:
                yield {"match": candidate}
    yield {"problem": problem, "exception": first_exception if always_raises else ""}


def read_request(request: bytes) -> tuple[dict[str, Any], _native.Values]:
    header, _, nodes = request.partition(b"\n")
    return json.loads(header), _native.request_values(nodes)


def reply_line(job: int, finding: Finding) -> str:
    """It starts a line too, in case a kill cut the last one short."""
    return f"\n{json.dumps({'job': job} | finding)}\n"


def serve(request: bytes, replies: int) -> None:
    """Each job has a process of its own, so that a hang or a crash costs only that job."""
    header, values = read_request(request)
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    for library, signs in (("numpy", (b"numpy", b"np.", b"ndarray")), ("pandas", (b"pandas", b"pd.", b"DataFrame"))):
        if len(header["jobs"]) > 1 and any(sign in request for sign in signs) and importlib.util.find_spec(library):
            importlib.import_module(library)  # Once for all jobs.
    for number, job in enumerate(header["jobs"]):
        if (process := os.fork()) == 0:
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, header["seconds"])
                signal.alarm(header["clockSeconds"])
                for finding in findings(job, values, is_guarded=True):
                    _send(replies, reply_line(number, finding))
                os._exit(0)
            finally:
                os._exit(1)
        if status := os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]):
            limit = {-signal.SIGVTALRM: header["seconds"], -signal.SIGALRM: header["clockSeconds"]}.get(status)
            problem = f"was stopped after {limit} s" if limit else "crashed"
            _send(replies, reply_line(number, {"problem": problem}))


def _send(descriptor: int, line: str) -> None:
    with open(descriptor, "w", encoding="ascii", closefd=False) as stream:
        stream.write(line)
