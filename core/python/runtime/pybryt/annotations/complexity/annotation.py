"""The annotation on how work grows."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from ..._documents import Document
from ..annotation import Annotation
from . import complexities

_OPTIONS = {"function": "of", "at_most": "atMost", "argument": "argument", "test": "test"}


class ComplexityAnnotation(Annotation, options=_OPTIONS):
    """What is measured has the annotation's `name`, unless `function` gives another."""

    _required: ClassVar[Document] = {"of": "f"}

    function: str | None = None
    at_most: bool = False
    argument: int | None = None
    test: str | None = None

    def __init__(
        self,
        complexity: complexities.complexity | complexities.ComplexityUnion,
        addl_complexities: Iterable[complexities.complexity] = (),
        **options: Any,
    ) -> None:
        if options.get("name") is None and options.get("function") is None:
            raise ValueError("Say what to measure: a block or function as `name`, or a function as `function`")
        if not isinstance(complexity, complexities.complexity | complexities.ComplexityUnion):
            raise ValueError(f"{complexity!r} is no complexity class, such as complexities.linear")
        self.complexity = complexity
        self.addl_complexities = list(addl_complexities)
        super().__init__(**options)

    def _class_named(self, name: str) -> complexities.complexity | None:
        known = [*complexities.members_of(self.complexity), *self.addl_complexities, *complexities.complexity_classes]
        return next((each for each in known if each._name() == name), None)

    def _document(self, depth: int = 1) -> Document:
        wanted, built_in = complexities.members_of(self.complexity), complexities.complexity_classes
        rivals = [each for each in self.addl_complexities if each not in (*wanted, *built_in)]
        return super()._document(depth) | {
            "of": self.name if self.function is None else self.function,
            "classes": [each._name() for each in wanted if each in built_in],
            "customClasses": [
                *(each._document() for each in wanted if each not in built_in),
                *(each._document() | {"rival": True} for each in rivals),
            ],
        }

    def _restore(self, document: Document) -> None:
        custom = document.get("customClasses", [])
        wanted = [
            *(each for each in complexities.complexity_classes if each._name() in document.get("classes", ())),
            *(complexities._Saved(each) for each in custom if not each.get("rival")),
        ]
        self.complexity = wanted[0] if len(wanted) == 1 else complexities.ComplexityUnion(*wanted)
        self.addl_complexities = [complexities._Saved(each) for each in custom if each.get("rival")]
        super()._restore(document)


class TimeComplexity(ComplexityAnnotation, kind="time-complexity"):
    """Met when the steps of `check_time_complexity` blocks, or of a function that tests call, grow as asked."""
