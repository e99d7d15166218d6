"""Footprints: what was seen of a run."""

from __future__ import annotations

import enum
import operator
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import _native
from .._documents import value_of
from .complexity import TimeComplexityResult

__all__ = ["Event", "MemoryFootprint", "MemoryFootprintValue"]


class Event(enum.Enum):
    """How a value came to be seen."""

    LINE = "line"
    RETURN = "return"
    LINE_AND_RETURN = "line_and_return"


class MemoryFootprintValue(NamedTuple):
    """One observation."""

    value: Any
    timestamp: int
    event: Event | None = None


class MemoryFootprint:
    """The observations of one run, in order of time. Make one with `from_values` or `load`."""

    def __init__(self) -> None:
        self._run = _native.run_from_values([], [], [])
        self._given: list[tuple[Any, int, Event | None]] | None = None

    @classmethod
    def from_values(cls, *values: Any) -> MemoryFootprint:
        """From values and timestamps in turn, or from MemoryFootprintValue objects, in any order of time."""
        if all(isinstance(item, MemoryFootprintValue) for item in values):
            given = [(value, time, event and Event(event)) for value, time, event in values]
        elif len(values) % 2 == 0:
            given = [(value, time, None) for value, time in zip(values[::2], values[1::2], strict=True)]
        else:
            raise TypeError("from_values takes a timestamp after each value, or only MemoryFootprintValue objects")
        try:
            times = sorted(operator.index(time) for _, time, _ in given)
        except TypeError as error:
            raise TypeError(f"from_values takes whole numbers as timestamps: {error}") from None
        given.sort(key=operator.itemgetter(1))

        returns = (Event.RETURN, Event.LINE_AND_RETURN)
        footprint = cls()
        footprint._run = _native.run_from_values([row[0] for row in given], times, [row[2] in returns for row in given])
        footprint._given = given
        for value, *_ in given:
            if isinstance(value, TimeComplexityResult):
                _native.add_measurement(footprint._run, value.name, value.n, value.stop - value.start)
        return footprint

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> MemoryFootprint:
        """Reads a footprint that `waymark execute -d` saved."""
        return cls._of(_native.load_run(os.fsencode(path)))

    @classmethod
    def combine(cls, *footprints: MemoryFootprint) -> MemoryFootprint:
        """As if the runs had happened one after another."""
        runs = [run_of(footprint) for footprint in footprints]
        if all(footprint._given is None for footprint in footprints if len(footprint)):
            return cls._of(_native.joined_runs(runs))
        values: list[MemoryFootprintValue] = []
        for footprint in footprints:
            start = values[-1].timestamp if values else 0
            values += [each._replace(timestamp=start + each.timestamp) for each in footprint]
        return cls.from_values(*values)

    @classmethod
    def _of(cls, run: _native.Run) -> MemoryFootprint:
        footprint = cls()
        footprint._run = run
        return footprint

    def set_initial_conditions(self, initial_conditions: dict[str, Any]) -> None:
        for name, value in initial_conditions.items():
            _native.add_condition(self._run, name, value)

    def get_initial_conditions(self) -> dict[str, Any]:
        return dict(_native.conditions(self._run))

    def dump(self, path: str | os.PathLike[str]) -> None:
        _native.save_run(self._run, os.fsencode(path))

    @property
    def imports(self) -> set[str]:
        """The top-level packages that the student's code imported."""
        return {name.partition(".")[0] for name in _native.imports(self._run)}

    @property
    def values(self) -> list[MemoryFootprintValue]:
        return list(self)

    @property
    def num_steps(self) -> int:
        """The last timestamp, or -1."""
        return _native.time_at(self._run, len(self) - 1) if len(self) else -1

    def get_value(self, index: int) -> MemoryFootprintValue:
        step = range(len(self))[index]
        if self._given is not None:
            return MemoryFootprintValue(*self._given[step])
        literal, kind = _native.observation(self._run, step)
        event = Event.RETURN if kind == "returned" else Event.LINE
        return MemoryFootprintValue(value_of(literal), _native.time_at(self._run, step), event)

    def __len__(self) -> int:
        return _native.step_count(self._run)

    def __iter__(self) -> Iterator[MemoryFootprintValue]:
        return map(self.get_value, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, MemoryFootprint)
            and len(self) == len(other)
            and all(self._step(step) == other._step(step) for step in range(len(self)))
        )

    def _step(self, step: int) -> object:
        return _native.observation(self._run, step), _native.time_at(self._run, step)


def run_of(footprint: MemoryFootprint) -> _native.Run:
    if not isinstance(footprint, MemoryFootprint):
        raise TypeError(f"Expected a MemoryFootprint, not {type(footprint).__name__}")
    return footprint._run
