"""Turns IPython's syntax into Python, line for line. A student's own code also keeps its columns, where it can."""

import ast
import itertools
import re
import warnings

from .cells import heading_lines

SHELL = "_jupyter"
"""The built-in name by which translated code knows the Shell."""

_COMMAND = re.compile(r"""(\s*)([\w.,*\s()\[\]'"]+=\s*)?(!|%%?(?=[A-Za-z]))(.*)""")
_HELP = re.compile(r"(\s*)(\?.*|[%\w.*\[\]]+\?\??\s*)")
_AUTOMAGIC = re.compile(r"(pip3?|conda|mamba|cd|ls|cat|mkdir|rm|cp|mv|run|env|matplotlib|load_ext|time|timeit)\s+\S")
_PROMPT = re.compile(r"(>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)( |$)")
# These run the Python that follows their options. It runs once.
_MEASURING = re.compile(
    r"\s*%%?(time|timeit|prun|lprun|mprun|memit)\b(?:\s+(?:-[oqtc]*[nrplsTDf]\s*\S+|-[oqtc]+\b|--[\w-]+))*\s*"
)
_COMMENT = re.compile(r"""#[^"']*$""")
_COMPOUND = re.compile(r"(for|while|if|with|def|class|async|try)\b")
_OPEN_QUOTE = re.compile(r"""#.*|\"\"\"|'''|["'()\[\]{}]""")
_REST_OF_STRING = {quote: re.compile(rf"(?:\\.|[^\\])*?{quote}") for quote in ('"""', "'''", '"', "'")}


def python_of(text: str) -> str:
    """A module that compiles, with top-level await. A cell that does not compile raises its error when it is due."""
    lines = text.split("\n")
    headings = heading_lines(text)
    futures: list[str] = []
    result: list[str] = []
    for heading, end in itertools.pairwise([*headings, len(lines)]):
        result += [f"{SHELL}.next_cell()", *_valid_cell(lines[heading : end - 1], futures)]
    if futures:
        result[0] = f"from __future__ import {', '.join(futures)}; {result[0]}"
    return "\n".join([*result, f"{SHELL}.next_cell()"])


def _valid_cell(lines: list[str], futures: list[str]) -> list[str]:
    try:
        try:
            tree = _checked(lines)
        except SyntaxError:
            lines = _translated(lines)
            tree = _checked(lines)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        kind, message, line = "SyntaxError", str(error), 1
        if isinstance(error, SyntaxError):
            # Any other line that it names is the cell's own.
            kind, message, line = type(error).__name__, error.msg, min(error.lineno or 1, len(lines))
        return [f"raise {kind}({message!r})" if number == line else "" for number in range(1, len(lines) + 1)]
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures += [alias.name for alias in statement.names]
    return _without_declarations(lines, tree)


def _checked(lines: list[str]) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        source = "\n".join(lines) + "\n"
        compile(source, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        return ast.parse(source) if "global" in source or "__future__" in source else ast.Module([], [])


def _without_declarations(lines: list[str], tree: ast.Module) -> list[str]:
    """`global` at the top level and `from __future__` are valid in any cell, but not anywhere in a module."""
    lines = list(lines)
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Global) or (isinstance(node, ast.ImportFrom) and node.module == "__future__"):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            start, end = lines[first].encode()[: node.col_offset], lines[last].encode()[node.end_col_offset :]
            width = (node.end_col_offset or 0) - node.col_offset
            lines[first : last + 1] = [(start + b"pass".ljust(width) + end).decode(), *[""] * (last - first)]
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
            pending += ast.iter_child_nodes(node)
    return lines


def _translated(lines: list[str]) -> list[str]:
    start = next((index for index, line in enumerate(lines) if line.strip()), None)
    if start is None:
        return lines
    before, first, rest = lines[:start], lines[start], lines[start + 1 :]
    if indent := first[: len(first) - len(first.lstrip())]:
        return _translated([line.removeprefix(indent) for line in lines])
    if _PROMPT.match(first):
        return _translated([line[prompt.end() :] if (prompt := _PROMPT.match(line)) else line for line in lines])
    if first.startswith("%%") and not first.endswith("?"):
        name, _, arguments = first[2:].strip().partition(" ")
        if _MEASURING.match(first):
            return [*before, _command(first), *_translated(rest)]
        if name == "capture":
            return [*before, f"{SHELL}.capture({arguments!r})", *_translated(rest)]
        body = "".join(f"{line}\n" for line in rest)
        return [*before, f"{SHELL}.run_cell_magic({name!r}, {arguments!r}, {body!r})", *[""] * len(rest)]
    if _AUTOMAGIC.match(first) and not "".join(rest).strip() and "=" not in first.split()[1][:2]:
        return [*before, _command(f"%{first}"), *rest]
    return _with_commands(lines)


def _with_commands(lines: list[str]) -> list[str]:
    """A command can stand only where a statement could begin."""
    result: list[str] = []
    scanner = _Scanner()
    while len(result) < len(lines):
        line, joined = lines[len(result)], 0
        if scanner.is_between_statements() and (_COMMAND.match(line) or _HELP.fullmatch(line)):
            while line.endswith("\\") and len(result) + joined + 1 < len(lines):
                joined += 1
                line = f"{line[:-1]} {lines[len(result) + joined]}"
            line = _command(line)
        scanner.read(line)
        result += [line, *[""] * joined]
    return result


def _command(line: str) -> str:
    parts = _COMMAND.match(line)
    if parts is None or (_HELP.fullmatch(line) and parts[3] != "!"):
        question = _HELP.fullmatch(line)
        return f"{question[1]}pass" if question else line
    indent, target, escape, command = parts[1], parts[2] or "", parts[3], parts[4]
    if measuring := _MEASURING.match(line, parts.start(3)):
        code, width = line[measuring.end() :], measuring.end() - parts.start(3)
        if target and measuring[1] == "timeit":
            return f"{indent}{target}{SHELL}.time_once(lambda: {_COMMENT.sub('', code)})"
        if _COMMAND.match(code) or (_COMPOUND.match(code) and not target):
            return _command(indent + target + code)
        return f"{indent}{target}{'' if target else 'pass;':{width}}{code}"
    if escape == "!":
        method = "getoutput" if target or command.startswith("!") else "system"
        return f"{indent}{target}{SHELL}.{method}({command.removeprefix('!')!r})"
    name, _, arguments = command.partition(" ")
    return f"{indent}{target}{SHELL}.run_line_magic({name!r}, {arguments.strip()!r})"


class _Scanner:
    """Follows brackets, strings and backslashes through lines of Python. `tokenize` gives up at the first fault."""

    def __init__(self) -> None:
        self._depth = 0
        self._quote = ""
        self._is_continued = False

    def is_between_statements(self) -> bool:
        return self._depth <= 0 and not self._quote and not self._is_continued

    def read(self, line: str) -> None:
        self._is_continued = line.endswith("\\")
        position = 0
        while found := (_REST_OF_STRING[self._quote].match if self._quote else _OPEN_QUOTE.search)(line, position):
            position, token = found.end(), found[0]
            if self._quote:
                self._quote = ""
            elif token in _REST_OF_STRING:
                self._quote = token
            elif token[0] == "#":
                self._is_continued = False
            else:
                self._depth += 1 if token in "([{" else -1
        if len(self._quote) == 1 and not self._is_continued:
            self._quote = ""
