"""The verdict on one annotation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _native
from ..execution import MemoryFootprint, run_of

if TYPE_CHECKING:
    from .annotation import Annotation


class AnnotationResultMessage(NamedTuple):
    """A line of feedback."""

    message: str
    name: str | None
    satisfied: bool


class AnnotationResult:
    """An annotation's verdict on a footprint: `"met"`, `"unmet"` or `"undecided"`."""

    def __init__(
        self,
        annotation: Annotation,
        footprint: MemoryFootprint,
        evaluation: _native.Evaluation,
        outcome: _native.Outcome,
    ) -> None:
        self.annotation = annotation
        self._footprint = footprint
        self._evaluation = evaluation
        self._id, self.verdict, self._step, _, outcomes = outcome
        self.children = [
            AnnotationResult(child, footprint, evaluation, child_outcome)
            for child, child_outcome in zip(annotation.children, outcomes, strict=True)
        ]

    @property
    def satisfied(self) -> bool:
        return self.verdict == "met"

    @property
    def satisfied_at(self) -> int:
        """The time by which it was met, or -1."""
        return _native.time_at(run_of(self._footprint), self._step) if self.satisfied and self._step >= 0 else -1

    @property
    def timestamp(self) -> int:
        """The time of a leaf's match, or -1."""
        return -1 if self.children else self.satisfied_at

    @property
    def name(self) -> str:
        return self.annotation.name

    @property
    def group(self) -> str | None:
        return self.annotation.group

    @property
    def value(self) -> Any:
        """What a leaf matched, the class that a complexity found, the value of an only child, or None."""
        if class_named := getattr(self.annotation, "_class_named", None):
            return class_named(_native.growth(self._evaluation, self._id))
        if self.children:
            return self.children[0].value if len(self.children) == 1 else None
        return self._footprint.get_value(self._step).value if self._step >= 0 else None

    @property
    def messages(self) -> list[AnnotationResultMessage]:
        lines = _native.messages(self._evaluation, self._id)
        return [AnnotationResultMessage(text, name or None, satisfied) for text, name, satisfied in lines]

    @property
    def explanation(self) -> str:
        """The evidence in one line. It shows expected values, so it is not for students."""
        return _native.explain(self._evaluation, self._id)

    def to_dict(self) -> dict[str, Any]:
        return {
            "satisfied": self.satisfied,
            "satisfied_at": self.satisfied_at,
            "annotation": self.annotation.to_dict(),
            "children": [child.to_dict() for child in self.children],
        }

    def __repr__(self) -> str:
        return f"AnnotationResult(satisfied={self.satisfied}, annotation={self.annotation!r})"
