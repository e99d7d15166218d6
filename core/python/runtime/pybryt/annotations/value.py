"""Annotations that look for a value."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from .. import _native
from .._documents import Document, LiteralText, compiled, value_of
from .._saved_code import SavedCode, source_of
from ..debug import _debug_mode_enabled
from ..execution import MemoryFootprint, run_of
from .annotation import Annotation
from .initial_condition import InitialCondition, saved_condition
from .invariants import restored_invariants, saved_invariants
from .structural import holds_pattern, pattern_literal

_MATCH_OPTIONS = {
    "atol": "atol",
    "rtol": "rtol",
    "enforce_type": "enforceType",
    "ignore_index": "ignoreIndex",
    "ignore_column_order": "ignoreColumnOrder",
}
_SCOPE = {key: key for key in ("function", "variable", "test", "kinds")}
_EXPECTATION = ("value", "pattern", "conditions", "formula")


class _ValueQuery(Annotation, options=_MATCH_OPTIONS | _SCOPE):
    _required: ClassVar[Document] = {"value": "0"}

    atol: float | None = None
    rtol: float | None = None
    enforce_type: bool = False
    ignore_index: bool = False
    ignore_column_order: bool = False
    function: str | None = None
    variable: str | None = None
    test: str | None = None
    kinds: str | Iterable[str] | None = None

    invariants: Sequence[Any] = ()
    equivalence_fn: Callable[[Any, Any], object] | None = None
    _expectation: Document

    def __init__(self, invariants: Iterable[Any] = (), equivalence_fn: Any = None, **options: Any) -> None:
        if _debug_mode_enabled() and equivalence_fn and (options.get("atol"), options.get("rtol")) != (None, None):
            raise ValueError("A tolerance has no effect beside an equivalence_fn")
        self.invariants = list(invariants or ())
        self.equivalence_fn = equivalence_fn
        super().__init__(**options)

    def __setattr__(self, attribute: str, value: Any) -> None:
        if attribute in ("invariants", "equivalence_fn"):
            for function in value if attribute == "invariants" else [] if value is None else [value]:
                if not callable(function):
                    raise TypeError(f"{attribute}: {function!r} cannot be called")
        super().__setattr__(attribute, value)

    def check_against(self, other_value: Any) -> bool:
        """Whether one value matches, wherever it might be seen."""
        document = {key: item for key, item in self._document().items() if key not in _SCOPE}
        if "conditions" in document:
            raise ValueError("An initial condition has no value without a footprint, so use check()")
        document["kind"] = document["kind"].removeprefix("return-")
        run = run_of(MemoryFootprint.from_values(other_value, 0))
        return _native.summary(_native.evaluate_each(run, compiled(repr(self), [document])))[0]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "kinds": self._saved("kinds"),
            "invariants": [one.__name__ for one in self.invariants],
        }

    def _document(self, depth: int = 1) -> Document:
        """Functions are written only now, since they may use what was defined after the annotation."""
        document = super()._document(depth) | self._expectation
        if self.invariants:
            document |= saved_invariants(self.invariants)
        if self.equivalence_fn is not None:
            document["comparison"] = source_of(self.equivalence_fn)
        return document

    def _restore(self, document: Document) -> None:
        self._expectation = {key: document[key] for key in _EXPECTATION if key in document}
        self.invariants = restored_invariants(document)
        self.equivalence_fn = SavedCode(document["comparison"]) if "comparison" in document else None
        super()._restore(document)


class Value(_ValueQuery, kind="value"):
    """Met when an observation matches `value` as it is now: changing it later does not change the annotation.

    The value may be a structural pattern or an InitialCondition.
    """

    def __init__(
        self,
        value: Any,
        atol: float | None = None,
        rtol: float | None = None,
        invariants: Iterable[Any] = (),
        equivalence_fn: Callable[[Any, Any], object] | None = None,
        **options: Any,
    ) -> None:
        self.value = value
        super().__init__(invariants, equivalence_fn, atol=atol, rtol=rtol, **options)

    @property
    def value(self) -> Any:
        saved = self._expectation
        if hasattr(self, "_value"):
            return self._value
        if "conditions" in saved:
            return InitialCondition(saved["conditions"][0], [SavedCode(saved["formula"])] if "formula" in saved else [])
        return value_of(saved["value"])

    @value.setter
    def value(self, value: Any) -> None:
        if isinstance(value, InitialCondition):
            self._expectation = {}
        elif holds_pattern(value):
            self._expectation = {"value": pattern_literal(value), "pattern": True}
        else:
            self._expectation = {"value": str(value) if isinstance(value, LiteralText) else _native.literal(value)}
        self._value = value
        with contextlib.suppress(TypeError):
            self._value = copy.copy(value)

    @staticmethod
    def check_values_equal(
        value: Any, other_value: Any, atol: float | None = None, rtol: float | None = None, equivalence_fn: Any = None
    ) -> bool:
        annotation = Value(value, atol, rtol, equivalence_fn=equivalence_fn)
        annotation._untrack()
        return annotation.check_against(other_value)

    def _document(self, depth: int = 1) -> Document:
        return super()._document(depth) | ({} if self._expectation else saved_condition(self._value))


class ReturnValue(Value, kind="return-value"):
    """Met when a student's function returns or yields a match."""


class Attribute(_ValueQuery, kind="attribute"):
    """Met when one object has all of these attributes of `obj`. With `enforce_type`, it must be of the same class."""

    def __init__(self, obj: Any, attrs: str | list[str], enforce_type: bool = False, **options: Any) -> None:
        from waymark_runtime.rebuilding import stand_in

        names = [attrs] if isinstance(attrs, str) else attrs
        if not isinstance(names, list | tuple) or not names or not all(isinstance(name, str) for name in names):
            raise TypeError(f"Attribute takes a name or a list of names, not {attrs!r}")
        if isinstance(obj, InitialCondition):
            raise TypeError("Attribute takes an object, not an initial condition")
        fields = {name: getattr(obj, name) for name in names}
        self._expectation = {"value": _native.literal(stand_in(type(obj).__name__, fields))}
        self._names = list(names)
        super().__init__(enforce_type=enforce_type, **options)
        computed = [name for name in names if isinstance(getattr(type(obj), name, None), property)]
        if (computed or _native.kind_of(obj) != "object") and not (self.equivalence_fn or self.check_against(obj)):
            self._untrack()
            raise ValueError(
                f"A footprint does not keep {' and '.join(names)} of a {type(obj).__name__}. "
                "Annotate the value itself, or the fields that it is worked out from"
            )

    def to_dict(self) -> dict[str, Any]:
        names = getattr(self, "_names", None) or list(vars(_native.rebuild_literal(self._expectation["value"])))
        return super().to_dict() | {"attributes": names}
