"""Makes each way of loading a student's file load it traced."""

from __future__ import annotations

import gc
import io
import os
import runpy
import sys
import time
from importlib import _bootstrap, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source

from waymark_runtime import _recorder
from waymark_runtime.harness.failures import Reporter
from waymark_runtime.harness.request import Request
from waymark_runtime.instrument import compile_traced, expect_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType, FrameType, ModuleType
    from typing import Any

# Tracebacks and warnings leave out the frames of importlib, which they know by this name.
_IMPORTLIB_FILE = "<frozen importlib._bootstrap>"


def top_module(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py").removesuffix(".ipynb")


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


class Importer:
    """Compiles the student's files, decides which names they may take, and times the imports of libraries."""

    def __init__(self, request: Request, reporter: Reporter) -> None:
        self.library_nanoseconds = 0
        self.is_importing_library = False
        # Whether what an imported file does is set apart from the test that imports it.
        self.marks_loading = request.has("test name")
        # Runs an imported file in place of a plain `exec`.
        self.load_module: Callable[[str, ModuleType], None] | None = None
        self.tests_use_exec = False
        self._reporter = reporter
        self._expected_modules = {top_module(path) for path in request.all("expected file")}
        self._notebooks = {top_module(path) for path in reporter.student_files if is_notebook(path)}
        self._task_files = request.all("task file")
        self._student_modules = {top_module(path) for path in reporter.student_files if not is_notebook(path)}
        self._student_modules |= self._notebooks & self._expected_modules
        self._compiled: dict[tuple[str, bool], CodeType | SyntaxError] = {}
        for path in request.all("task file"):
            if path.endswith(".py"):
                with open(path, encoding="utf-8", errors="replace") as file:
                    source = file.read()
                expect_source(source)
                self.tests_use_exec = self.tests_use_exec or "exec(" in source

    def install(self, folder: str) -> None:
        """Makes the files in `folder` importable. Until now, none of them could pass for a library."""
        for name in self._student_modules:
            spec = getattr(sys.modules.get(name), "__spec__", None)
            is_package = spec and spec.submodule_search_locations
            if spec and spec.has_location and (name in self._expected_modules or not is_package):
                del sys.modules[name]
        sys.path.insert(0, folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        if self._notebooks or any(map(is_notebook, self._task_files)):
            self._prepare_for_notebooks(folder)
        self._trace_source_files()
        self._time_libraries()
        gc.freeze()  # No collection need look at the harness and the test framework again.
        gc.enable()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Finds the library that a student's file would shadow, for all but the student's own imports."""
        if path is not None or name not in self._student_modules or name in self._expected_modules:
            return None
        frame: FrameType | None = sys._getframe(1)
        while frame and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        if frame and frame.f_code.co_filename in self._reporter.student_files:
            return None
        folder = self._reporter.folder
        return PathFinder.find_spec(name, [p for p in sys.path if not (os.path.abspath(p) + os.sep).startswith(folder)])

    def source(self, path: str) -> str:
        with io.open_code(self._reporter.folder + path) as file:  # A test may have patched `open`.
            data = file.read()
        try:
            return decode_source(data)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise SyntaxError("the file is not saved as UTF-8", (path, line, 0, None)) from None

    def code(
        self,
        path: str,
        on_statement_error: Callable[[BaseException], None] | None = None,
        edit: Callable[[str, str], str] | None = None,
    ) -> CodeType:
        """Raises SyntaxError, which is in the journal by then."""
        key = (path, on_statement_error is not None)
        if key not in self._compiled:
            try:
                self._compiled[key] = self._compile(path, on_statement_error, edit)
            except (SyntaxError, ValueError, RecursionError) as error:
                syntax_error = error if isinstance(error, SyntaxError) else SyntaxError(str(error))
                syntax_error.filename = path
                self._reporter.record_compile_error(syntax_error, path)
                self._compiled[key] = syntax_error
        compiled = self._compiled[key]
        if isinstance(compiled, SyntaxError):
            raise compiled.with_traceback(None)
        return compiled

    def _compile(
        self, path: str, on_error: Callable[[BaseException], None] | None, edit: Callable[[str, str], str] | None
    ) -> CodeType:
        source = self.source(path)
        if not is_notebook(path):
            return compile_traced(edit(path, source) if edit else source, path, on_error)
        from waymark_runtime.notebook.compiling import traced_code

        return traced_code(source, path, on_error or self._reporter.record_cell_error, by_cell=not on_error, edit=edit)

    def _prepare_for_notebooks(self, folder: str) -> None:
        from waymark_runtime.notebook.compiling import prepare

        def traced(file: str) -> CodeType | None:
            path = self.student_path(file)
            return self.code(path) if path else None

        def adopt(file: str) -> None:
            """A module that a cell writes is the student's work too."""
            path = os.path.abspath(file).removeprefix(self._reporter.folder)
            if path.endswith(".py") and not os.path.isabs(path) and path not in self._task_files:
                self._reporter.student_files |= {path}
                self._compiled = {key: code for key, code in self._compiled.items() if key[0] != path}
                invalidate_caches()

        prepare(folder, traced, self._notebooks & self._expected_modules).on_written = adopt

    def student_path(self, file: str | os.PathLike[str]) -> str | None:
        path = os.path.abspath(file).removeprefix(self._reporter.folder)
        return path if path in self._reporter.student_files else None

    def _trace_source_files(self) -> None:
        # Tests also load files through spec_from_file_location and runpy, which ask no finder.
        plain_get_code, plain_exec_module = SourceFileLoader.get_code, SourceFileLoader.exec_module

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = self.student_path(loader.path)
            return self.code(path) if path else plain_get_code(loader, name)

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            path = self.student_path(loader.path)
            if not path or not self.marks_loading or module.__name__ == "__main__":
                plain_exec_module(loader, module)
                return
            _recorder.enter_loading()
            try:
                if self.load_module:
                    self.load_module(path, module)
                else:
                    exec(self.code(path), vars(module))
            finally:
                _recorder.leave_loading()

        def compile_for_runpy(source: bytes, file: str, mode: str) -> Any:
            path = self.student_path(file)
            return self.code(path) if path else compile(source, file, mode, dont_inherit=True)

        exec_module.__code__ = exec_module.__code__.replace(co_filename=_IMPORTLIB_FILE)
        setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010
        setattr(SourceFileLoader, "exec_module", exec_module)  # noqa: B010
        vars(runpy)["compile"] = compile_for_runpy

    def _time_libraries(self) -> None:
        # The interpreter calls this only for a module that is not loaded yet.
        plain_find_and_load = vars(_bootstrap)["_find_and_load"]

        def find_and_load(name: str, import_: object) -> object:
            top = name.partition(".")[0]
            is_own = top in self._student_modules or top in self._notebooks or os.path.exists(f"{top}.py")
            if self.is_importing_library or is_own:
                return plain_find_and_load(name, import_)
            self.is_importing_library = True
            start = time.monotonic_ns()
            try:
                return plain_find_and_load(name, import_)
            finally:
                self.library_nanoseconds += time.monotonic_ns() - start
                self.is_importing_library = False

        find_and_load.__code__ = find_and_load.__code__.replace(co_filename=_IMPORTLIB_FILE)
        vars(_bootstrap)["_find_and_load"] = find_and_load
