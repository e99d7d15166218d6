"""The annotation that rules out a type."""

from __future__ import annotations

from typing import Any, ClassVar

from .._documents import Document
from .annotation import Annotation

__all__ = ["ForbidType"]

# Classes are registered with these, or resemble them, and seldom derive from them.
_ABSTRACT_MODULES = ("collections.abc", "numbers", "typing")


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
        if type(type_) is not type and getattr(type_, "__module__", "") in _ABSTRACT_MODULES:
            raise ValueError(f"A footprint does not tell which classes count as {type_!r}, so forbid each of them")
        super().__init__(type_=type_, **options)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"type_": str(self.type_)}

    def _saved(self, attribute: str) -> object:
        return getattr(self.type_, "__name__", self.type_) if attribute == "type_" else super()._saved(attribute)
