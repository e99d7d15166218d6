"""What all annotations share: options, tracking, operators and their form in reference JSON."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from typing import Any, ClassVar

from .. import _native
from .._documents import Document, compiled
from ..execution import MemoryFootprint, is_complexity_tracing_enabled, run_of
from .result import AnnotationResult

_tracked: list[Annotation] = []  # By ascending number.
_classes: dict[str, type[Annotation]] = {}


class Annotation:
    """One demand on a run. Each option can be given as an argument, or be set later as an attribute."""

    _kind: ClassVar[str]
    # The attributes that a kind saves, and their keys in reference JSON. Subclasses add to those of their base.
    _options: ClassVar[dict[str, str]] = {
        "group": "group",
        "limit": "limit",
        "points": "points",
        "success_message": "successMessage",
        "failure_message": "failureMessage",
    }
    # The least that a valid document of the kind holds.
    _required: ClassVar[Document] = {}
    _options_of_any_kind: ClassVar[set[str]] = set()
    _numbers = itertools.count(1)

    group: str | None = None
    limit: int | None = None
    points: float = 1
    success_message: str | None = None
    failure_message: str | None = None

    _name: str | None = None
    _origin: Document | None = None

    def __init_subclass__(cls, kind: str | None = None, options: dict[str, str] | None = None) -> None:
        cls._options = cls._options | (options or {})
        cls._options_of_any_kind.update(cls._options)
        if kind is not None:
            cls._kind = kind
            _classes[kind] = cls

    def __init__(self, **options: Any) -> None:
        if not hasattr(self, "_kind") or _decides_for_itself(type(self)):
            raise TypeError(
                f"{type(self).__name__} is your own kind of annotation, which Waymark cannot evaluate. "
                "Give a Value an equivalence_fn or an invariant instead"
            )
        for option, value in options.items():
            if option != "name" and option not in self._options:
                known = ", ".join(["name", *self._options])
                raise TypeError(f"{type(self).__name__} has no option {option!r}. It takes {known}.")
            setattr(self, option, value)
        self._number = next(Annotation._numbers)
        for child in reversed(self.children):
            child._untrack()
        if not is_complexity_tracing_enabled():
            _tracked.append(self)

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute in self._options_of_any_kind and attribute not in self._options:
            raise AttributeError(f"{type(self).__name__} has no option {attribute!r}")
        super().__setattr__(attribute, value)
        if value is not None and (attribute in self._options or attribute == "name"):
            self._check_option(attribute)
        elif not attribute.startswith("_") and not hasattr(type(self), attribute):
            import difflib  # Slow to import, and seldom needed.

            for meant in difflib.get_close_matches(attribute, self._options, n=1, cutoff=0.85):
                raise AttributeError(f"{type(self).__name__} has no option {attribute!r}. Did you mean {meant!r}?")

    def _check_option(self, attribute: str) -> None:
        """Asks the core at once, so that the error points at the line that set the option."""
        key = self._options.get(attribute, attribute)
        document = {"kind": self._kind, **self._required, key: self._saved(attribute)}
        try:
            compiled("", [document])
        except ValueError as error:
            cause = str(error).partition(f"annotations[0].{key}")[2].partition(": ")[2]
            raise ValueError(f"{attribute}: {cause or error}") from None

    def _saved(self, attribute: str) -> object:
        value = getattr(self, attribute)
        if attribute in ("name", "_name", "group") and type(value) is int:
            return str(value)
        if attribute == "kinds" and value is not None:
            return [value] if isinstance(value, str) else sorted(value)
        return bool(value) if isinstance(getattr(type(self), attribute), bool) else value

    @property
    def name(self) -> str:
        """Without one of its own an annotation is numbered, and that name is not saved."""
        return f"Annotation {self._number}" if self._name is None else self._name

    @name.setter
    def name(self, name: str | None) -> None:
        self._name = name

    @property
    def children(self) -> Sequence[Annotation]:
        return []

    @staticmethod
    def get_tracked_annotations() -> list[Annotation]:
        """The annotations made so far that are no other's child."""
        return _tracked

    @staticmethod
    def reset_tracked_annotations() -> None:
        _tracked.clear()
        Annotation._numbers = itertools.count(1)

    def check(self, footprint: MemoryFootprint) -> AnnotationResult:
        evaluation = _native.evaluate_each(run_of(footprint), compiled(repr(self), [self._document()]))
        return AnnotationResult(self, footprint, evaluation, _native.summary(evaluation)[-1][0])

    def before(self, other_annotation: Annotation, **options: Any) -> relation.BeforeAnnotation:
        return relation.BeforeAnnotation(self, other_annotation, **options)

    def after(self, other_annotation: Annotation, **options: Any) -> relation.BeforeAnnotation:
        return relation.BeforeAnnotation(other_annotation, self, **options)

    def __and__(self, other: Annotation) -> relation.AndAnnotation:
        return relation.AndAnnotation(self, other)

    def __or__(self, other: Annotation) -> relation.OrAnnotation:
        return relation.OrAnnotation(self, other)

    def __xor__(self, other: Annotation) -> relation.XorAnnotation:
        return relation.XorAnnotation.joining(self, other)

    def __invert__(self) -> relation.NotAnnotation:
        return relation.NotAnnotation(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Annotation) and self._document() == other._document()

    def __repr__(self) -> str:
        return f"pybryt.{type(self).__name__}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            **{option: getattr(self, option) for option in self._options},
            "children": [child.to_dict() for child in self.children],
            "type": type(self).__name__.removesuffix("Annotation").lower(),
        }

    def _untrack(self) -> None:
        place = bisect.bisect_left(_tracked, self._number, key=lambda annotation: annotation._number)
        if place < len(_tracked) and _tracked[place] is self:
            del _tracked[place]

    def _document(self, depth: int = 1) -> Document:
        """This annotation in reference JSON, without the options that have their defaults."""
        if depth > _native.MAX_DEPTH:
            raise ValueError(
                f"Annotations are nested more than {_native.MAX_DEPTH} deep. "
                "Give a long chain to one BeforeAnnotation, AndAnnotation or OrAnnotation instead."
            )
        document: Document = {"kind": self._kind}
        for attribute, key in (*self._options.items(), ("_name", "name"), ("_origin", "origin")):
            value, default = getattr(self, attribute), getattr(type(self), attribute)
            if value is not None and value != default:
                document[key] = self._saved(attribute)
        if self.children:
            document["children"] = [child._document(depth + 1) for child in self.children]
        return document

    def _restore(self, document: Document) -> None:
        """Takes the place of __init__ for an annotation that is read from a valid document."""
        self._number = next(Annotation._numbers)
        self._name = document.get("name")
        self._origin = document.get("origin")
        for attribute, key in self._options.items():
            if key in document:
                vars(self)[attribute] = document[key]


def _decides_for_itself(cls: type) -> bool:
    """Whether it overrides one of PyBryt's methods that give a verdict, none of which the core would call."""
    methods = {"check", "check_against", "check_values_equal", "_check_observed_value", "_get_satisfying_index"}
    own = [base for base in cls.__mro__[:-1] if not base.__module__.startswith("pybryt.")]
    return any(methods & vars(base).keys() for base in own)


def from_document(document: Document) -> Annotation:
    annotation = object.__new__(_classes[document["kind"]])
    annotation._restore(document)
    return annotation


from . import relation  # noqa: E402 - Its classes derive from Annotation, whose operators make them.
