"""Footprints, and what a program can say about its own tracing."""

from .complexity import TimeComplexityResult, check_time_complexity, is_complexity_tracing_enabled
from .memory_footprint import Event, MemoryFootprint, MemoryFootprintValue, run_of
from .tracing import no_tracing, set_initial_conditions, tracing_off, tracing_on

__all__ = [
    "Event",
    "MemoryFootprint",
    "MemoryFootprintValue",
    "TimeComplexityResult",
    "check_time_complexity",
    "is_complexity_tracing_enabled",
    "no_tracing",
    "run_of",
    "set_initial_conditions",
    "tracing_off",
    "tracing_on",
]
