"""Annotations that look for a call."""

from __future__ import annotations

from typing import Any, ClassVar

from .._documents import Document
from .annotation import Annotation


class _CallAnnotation(Annotation, options={key: key for key in ("callee", "function", "test")}):
    _required: ClassVar[Document] = {"callee": "f"}

    callee: str = ""
    function: str | None = None
    test: str | None = None

    def __init__(self, callee: str, **options: Any) -> None:
        if not isinstance(callee, str) or not callee:
            raise TypeError(f"{type(self).__name__} takes a name such as 'sorted' or 'list.sort', not {callee!r}")
        super().__init__(callee=callee, **options)


class RequireCall(_CallAnnotation, kind="require-call"):
    """Met when student code calls `callee`. The option `function` names the caller."""


class ForbidCall(_CallAnnotation, kind="forbid-call"):
    """Met when student code never calls `callee`. The option `function` names the caller."""
