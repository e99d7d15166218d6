"""The kinds of annotation, and their results."""

from . import invariants
from .annotation import Annotation
from .call import ForbidCall, RequireCall
from .complexity import ComplexityAnnotation, TimeComplexity, complexities
from .import_ import ForbidImport, ImportAnnotation, RequireImport
from .initial_condition import InitialCondition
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
from .structural import structural
from .type_ import ForbidType
from .value import Attribute, ReturnValue, Value

__all__ = [
    "AndAnnotation",
    "Annotation",
    "AnnotationResult",
    "Attribute",
    "BeforeAnnotation",
    "Collection",
    "ComplexityAnnotation",
    "ForbidCall",
    "ForbidImport",
    "ForbidType",
    "ImportAnnotation",
    "InitialCondition",
    "NotAnnotation",
    "OrAnnotation",
    "RelationalAnnotation",
    "RequireCall",
    "RequireImport",
    "ReturnValue",
    "TimeComplexity",
    "Value",
    "XorAnnotation",
    "complexities",
    "invariants",
    "structural",
]
