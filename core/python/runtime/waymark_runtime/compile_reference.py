"""Turns a PyBryt script into reference JSON. That runs the script, so it belongs inside the sandbox."""

import os
import sys

from pybryt.reference import references_in_script


def compile_source(path: str, name: str | None = None) -> list[str]:
    """One JSON document for each reference that the script leaves, or else one named `name` for its annotations."""
    folder = os.path.dirname(os.path.abspath(path))
    sys.path.insert(0, folder)
    try:
        references = references_in_script(path, name)
    finally:
        sys.path.remove(folder)
    if not references:
        raise ValueError(
            f"{os.path.basename(path)} makes no annotations. "
            "It runs as a module, so call the annotated code outside `if __name__ == '__main__':`."
        )
    return [reference.dumps() for reference in references]
