"""The cells of a cell text, and places in them."""

import bisect
import functools
import io
import re
from collections.abc import Iterable

_HEADING = "# ━━ Cell "
_UNREADABLE = "# ━━ Unreadable: "


def heading_lines(text: str) -> list[int]:
    """Counting from 1. Raises SyntaxError if the host could not read the notebook."""
    if not text.startswith(_HEADING):
        raise SyntaxError(text.removeprefix(_UNREADABLE) if text.startswith(_UNREADABLE) else "this is no notebook")
    return [number for number, line in enumerate(text.split("\n"), 1) if line.startswith(_HEADING)]


def with_cell_places(message: str, folder: str, paths: Iterable[str]) -> str:
    """Turns each `work.ipynb, line 27` of a traceback or message into `work.ipynb, cell 4, line 2`."""

    def reworded(place: re.Match[str]) -> str:
        headings, line = _headings_of(folder + place[1]), int(place[3])
        cell = bisect.bisect(headings, line)
        separator = ", " if place[2] == ":" else place[2]
        return f"{place[1]}{separator}cell {cell}, line {line - headings[cell - 1]}" if cell else place[0]

    names = "|".join(re.escape(path) for path in paths if path.lower().endswith(".ipynb"))
    return re.sub(rf'({names})(", |, |:)(?:line )?(\d{{1,9}})', reworded, message) if names else message


@functools.cache
def _headings_of(path: str) -> list[int]:
    try:
        with io.open_code(path) as file:
            return heading_lines(file.read().decode())
    except (OSError, SyntaxError, ValueError):
        return []
