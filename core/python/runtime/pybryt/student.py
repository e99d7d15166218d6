"""A student's work, and checks of it."""

from __future__ import annotations

import contextlib
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Any, overload

from . import _host, _native
from .execution import MemoryFootprint, run_of
from .reference import ReferenceImplementation, ReferenceResult, generate_report
from .utils import Notebook, as_file

if TYPE_CHECKING:
    from waymark_runtime.live.block import TracedBlock

__all__ = ["StudentImplementation", "check", "generate_student_impls"]

CACHE_DIR_NAME = ".pybryt_cache"
_CACHED_RUN = "student_impl_{}.footprint"

Path = str | os.PathLike[str]


class StudentImplementation:
    """The run of a notebook or script, which `waymark execute` makes in the sandbox.

    Each module beside it that it imports is traced, whether or not it is among `addl_filenames`.
    """

    def __init__(
        self,
        path_or_nb: Path | Notebook | None,
        addl_filenames: Sequence[str] = (),
        output: str | None = None,
        timeout: float | None = 1200,
    ) -> None:
        self.nb_path = os.fspath(path_or_nb) if isinstance(path_or_nb, str | os.PathLike) else None
        self.footprint = MemoryFootprint()
        if path_or_nb is None:
            return
        import tempfile  # Slow to import, and seldom needed.

        with as_file(path_or_nb) as path, tempfile.TemporaryDirectory() as folder:
            saved = os.path.join(folder, "run.footprint")
            _host.waymark("execute", path, "--dest", saved, "--timeout", str(timeout or 1e6))
            self.footprint = MemoryFootprint.load(saved)
        if output:
            warnings.warn(f"{output} is not written: Waymark makes no executed copy of a notebook", stacklevel=2)
        if self.errors:
            warnings.warn(f"{self.nb_path or 'The notebook'} had errors as it ran: see .errors", stacklevel=2)

    @property
    def errors(self) -> list[dict[str, Any]]:
        """Each failed cell, time-out or limit, in the form of a notebook's error output."""
        return [
            {
                "output_type": "error",
                "ename": message.partition(": ")[0],
                "evalue": message.partition(": ")[2],
                "traceback": traceback.splitlines(),
            }
            for message, traceback in _native.failures(run_of(self.footprint))
        ]

    @classmethod
    def from_footprint(cls, footprint: MemoryFootprint) -> StudentImplementation:
        student = cls(None)
        student.footprint = footprint
        return student

    @classmethod
    def combine(cls, impls: Iterable[StudentImplementation]) -> StudentImplementation:
        """As if they had run one after another."""
        return cls.from_footprint(MemoryFootprint.combine(*(each.footprint for each in impls)))

    @classmethod
    def from_cache(
        cls, cache_dir: Path = CACHE_DIR_NAME, combine: bool = True
    ) -> StudentImplementation | list[StudentImplementation]:
        """What `check` blocks have left, in the order in which they ran."""
        import glob  # Slow to import, and seldom needed.

        paths = glob.glob(os.path.join(glob.escape(os.fspath(cache_dir)), _CACHED_RUN.format("*")))
        students = [cls.load(path) for path in sorted(paths, key=lambda path: os.stat(path).st_mtime_ns)]
        return cls.combine(students) if combine else students

    @classmethod
    def load(cls, file: Path) -> StudentImplementation:
        """Reads a footprint file, whatever its name."""
        return cls.from_footprint(MemoryFootprint.load(file))

    def dump(self, dest: Path = "student.footprint") -> None:
        """Writes a footprint file, which the Studio opens too."""
        self.footprint.dump(dest)

    @classmethod
    def loads(cls, data: str) -> StudentImplementation:
        """From what `dumps` gives."""
        import base64  # These are slow to import, and seldom needed.
        import tempfile

        with tempfile.NamedTemporaryFile() as file:
            file.write(base64.b64decode(data))
            file.flush()
            return cls.load(file.name)

    def dumps(self) -> str:
        """The footprint file in Base64."""
        import base64  # These are slow to import, and seldom needed.
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            self.dump(path := os.path.join(folder, "run.footprint"))
            with open(path, "rb") as file:
                return base64.b64encode(file.read()).decode()

    @overload
    def check(self, ref: ReferenceImplementation, group: str | None = None) -> ReferenceResult: ...
    @overload
    def check(self, ref: list[ReferenceImplementation], group: str | None = None) -> list[ReferenceResult]: ...
    def check(
        self, ref: ReferenceImplementation | list[ReferenceImplementation], group: str | None = None
    ) -> ReferenceResult | list[ReferenceResult]:
        if isinstance(ref, list):
            return [self.check(each, group) for each in ref]
        if not isinstance(ref, ReferenceImplementation):
            raise TypeError(f"check takes a reference or a list of them, not {type(ref).__name__}")
        return ref.run(self.footprint, group)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StudentImplementation) and self.footprint == other.footprint


def generate_student_impls(
    paths_or_nbs: Iterable[Path | Notebook], parallel: bool = False, **options: Any
) -> list[StudentImplementation]:
    from concurrent.futures import ThreadPoolExecutor  # Slow to import, and seldom needed.

    with ThreadPoolExecutor(os.cpu_count() if parallel else 1) as pool:
        return list(pool.map(lambda each: StudentImplementation(each, **options), paths_or_nbs))


class check:
    """Traces a `with` block, and prints the report of the references on it.

    In a submission that Waymark runs, or inside another such block, it does nothing and reads no file.
    """

    def __init__(
        self,
        ref: Path | ReferenceImplementation | Sequence[Path | ReferenceImplementation],
        group: str | None = None,
        report_on_error: bool = True,
        show_only: str | None = None,
        cache: bool = True,
        addl_filenames: Sequence[str] = (),
        skip_types: Sequence[type] = (),
    ) -> None:
        given = list(ref) if isinstance(ref, list | tuple) else [ref]
        if not given:
            raise ValueError("check needs at least one reference")
        if not all(isinstance(each, str | os.PathLike | ReferenceImplementation) for each in given):
            raise TypeError("check takes a reference, the path of one, or a list of either")
        self._references = [] if _host.is_traced() else [_loaded(each) for each in given]
        self._group = group
        self._reports_on_error = report_on_error
        self._show_only = show_only
        self._caches = cache
        self._files = addl_filenames
        self._block: TracedBlock | None = None

    def __enter__(self) -> None:
        if not _host.is_traced():
            from waymark_runtime.live.block import TracedBlock

            self._block = None if TracedBlock.current else TracedBlock(sys._getframe(1), self._files)

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if self._block is None:
            return False
        raised = self._block.finish(error)
        if raised is None or self._reports_on_error:
            run = _native.last_run(*self._block.journal())
            self._report(StudentImplementation.from_footprint(MemoryFootprint._of(run)))
        if raised is not None and raised is not error:
            raised.__suppress_context__ = raised.__context__ in (None, error)
            raise raised
        return raised is None and error is not None

    def _report(self, student: StudentImplementation) -> None:
        results = student.check(self._references, self._group)
        print(generate_report(results, self._show_only))
        if self._caches:
            import hashlib  # Slow to import, and seldom needed.

            with contextlib.suppress(OSError):  # The student has the report, also in a folder that is read-only.
                os.makedirs(CACHE_DIR_NAME, exist_ok=True)
                names = repr([(result.name, self._group) for result in results])
                student.dump(os.path.join(CACHE_DIR_NAME, _CACHED_RUN.format(hashlib.sha1(names.encode()).hexdigest())))
                for result in results:
                    result.dump(os.path.join(CACHE_DIR_NAME, f"{os.path.basename(result.name)}_results.json"))


def _loaded(reference: Any) -> ReferenceImplementation:
    return reference if isinstance(reference, ReferenceImplementation) else ReferenceImplementation.load(reference)
