"""Differences between two values that an annotation can be told to overlook."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import _native
from .._documents import Document
from .._saved_code import SavedCode, source_of

__all__ = ["invariant", "list_permutation", "matrix_transpose", "string_capitalization"]


class invariant:
    """A subclass's static `run` takes a list of values and gives their variants. Calling the class does the same."""

    def __new__(cls, values: list[Any], **options: Any) -> Any:
        return cls.run(values, **options)

    @staticmethod
    def run(values: list[Any]) -> list[Any]:
        raise NotImplementedError("An invariant needs a static method `run`")


def _variants(values: list[Any], name: str) -> list[Any]:
    return [variant for value in values for variant in _native.variants(value, [name])]


class string_capitalization(invariant):
    """Letter case."""

    @staticmethod
    def run(values: list[Any]) -> list[Any]:
        return _variants(values, "string_capitalization")


class matrix_transpose(invariant):
    """Whether an array or a list of rows is transposed."""

    @staticmethod
    def run(values: list[Any]) -> list[Any]:
        return _variants(values, "matrix_transpose")


class list_permutation(invariant):
    """The order of a list's elements."""

    @staticmethod
    def run(values: list[Any]) -> list[Any]:
        return _variants(values, "list_permutation")


_BUILT_IN = (string_capitalization, matrix_transpose, list_permutation)


def saved_invariants(invariants: Iterable[Any]) -> Document:
    """The core applies the built-in ones first and in its own order, so from where that would differ they are code."""
    rest = list(invariants)
    names = [rest.pop(0).__name__ for known in _BUILT_IN if rest and rest[0] is known]
    document: Document = {"invariants": names} if names else {}
    steps = [each.run if isinstance(each, type) and issubclass(each, invariant) else each for each in rest]
    if len(steps) == 1:
        document["customInvariant"] = source_of(steps[0])
    elif steps:
        from .._code import CodeWriter

        writer, chain = CodeWriter(["values"]), "values"
        for step in steps:
            chain = f"({writer.expression(step)})({chain})"
        document["customInvariant"] = writer.ending_in(f"lambda values: {chain}")
    return document


def restored_invariants(document: Document) -> list[Any]:
    known = [each for each in _BUILT_IN if each.__name__ in document.get("invariants", ())]
    return [*known, SavedCode(document["customInvariant"])] if "customInvariant" in document else known
