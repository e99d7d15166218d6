"""Classes of growth. The core fits them: see docs/complexity.md."""

from __future__ import annotations

from typing import Any

from ..._documents import Document
from ..._saved_code import SavedCode


class complexity:
    """A class of your own derives from this. Its `transform_n` takes an array of sizes and gives a row of terms for
    each, the fastest-growing last, and the steps are fitted as a weighted sum of them after `transform_t`."""

    @staticmethod
    def transform_n(n: Any) -> Any:
        raise NotImplementedError("A complexity class needs a static method `transform_n`")

    @staticmethod
    def transform_t(t: Any) -> Any:
        return t

    def __or__(self, other: complexity | ComplexityUnion) -> ComplexityUnion:
        return ComplexityUnion.from_or(self, other)

    def __repr__(self) -> str:
        return self._name()

    def _name(self) -> str:
        return type(self).__name__.lstrip("_")

    def _document(self) -> Document:
        """As an element of `customClasses`."""
        from ..._code import CodeWriter

        writer = CodeWriter(["sizes", "steps"])
        array = f"{writer.expression(__import__('numpy'))}.array"
        terms = f"({writer.expression(self.transform_n)})({array}(sizes)).tolist()"
        is_plain = self.transform_t is complexity.transform_t
        targets = "steps" if is_plain else f"({writer.expression(self.transform_t)})({array}(steps)).tolist()"
        return {"name": self._name(), "code": writer.ending_in(f"lambda sizes, steps: ({terms}, {targets})")}


class _BuiltIn(complexity):
    def __init__(self, name: str) -> None:
        self.name = name

    def _name(self) -> str:
        return self.name

    def __deepcopy__(self, _: object) -> _BuiltIn:
        return self


class _Saved(complexity):
    """A custom class that was read from a reference."""

    def __init__(self, document: Document) -> None:
        self.name = str(document["name"])
        self.code = SavedCode(document["code"])

    def _name(self) -> str:
        return self.name

    def _document(self) -> Document:
        return {"name": self.name, "code": self.code.source}


constant = _BuiltIn("constant")
logarithmic = _BuiltIn("logarithmic")
square_root = _BuiltIn("square-root")
linear = _BuiltIn("linear")
linearithmic = _BuiltIn("linearithmic")
quadratic = _BuiltIn("quadratic")
cubic = _BuiltIn("cubic")
quartic = _BuiltIn("quartic")
exponential = _BuiltIn("exponential")

complexity_classes = [constant, logarithmic, square_root, linear, linearithmic, quadratic, cubic, quartic, exponential]


class ComplexityUnion:
    """Any of several classes: `linear | linearithmic`."""

    def __init__(self, *complexity_classes: complexity) -> None:
        self._complexity_classes = list(complexity_classes)

    @classmethod
    def from_or(cls, left: complexity | ComplexityUnion, right: complexity | ComplexityUnion) -> ComplexityUnion:
        return cls(*members_of(left), *members_of(right))

    def add_complexity(self, complexity_class: complexity) -> None:
        self._complexity_classes.append(complexity_class)

    def get_complexities(self) -> list[complexity]:
        return list(self._complexity_classes)

    def __or__(self, other: complexity | ComplexityUnion) -> ComplexityUnion:
        return self.from_or(self, other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ComplexityUnion) and set(self._complexity_classes) == set(other._complexity_classes)

    def __repr__(self) -> str:
        return " | ".join(map(repr, self._complexity_classes))


def members_of(classes: complexity | ComplexityUnion) -> list[complexity]:
    if not isinstance(classes, complexity | ComplexityUnion):
        raise TypeError(f"{classes!r} is no complexity class")
    return classes.get_complexities() if isinstance(classes, ComplexityUnion) else [classes]
