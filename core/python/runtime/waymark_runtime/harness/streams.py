"""Standard output and error that go straight into the journal, so that each piece has its step."""

import io
import sys
import time

from waymark_runtime import _recorder

_OUTPUT, _ERRORS = 1, 2


class _JournalStream(io.BufferedIOBase):
    def __init__(self, descriptor: int, name: str) -> None:
        self._descriptor = descriptor
        self.name = name

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: "bytes | bytearray | memoryview") -> int:  # type: ignore[override]
        if type(data) is not bytes:
            data = bytes(memoryview(data))
        _recorder.output(self._descriptor == _ERRORS, data)
        return len(data)


def _text_stream(descriptor: int, name: str, errors: str) -> io.TextIOWrapper:
    stream = io.TextIOWrapper(_JournalStream(descriptor, name), "utf-8", errors, write_through=True)
    stream.mode = "w"  # type: ignore[misc]
    return stream


def redirect() -> None:
    """Makes new streams, whatever the last test has done to the old ones."""
    sys.stdout = sys.__stdout__ = _text_stream(_OUTPUT, "<stdout>", "surrogateescape")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _text_stream(_ERRORS, "<stderr>", "backslashreplace")  # type: ignore[misc]


def reopen_if_closed() -> None:
    """Keeps a test that closed a stream from failing the next."""
    if getattr(sys.stdout, "closed", False) or getattr(sys.stderr, "closed", False):
        redirect()


def wait_for_host() -> None:
    """Lets the host read what was written past these streams, which it credits to the phase that it then knows of."""
    import fcntl
    import termios

    give_up = time.monotonic() + 0.2  # A stray process may never stop writing.
    for descriptor in (_OUTPUT, _ERRORS):
        try:
            while any(fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4))) and time.monotonic() < give_up:
                time.sleep(0.0005)
        except OSError:
            continue
