"""The entry point of a process that runs the code in references."""

import gc
import os
import sys

from waymark_runtime.custom_code import serve


def main() -> None:
    """The request is on standard input and the reply on standard output. What the code prints is dropped."""
    gc.enable()
    request, replies = sys.stdin.buffer.read(), os.dup(1)
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    serve(request, replies)
    os._exit(0)
