"""Lets students find the time complexity of their own code, without a reference."""

from __future__ import annotations

import sys
from collections.abc import Sized
from typing import TYPE_CHECKING

from waymark_runtime import _recorder

from . import _host
from .annotations.complexity import TimeComplexity, complexities
from .execution import MemoryFootprint, MemoryFootprintValue
from .execution.complexity import TimeComplexityResult, check_time_complexity

if TYPE_CHECKING:
    from waymark_runtime.live.block import TracedBlock

__all__ = ["TimeComplexityChecker"]


class TimeComplexityChecker:
    """Run `with checker(n):` for several sizes, then ask `determine_complexity()`."""

    def __init__(self, name: str | None = None) -> None:
        self.name = "__time_complexity_checker__" if name is None else name
        self.results: list[TimeComplexityResult] = []

    def __call__(self, n: float | Sized) -> _MeasuredBlock:
        return _MeasuredBlock(self, check_time_complexity(self.name, n))

    def add_result(self, result: TimeComplexityResult) -> None:
        self.results.append(result)

    def determine_complexity(self) -> complexities.complexity:
        """Raises ValueError if there is not enough data."""
        annotation = TimeComplexity(complexities.constant, name=self.name)
        annotation._untrack()
        result = annotation.check(MemoryFootprint.from_values(*(MemoryFootprintValue(one, 0) for one in self.results)))
        if not isinstance(result.value, complexities.complexity):
            raise ValueError(result.explanation)
        return result.value


class _MeasuredBlock:
    """Traces its body, unless that is being done already."""

    def __init__(self, checker: TimeComplexityChecker, block: check_time_complexity) -> None:
        self._checker = checker
        self._block = block
        self._traced: TracedBlock | None = None

    def __enter__(self) -> None:
        self._block.__enter__()
        if not _host.is_traced():
            from waymark_runtime.live.block import TracedBlock

            if TracedBlock.current is None:
                self._traced = TracedBlock(sys._getframe(1), ())
                _recorder.set_paused(True)  # Only the count is needed.
        self._start = _recorder.work()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        raised = self._traced.finish(error) if self._traced else error
        self._block.__exit__(raised and type(raised))
        if raised is None:
            block = self._block
            self._checker.add_result(TimeComplexityResult(block.name, block.n, self._start, _recorder.work()))
        elif raised is not error:
            raise raised
        return raised is None
