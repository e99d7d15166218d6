"""Patterns for objects: `Value(structural.Node(key=1))`."""

from __future__ import annotations

from typing import Any

from .. import _native
from .invariants import saved_invariants

__all__ = ["structural"]


class _StructuralPattern:
    """Its attributes name a class, a call lists what an instance must have, and `contains_` what must be in it."""

    def __init__(
        self,
        _parents: list[str] | None = None,
        _curr: str | None = None,
        _unnamed_attrs: list[Any] | None = None,
        _elements: list[Any] | None = None,
        **named_attrs: Any,
    ) -> None:
        self._parents = _parents or []
        self._curr = _curr
        self._unnamed_attrs = _unnamed_attrs or []
        self._elements = _elements or []
        self._named_attrs = named_attrs

    def __getattr__(self, name: str) -> _StructuralPattern:
        if name.startswith("__") or "_curr" not in vars(self):
            raise AttributeError(name)
        return _StructuralPattern([*self._parents, self._curr] if self._curr else [], name)

    def __call__(self, /, *unnamed_attrs: Any, **named_attrs: Any) -> _StructuralPattern:
        return _StructuralPattern(self._parents, self._curr, list(unnamed_attrs), self._elements, **named_attrs)

    def contains_(self, *elements: Any) -> _StructuralPattern:
        return _StructuralPattern(self._parents, self._curr, self._unnamed_attrs, list(elements), **self._named_attrs)

    def __eq__(self, other: object) -> bool:
        from .value import Value  # Which imports this module.

        if isinstance(other, _StructuralPattern):
            return pattern_literal(self) == pattern_literal(other)
        annotation = Value(self)
        annotation._untrack()
        return annotation.check_against(other)

    def __repr__(self) -> str:
        parts = [*map(repr, self._unnamed_attrs), *(f"{name}={part!r}" for name, part in self._named_attrs.items())]
        return f"pybryt.structural.{'.'.join([*self._parents, self._curr or ''])}({', '.join(parts)})"


structural = _StructuralPattern()


def holds_pattern(candidate: object) -> bool:
    """Whether it is a pattern, or a list of which one is an element."""
    items = candidate if type(candidate) in (list, tuple) else [candidate]
    return _StructuralPattern in map(type, items)  # type: ignore[call-overload]


def pattern_literal(pattern: object) -> str:
    return _native.literal(_spelled(pattern))


def _spelled(part: Any) -> object:
    """As the objects that the core reads as patterns."""
    from waymark_runtime.rebuilding import stand_in

    from .value import Value

    if isinstance(part, _StructuralPattern):
        lists = {"has_": part._unnamed_attrs, "contains_": part._elements}
        fields = part._named_attrs | {name: items for name, items in lists.items() if items}
        return stand_in(part._curr or "Any", {name: _spelled(field) for name, field in fields.items()})
    if isinstance(part, Value):
        part._untrack()
        options = {"atol": part.atol, "rtol": part.rtol, **saved_invariants(part.invariants)}
        if part.equivalence_fn or "customInvariant" in options:
            raise ValueError("A Value inside a pattern cannot have code of its own. Use an Attribute annotation")
        if holds_pattern(part.value):
            return _spelled(part.value)
        return stand_in("Value", {"value": part.value} | {key: one for key, one in options.items() if one is not None})
    if type(part) in (list, tuple):
        return type(part)(map(_spelled, part))
    return stand_in("Value", {"value": part}) if _native.kind_of(part) == "object" else part
