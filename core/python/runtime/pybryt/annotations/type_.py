"""The annotation that rules out a type."""

from __future__ import annotations

from typing import Any, ClassVar

from .._documents import Document
from .annotation import Annotation

__all__ = ["ForbidType"]


class ForbidType(
    Annotation,
    kind="forbid-type",
    options={"type_": "type"} | {key: key for key in ("function", "variable", "test", "kinds")},
):
    """Met when student code has no value of the type, which is a class or its name. A test's input does not count."""

    _required: ClassVar[Document] = {"type": "set"}

    type_: type | str = ""
    function: str | None = None
    variable: str | None = None
    test: str | None = None
    kinds: str | list[str] | None = None

    def __init__(self, type_: type | str, **options: Any) -> None:
        if not isinstance(type_, type | str) or not type_:
            raise TypeError(f"ForbidType takes a class, not {type_!r}")
        super().__init__(type_=type_, **options)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"type_": str(self.type_)}

    def _saved(self, attribute: str) -> object:
        return getattr(self.type_, "__name__", self.type_) if attribute == "type_" else super()._saved(attribute)
