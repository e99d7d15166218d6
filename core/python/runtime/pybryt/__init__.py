"""PyBryt's interface for writing and running references, on Waymark's evaluation core."""

from . import complexities, invariants
from .annotations import (
    AndAnnotation,
    Annotation,
    AnnotationResult,
    Attribute,
    BeforeAnnotation,
    Collection,
    ComplexityAnnotation,
    ForbidCall,
    ForbidImport,
    ForbidType,
    ImportAnnotation,
    InitialCondition,
    NotAnnotation,
    OrAnnotation,
    RelationalAnnotation,
    RequireCall,
    RequireImport,
    ReturnValue,
    TimeComplexity,
    Value,
    XorAnnotation,
    structural,
)
from .complexity import TimeComplexityChecker
from .debug import debug_mode, disable_debug_mode, enable_debug_mode
from .execution import (
    Event,
    MemoryFootprint,
    MemoryFootprintValue,
    TimeComplexityResult,
    check_time_complexity,
    no_tracing,
    set_initial_conditions,
)
from .reference import ReferenceImplementation, ReferenceResult, generate_report
from .student import StudentImplementation, check, generate_student_impls

__version__ = "0.7.0+waymark"

__all__ = [
    "AndAnnotation",
    "Annotation",
    "AnnotationResult",
    "Attribute",
    "BeforeAnnotation",
    "Collection",
    "ComplexityAnnotation",
    "Event",
    "ForbidCall",
    "ForbidImport",
    "ForbidType",
    "ImportAnnotation",
    "InitialCondition",
    "MemoryFootprint",
    "MemoryFootprintValue",
    "NotAnnotation",
    "OrAnnotation",
    "ReferenceImplementation",
    "ReferenceResult",
    "RelationalAnnotation",
    "RequireCall",
    "RequireImport",
    "ReturnValue",
    "StudentImplementation",
    "TimeComplexity",
    "TimeComplexityChecker",
    "TimeComplexityResult",
    "Value",
    "XorAnnotation",
    "check",
    "check_time_complexity",
    "complexities",
    "debug_mode",
    "disable_debug_mode",
    "enable_debug_mode",
    "generate_report",
    "generate_student_impls",
    "invariants",
    "no_tracing",
    "set_initial_conditions",
    "structural",
]


def __getattr__(name: str) -> object:
    raise AttributeError(f"Waymark's pybryt package has no {name!r}. It offers {', '.join(__all__)}.")
