"""Footprints, and what a program can say about its own tracing."""

from .memory_footprint import Event, MemoryFootprint, MemoryFootprintValue, run_of
from .tracing import no_tracing, tracing_off, tracing_on

__all__ = ["Event", "MemoryFootprint", "MemoryFootprintValue", "no_tracing", "run_of", "tracing_off", "tracing_on"]
