"""The way from the evaluator in this process to the sandbox for the code in references."""

import os
import subprocess
import sys

from . import _code, _host
from .debug import _debug_mode_enabled

_ENTRY = "from waymark_runtime.harness.custom_code import main; main()"


def run(request: bytes, seconds: int) -> tuple[bytes, str]:
    """The two parts of a CodeReply."""
    if _debug_mode_enabled() and (reply := _run_here(request)) is not None:
        return reply, ""
    if not _host.is_sandboxed():
        command = [_host.PROGRAM, "run-code", "--python", sys.executable, "--seconds", str(seconds)]
        done = subprocess.run(command, input=request, capture_output=True)
        cause = done.stderr.decode(errors="replace").strip().removeprefix("waymark: ")
        if done.returncode not in (0, 1):
            raise RuntimeError(cause)
        return done.stdout, cause
    # A sandbox cannot make another, and needs none.
    environment = os.environ | {"PYTHONPATH": os.path.dirname(os.path.dirname(__file__))}
    done = subprocess.run([sys.executable, "-P", "-c", _ENTRY], input=request, capture_output=True, env=environment)
    return done.stdout, "It ended early" if done.returncode else ""


def _run_here(request: bytes) -> bytes | None:
    """So that exceptions and breakpoints reach their author. Code from a file is not trusted with that."""
    from waymark_runtime import custom_code

    header, values = custom_code.read_request(request)
    sources = {job.get(key) for job in header["jobs"] for key in ("function", "invariant", "comparison")}
    if not sources - {None, ""} <= _code.own_sources:
        return None
    return "".join(
        custom_code.reply_line(number, finding)
        for number, job in enumerate(header["jobs"])
        for finding in custom_code.findings(job, values, is_guarded=False)
    ).encode()
