"""The entry point of a fork server: does once what every traced process of a task would do as it starts."""

import contextlib
import gc
import importlib
import os
import sys

from waymark_runtime import _forks, instrument
from waymark_runtime.harness import main as traced_process
from waymark_runtime.harness.request import Request


def main() -> None:
    request = Request()
    for name in ("fcntl", "termios", "traceback", "waymark_runtime.harness.script", *request.all("module")):
        # A run that needs a missing or broken library finds that out by itself.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    instrument.warm_up()
    if "pytest" in sys.modules:
        from waymark_runtime.harness.pytest_driver import warm_up

        warm_up()
    if len(os.listdir("/proc/self/task")) > 1:
        return  # A fork would lack the thread that a library has started.
    sys.path_importer_cache.pop(os.getcwd(), None)
    gc.collect()
    gc.freeze()

    _forks.serve()
    if generator := sys.modules.get("numpy.random"):
        generator.seed()  # As `random` does by itself.
    traced_process.main()
