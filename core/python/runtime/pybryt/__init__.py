"""PyBryt's interface for writing and running references, on Waymark's evaluation core."""

from .annotations import (
    AndAnnotation,
    Annotation,
    AnnotationResult,
    BeforeAnnotation,
    Collection,
    ForbidCall,
    NotAnnotation,
    OrAnnotation,
    RelationalAnnotation,
    RequireCall,
    ReturnValue,
    Value,
    XorAnnotation,
)
from .execution import Event, MemoryFootprint, MemoryFootprintValue, no_tracing
from .reference import ReferenceImplementation, ReferenceResult, generate_report
from .student import StudentImplementation, check, generate_student_impls

__version__ = "0.7.0+waymark"

__all__ = [
    "AndAnnotation",
    "Annotation",
    "AnnotationResult",
    "BeforeAnnotation",
    "Collection",
    "Event",
    "ForbidCall",
    "MemoryFootprint",
    "MemoryFootprintValue",
    "NotAnnotation",
    "OrAnnotation",
    "ReferenceImplementation",
    "ReferenceResult",
    "RelationalAnnotation",
    "RequireCall",
    "ReturnValue",
    "StudentImplementation",
    "Value",
    "XorAnnotation",
    "check",
    "generate_report",
    "generate_student_impls",
    "no_tracing",
]


def __getattr__(name: str) -> object:
    raise AttributeError(f"Waymark's pybryt package has no {name!r}. It offers {', '.join(__all__)}.")
