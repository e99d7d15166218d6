"""Time complexity: the annotation and the classes of growth."""

from . import complexities
from .annotation import ComplexityAnnotation, TimeComplexity

__all__ = ["ComplexityAnnotation", "TimeComplexity", "complexities"]
