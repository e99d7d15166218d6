"""The classes of growth, under their short name."""

from .annotations.complexity.complexities import (
    ComplexityUnion,
    complexity,
    complexity_classes,
    constant,
    cubic,
    exponential,
    linear,
    linearithmic,
    logarithmic,
    quadratic,
    quartic,
    square_root,
)

__all__ = [
    "ComplexityUnion",
    "complexity",
    "complexity_classes",
    "constant",
    "cubic",
    "exponential",
    "linear",
    "linearithmic",
    "logarithmic",
    "quadratic",
    "quartic",
    "square_root",
]
