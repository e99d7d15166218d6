"""The kinds of annotation, and their results."""

from .annotation import Annotation
from .call import ForbidCall, RequireCall
from .relation import (
    AndAnnotation,
    BeforeAnnotation,
    Collection,
    NotAnnotation,
    OrAnnotation,
    RelationalAnnotation,
    XorAnnotation,
)
from .result import AnnotationResult
from .value import ReturnValue, Value

__all__ = [
    "AndAnnotation",
    "Annotation",
    "AnnotationResult",
    "BeforeAnnotation",
    "Collection",
    "ForbidCall",
    "NotAnnotation",
    "OrAnnotation",
    "RelationalAnnotation",
    "RequireCall",
    "ReturnValue",
    "Value",
    "XorAnnotation",
]
