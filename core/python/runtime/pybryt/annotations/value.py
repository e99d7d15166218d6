"""Annotations that look for a value."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterable
from typing import Any, ClassVar

from .. import _native
from .._documents import Document, LiteralText, compiled, value_of
from ..execution import MemoryFootprint, run_of
from .annotation import Annotation

_MATCH_OPTIONS = {
    "atol": "atol",
    "rtol": "rtol",
    "enforce_type": "enforceType",
    "ignore_index": "ignoreIndex",
    "ignore_column_order": "ignoreColumnOrder",
}
_SCOPE = {key: key for key in ("function", "variable", "test", "kinds")}


class Value(Annotation, kind="value", options=_MATCH_OPTIONS | _SCOPE):
    """Met when an observation matches `value` as it is now: changing it later does not change the annotation."""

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

    # A tuple, since appending to a list would be ignored.
    invariants: tuple[()] = ()
    equivalence_fn: None = None

    def __init__(
        self,
        value: Any,
        atol: float | None = None,
        rtol: float | None = None,
        invariants: Iterable[object] = (),
        equivalence_fn: object = None,
        **options: Any,
    ) -> None:
        _refuse("invariants", invariants)
        _refuse("equivalence_fn", equivalence_fn)
        self.value = value
        super().__init__(atol=atol, rtol=rtol, **options)

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute in ("invariants", "equivalence_fn"):
            _refuse(attribute, value)
        else:
            super().__setattr__(attribute, value)

    @property
    def value(self) -> Any:
        return self._value if hasattr(self, "_value") else value_of(self._literal)

    @value.setter
    def value(self, value: Any) -> None:
        self._literal = str(value) if isinstance(value, LiteralText) else _native.literal(value)
        self._value = value
        with contextlib.suppress(TypeError):
            self._value = copy.copy(value)

    def check_against(self, other_value: Any) -> bool:
        """Whether one value matches, wherever it might be seen."""
        document = {key: item for key, item in self._document().items() if key not in _SCOPE} | {"kind": "value"}
        run = run_of(MemoryFootprint.from_values(other_value, 0))
        return _native.summary(_native.evaluate_each(run, compiled(repr(self), [document])))[0]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"kinds": self._kind_list(), "invariants": []}

    def _kind_list(self) -> list[str] | None:
        if self.kinds is None:
            return None
        return [self.kinds] if isinstance(self.kinds, str) else sorted(self.kinds)

    def _saved(self, attribute: str) -> object:
        return self._kind_list() if attribute == "kinds" else super()._saved(attribute)

    def _document(self, depth: int = 1) -> Document:
        return super()._document(depth) | {"value": self._literal}

    def _restore(self, document: Document) -> None:
        self._literal = document["value"]
        super()._restore(document)


class ReturnValue(Value, kind="return-value"):
    """Met when a student's function returns or yields a match."""


def _refuse(option: str, value: object) -> None:
    if value:
        raise NotImplementedError(f"Waymark does not support PyBryt's option {option!r}")
