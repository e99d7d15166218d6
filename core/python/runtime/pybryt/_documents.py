"""Annotations reach the core as reference JSON, so that the core alone decides what is valid."""

from __future__ import annotations

import functools
import json
from typing import Any, SupportsFloat

from . import _native

Document = dict[str, Any]


class LiteralText(str):
    """The text of a stored value that is no plain Python literal, such as an array or an object."""

    def __repr__(self) -> str:
        return str(self)


def value_of(literal: str) -> object:
    """A stored value as a Python object where that needs no code to be run, else as its text."""
    import ast  # Slow to import, and seldom needed.

    try:
        return ast.literal_eval(literal)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return LiteralText(literal)


def compiled(name: str, annotations: list[Document], display_name: str | None = None) -> _native.Reference:
    document = {
        "version": _native.FORMAT_VERSION,
        "name": name,
        "displayName": display_name,
        "annotations": annotations,
    }
    return _parsed(json.dumps(document, default=_plain, allow_nan=False), name)


@functools.lru_cache(maxsize=16)
def _parsed(text: str, name: str) -> _native.Reference:
    return _native.parse_reference(text.encode(), f"Reference {name!r}".encode())


def _plain(option: object) -> object:
    if isinstance(option, set | frozenset):
        return sorted(option)
    if isinstance(option, SupportsFloat):
        number = float(option)
        return int(number) if number.is_integer() else number
    raise TypeError(f"An annotation's option cannot be {option!r}")
