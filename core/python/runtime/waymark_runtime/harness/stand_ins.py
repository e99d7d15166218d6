"""Lets test files load without a solution, so that their tests can be listed."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from unittest.mock import MagicMock

from waymark_runtime.harness.loading import top_module


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> MagicMock:
        if name.startswith("__"):
            raise AttributeError(name)
        return MagicMock(__name__=name)


class StandIns:
    """The last finder. It supplies the expected modules or, if the task expects none, any that is missing."""

    def __init__(self, expected_files: list[str]) -> None:
        self._names = {top_module(path) for path in expected_files}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        is_wanted = top in self._names if self._names else top not in sys.stdlib_module_names and not path
        return ModuleSpec(name, self, is_package=True) if is_wanted else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run."""
