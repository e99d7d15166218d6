"""Functions in reference JSON, as far as a script that has none needs to know. The rest is slow to import."""

from __future__ import annotations

from typing import Any


class SavedCode:
    """A function that was read from a reference, as its source. It is only ever run in a sandbox."""

    def __init__(self, source: str | list[str]) -> None:
        self.source = source if isinstance(source, str) else "\n".join(source)
        self.__name__ = "custom"

    def __call__(self, *_: object) -> Any:
        raise RuntimeError("Code from a saved reference runs only in the sandbox, when its annotation is checked")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SavedCode) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __repr__(self) -> str:
        return self.source


def source_of(function: object) -> str:
    if isinstance(function, SavedCode):
        return function.source
    from ._code import CodeWriter

    writer = CodeWriter()
    return writer.ending_in(writer.expression(function))
