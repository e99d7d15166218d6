"""Tells a course's pauses and measured blocks from a student's, which could hide a value or feign a growth."""

from __future__ import annotations

import os

from . import _recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .harness.loading import Importer
    from .harness.request import Request

_judge: _Judge | None = None


def watch(request: Request, importer: Importer) -> None:
    """Until this is called all code is trusted, as in a student's own check."""
    global _judge
    _judge = _Judge(request, importer)


def pause(caller: FrameType) -> bool:
    """Stops observing values. Returns whether that was so already."""
    if _judge and not _judge.trusts(caller):
        _recorder.distrust_pauses()
    return _recorder.set_paused(True)


def may_measure(name: str, caller: FrameType) -> bool:
    """Blocks go before calls, so where tests call a function, a student's block may not take its name."""
    return not _judge or _judge.trusts(caller) or not _judge.tests_may_call(name)


class _Judge:
    def __init__(self, request: Request, importer: Importer) -> None:
        self._importer = importer
        self._task_files = {name for path in request.all("task file") for name in (path, os.path.abspath(path))}
        self._student_files = frozenset(request.all("student file"))
        self._template_blocks = {
            _block_at(lines, index)
            for lines in map(_lines, request.all("pausing template"))
            for index, line in enumerate(lines)
            if line.lstrip().startswith("with ")
        }
        self._has_unit_tests = request.has("suite")
        self._verdicts: dict[tuple[str, int], bool] = {}

    def tests_may_call(self, function: str) -> bool:
        heading = f"def {function.rpartition('.')[2]}("
        return self._has_unit_tests and any(heading in self._importer.source(file) for file in self._student_files)

    def trusts(self, frame: FrameType | None) -> bool:
        """Those in the task's own files, and blocks that a student has left as the template has them."""
        while frame and (file := frame.f_code.co_filename) not in self._student_files:
            if file in self._task_files:
                return True
            frame = frame.f_back
        if frame is None:
            return False
        if (place := (file, frame.f_lineno)) not in self._verdicts:
            block = _block_at(_lines(self._importer.source(file)), frame.f_lineno - 1)
            self._verdicts[place] = block in self._template_blocks
        return self._verdicts[place]


def _lines(text: str) -> list[str]:
    """A comment line is an empty one."""
    return ["" if line.lstrip().startswith("#") else line.rstrip().expandtabs(4) for line in text.split("\n")]


def _block_at(lines: list[str], index: int) -> tuple[str, ...]:
    """That line and those that are indented under it, without their indentation."""
    block: list[str] = []
    for line in filter(None, lines[index:]):
        if block and _indentation(line) <= _indentation(block[0]):
            break
        block.append(line)
    return tuple(line.lstrip() for line in block)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
