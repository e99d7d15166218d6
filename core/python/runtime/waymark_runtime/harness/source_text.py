"""Traces a student's file that a test runs from its text, as in `exec(open("work.py").read())`."""

import contextlib
import sys
from types import CodeType
from typing import Any

from waymark_runtime.harness.loading import Importer


def trace_source_text(namespace: dict[str, Any], importer: Importer, paths: frozenset[str]) -> None:
    """Gives a test file an `exec` and a `compile` of its own, which know the student's files by their text."""

    def traced(source: object) -> CodeType | None:
        text = source.decode(errors="replace") if isinstance(source, bytes) else source
        if isinstance(text, str):
            text = text.removeprefix("\ufeff").replace("\r\n", "\n")
            for path in sorted(paths):
                with contextlib.suppress(OSError, SyntaxError):  # The built-in says what is wrong.
                    if importer.source(path) == text:
                        return importer.code(path)
        return None

    def traced_exec(source: Any, /, *arguments: Any, **options: Any) -> None:
        if not arguments and "globals" not in options:
            caller = sys._getframe(1)
            arguments = (caller.f_globals, options.pop("locals", caller.f_locals))
        exec(traced(source) or source, *arguments, **options)

    def traced_compile(source: Any, filename: Any, mode: str, flags: int = 0, *others: Any, **options: Any) -> Any:
        code = traced(source) if mode == "exec" and not flags else None
        return code or compile(source, filename, mode, flags, *others, **options)

    namespace.setdefault("exec", traced_exec)
    namespace.setdefault("compile", traced_compile)
