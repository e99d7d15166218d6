"""Where this package finds itself, and the way to the `waymark` program, which runs untrusted files in its sandbox."""

import json
import os
import sys
from typing import Any

_FAILURE = 2
_HOME = os.path.dirname(os.path.realpath(__file__))
PROGRAM = os.path.normpath(os.path.join(_HOME, "../../../../bin/waymark"))


def is_sandboxed() -> bool:
    """Whether Waymark started this process, to trace a submission or to compile a reference."""
    return "waymark_runtime.harness.request" in sys.modules


def is_traced() -> bool:
    return "waymark_runtime.harness.loading" in sys.modules


def waymark(command: str, path: str, *options: str) -> Any:
    """The JSON that a command prints about a file, which it runs with this Python. Raises ValueError if it fails."""
    import subprocess  # Slow to import, and seldom needed.

    if is_sandboxed():
        raise RuntimeError(f"{path} cannot be run from a submission or a reference, only from your own Python")
    os.stat(path)
    arguments = [PROGRAM, command, "--json", "--python", sys.executable, *options, "--", path]
    done = subprocess.run(arguments, capture_output=True, encoding="utf-8", errors="replace")
    if not 0 <= done.returncode < _FAILURE:
        raise ValueError(done.stderr.strip().removeprefix("waymark: "))
    return json.loads(done.stdout)
