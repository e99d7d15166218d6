"""Annotations that are made of others."""

from __future__ import annotations

from typing import Any

from .._documents import Document
from .annotation import Annotation, from_document


class RelationalAnnotation(Annotation):
    """An annotation with children."""

    def __init__(self, *annotations: Annotation, **options: Any) -> None:
        for place, annotation in enumerate(annotations, 1):
            if not isinstance(annotation, Annotation):
                raise ValueError(f"Argument {place} of {type(self).__name__} is no annotation: {annotation!r}")
        self._children = list(annotations)
        super().__init__(**options)

    @property
    def children(self) -> list[Annotation]:
        return self._children

    def _restore(self, document: Document) -> None:
        self._children = [from_document(child) for child in document.get("children", [])]
        super()._restore(document)


class BeforeAnnotation(RelationalAnnotation, kind="before", options={"occurrences": "occurrences"}):
    """Met when all children are, in order: by each leaf's `"first"` match, or by `"any"`."""

    occurrences: str = "first"


class AndAnnotation(RelationalAnnotation, kind="and"):
    """Met when all children are."""


class OrAnnotation(RelationalAnnotation, kind="or"):
    """Met when at least one child is."""


class XorAnnotation(RelationalAnnotation, kind="xor"):
    """Met when exactly one child is."""

    @classmethod
    def joining(cls, left: Annotation, right: Annotation) -> XorAnnotation:
        """`left ^ right`. An Xor without options of its own gives up its children, so `a ^ b ^ c` has three."""
        children: list[Annotation] = []
        for operand in (left, right):
            if isinstance(operand, XorAnnotation) and operand._is_bare():
                operand._untrack()
                children += operand.children
            else:
                children.append(operand)
        return cls(*children)

    def _is_bare(self) -> bool:
        return self._name is None and all(getattr(self, key) == getattr(Annotation, key) for key in self._options)


class NotAnnotation(RelationalAnnotation, kind="not"):
    """Met when its child is not. Given several, it negates their Or."""

    def __init__(self, annotation: Annotation, *others: Annotation, **options: Any) -> None:
        super().__init__(OrAnnotation(annotation, *others) if others else annotation, **options)


class Collection(RelationalAnnotation, kind="collection", options={"enforce_order": "ordered"}):
    """Met when all children are, and with `enforce_order` if they occur in order."""

    enforce_order: bool = False

    def add(self, annotation: Annotation) -> None:
        self._children.append(_checked(annotation))
        annotation._untrack()

    def remove(self, annotation: Annotation) -> None:
        """Removes that very annotation or, failing that, the first that equals it."""
        _checked(annotation)
        places = [place for place, child in enumerate(self._children) if child is annotation]
        if not places and annotation not in self._children:
            raise ValueError(f"The collection does not hold {annotation.name!r}")
        del self._children[places[0] if places else self._children.index(annotation)]


def _checked(annotation: Annotation) -> Annotation:
    if not isinstance(annotation, Annotation):
        raise TypeError(f"A collection holds annotations, not {annotation!r}")
    return annotation
