"""Small helpers."""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

Notebook = Mapping[str, Any]
"""A notebook in memory, such as a NotebookNode."""


def get_stem(path: str | os.PathLike[str]) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def save_notebook(filename: str, timeout: float = 10) -> None:
    """Does nothing: no current Jupyter lets a kernel save its notebook."""


@contextlib.contextmanager
def as_file(path_or_nb: str | os.PathLike[str] | Notebook) -> Iterator[str]:
    """A notebook in memory is written to the working folder, so that it finds its modules and data there."""
    if isinstance(path_or_nb, str | os.PathLike):
        yield os.fspath(path_or_nb)
    elif isinstance(path_or_nb, Mapping):
        import tempfile  # Slow to import, and seldom needed.

        folder = os.curdir if os.access(os.curdir, os.W_OK) else None
        with tempfile.NamedTemporaryFile("w", prefix="notebook-", suffix=".ipynb", dir=folder) as file:
            json.dump(path_or_nb, file)
            file.flush()
            yield file.name
    else:
        raise TypeError(f"Expected a path or a notebook, not {type(path_or_nb).__name__}")
