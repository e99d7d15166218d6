"""Measures the steps of a block of a traced program."""

from __future__ import annotations

import sys
from collections.abc import Sized
from typing import NamedTuple

from waymark_runtime import _recorder, trust

_open_blocks = 0


class TimeComplexityResult(NamedTuple):
    """The count of steps at the start and at the end of a block. `MemoryFootprint.from_values` takes these too."""

    name: str
    n: int
    start: int
    stop: int


class check_time_complexity:
    """A `with` block whose steps, for an input of size `n`, go to the TimeComplexity annotations of that name.

    One that raises is not measured. Outside a traced run it does nothing.
    """

    def __init__(self, name: str, n: float | Sized) -> None:
        try:
            self.n = len(n) if isinstance(n, Sized) else abs(int(n))
        except (TypeError, ValueError, OverflowError):
            raise TypeError(f"A size is a number or something with a length, not {n!r}") from None
        self.name = name

    def __enter__(self) -> None:
        global _open_blocks
        _open_blocks += 1
        self._start = _recorder.work()

    def __exit__(self, kind: object, *_: object) -> None:
        global _open_blocks
        _open_blocks -= 1
        if kind is None and trust.may_measure(str(self.name), sys._getframe(1)):
            _recorder.measured(str(self.name), self.n, _recorder.work() - self._start)


def is_complexity_tracing_enabled() -> bool:
    """Whether a block is open. Annotations that are made in one are not tracked."""
    return _open_blocks > 0
