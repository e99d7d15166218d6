"""A mode for authors of references, in which their own functions run in this process and their exceptions show."""

import contextlib
from collections.abc import Iterator

__all__ = ["debug_mode", "disable_debug_mode", "enable_debug_mode"]

_is_enabled = False


def _debug_mode_enabled() -> bool:
    return _is_enabled


def _set(is_enabled: bool) -> None:
    global _is_enabled
    _is_enabled = is_enabled


def enable_debug_mode() -> None:
    _set(True)


def disable_debug_mode() -> None:
    _set(False)


@contextlib.contextmanager
def debug_mode() -> Iterator[None]:
    before = _is_enabled
    _set(True)
    try:
        yield
    finally:
        _set(before)
