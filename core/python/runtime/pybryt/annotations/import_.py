"""Annotations that look for an import statement."""

from __future__ import annotations

from typing import Any, ClassVar

from .._documents import Document
from .annotation import Annotation

__all__ = ["ForbidImport", "ImportAnnotation", "RequireImport"]


class ImportAnnotation(Annotation, options={"module": "module"}):
    """A module covers what is inside it. It need not be installed."""

    _required: ClassVar[Document] = {"module": "os"}

    module: str = ""

    def __init__(self, module: str, **options: Any) -> None:
        if not isinstance(module, str):
            raise TypeError(f"{type(self).__name__} takes a module's name, not {module!r}")
        if not all(part.isidentifier() for part in module.split(".")):
            raise ValueError(f"{module!r} is no name of a module, such as 'os' or 'os.path'")
        super().__init__(module=module, **options)


class RequireImport(ImportAnnotation, kind="require-import"):
    """Met when student code imports the module."""


class ForbidImport(ImportAnnotation, kind="forbid-import"):
    """Met when student code never imports the module."""
