"""Turns a PyBryt script, notebook or pickle into references. That runs it, so it belongs inside the sandbox."""

import os
import runpy
import sys

from pybryt import Annotation, ReferenceImplementation
from pybryt.utils import get_stem

_MODULE_NAME = "__reference__"


def compile_source(path: str, name: str | None = None) -> list[str]:
    """One JSON document for each reference that the file leaves, or else one named `name` for its annotations."""
    references = references_in(path, name)
    if not references:
        raise ValueError(
            f"{os.path.basename(path)} makes no annotations. "
            "It runs as a module, so call the annotated code outside `if __name__ == '__main__':`."
        )
    return [reference.dumps() for reference in references]


def references_in(path: str, name: str | None = None) -> list[ReferenceImplementation]:
    folder = os.path.dirname(os.path.abspath(path))
    outer = list(Annotation.get_tracked_annotations())
    Annotation.reset_tracked_annotations()
    sys.path.insert(0, folder)
    try:
        if path.lower().endswith(".pkl"):
            with open(path, "rb") as file:
                return [ReferenceImplementation._from_bytes(file.read(), path)]
        references = {id(item): item for item in _run(path).values() if isinstance(item, ReferenceImplementation)}
        tracked = Annotation.get_tracked_annotations()
        if references or not tracked:
            return list(references.values())
        return [ReferenceImplementation(name or get_stem(path), tracked)]
    finally:
        sys.path.remove(folder)
        Annotation.reset_tracked_annotations()
        Annotation.get_tracked_annotations().extend(outer)


def _run(path: str) -> dict[str, object]:
    is_notebook = path.lower().endswith(".ipynb")
    if is_notebook or any(name.endswith(".ipynb") for name in os.listdir()):
        from .notebook.compiling import prepare

        shell = prepare(os.getcwd(), lambda _: None)
        if is_notebook:
            namespace: dict[str, object] = {"__name__": _MODULE_NAME}
            exec(shell.code_of(path), namespace)
            return namespace
    return runpy.run_path(path, run_name=_MODULE_NAME)
