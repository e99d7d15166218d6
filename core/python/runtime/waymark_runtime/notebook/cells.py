"""The cells of a cell text, and places in them."""

import re

_HEADING = "# ━━ Cell "
_UNREADABLE = "# ━━ Unreadable: "
_PLACE = re.compile(r"""([^\s"(][^"(\n]*\.(?i:ipynb))(", |, |:)(?:line )?(\d+)""")


def heading_lines(text: str) -> list[int]:
    """Counting from 1. Raises SyntaxError if the host could not read the notebook."""
    if not text.startswith(_HEADING):
        raise SyntaxError(text.removeprefix(_UNREADABLE) if text.startswith(_UNREADABLE) else "this is no notebook")
    return [number for number, line in enumerate(text.split("\n"), 1) if line.startswith(_HEADING)]


def with_cell_places(message: str, folder: str) -> str:
    """Turns each `work.ipynb, line 27` of a traceback or message into `work.ipynb, cell 4, line 2`."""

    def reworded(place: re.Match[str]) -> str:
        path, line = place[1], int(place[3])
        try:
            with open(folder + path, encoding="utf-8") as file:
                before = [number for number in heading_lines(file.read()) if number <= line]
        except (OSError, SyntaxError, ValueError):
            return place[0]
        separator = ", " if place[2] == ":" else place[2]
        return f"{path}{separator}cell {len(before)}, line {line - before[-1]}" if before else place[0]

    return _PLACE.sub(reworded, message)
