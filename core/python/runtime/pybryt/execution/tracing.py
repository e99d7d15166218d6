"""What a program can add to its footprint, and leave out of it."""

from waymark_runtime import _recorder


def set_initial_conditions(conditions: dict[str, object]) -> None:
    """Names values, as they are now, for annotations on an InitialCondition. Outside a traced run it does nothing."""
    for name, value in conditions.items():
        _recorder.condition(name, value)


def tracing_off() -> None:
    """No value is observed until `tracing_on` or the next test. Which calls and imports occur is still noted."""
    _recorder.set_paused(True)


def tracing_on() -> None:
    _recorder.set_paused(False)


class no_tracing:
    """`tracing_off` for a `with` block. Blocks may nest."""

    def __enter__(self) -> None:
        self._was_paused = _recorder.set_paused(True)

    def __exit__(self, *_: object) -> None:
        _recorder.set_paused(self._was_paused)
