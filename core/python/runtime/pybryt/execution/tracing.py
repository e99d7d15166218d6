"""What a program can add to its footprint, and leave out of it."""

import sys

from waymark_runtime import _recorder, trust


def set_initial_conditions(conditions: dict[str, object]) -> None:
    """Names values, as they are now, for annotations on an InitialCondition. Outside a traced run it does nothing."""
    for name, value in conditions.items():
        _recorder.condition(name, value)


def tracing_off() -> None:
    """No value is observed until `tracing_on` or the next test. Which calls and imports occur is still noted.

    If that is a student's doing, whatever rests on a value's absence is undecided.
    """
    trust.pause(sys._getframe(1))


def tracing_on() -> None:
    _recorder.set_paused(False)


class no_tracing:
    """`tracing_off` for a `with` block. Blocks may nest."""

    def __enter__(self) -> None:
        self._was_paused = trust.pause(sys._getframe(1))

    def __exit__(self, *_: object) -> None:
        if not self._was_paused:
            tracing_on()
