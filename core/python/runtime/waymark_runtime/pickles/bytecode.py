"""Reads the source of an expression back from its bytecode, whichever Python compiled it."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .records import Unconvertible

# The opcodes of CPython 3.7 to 3.11, which agree but for those that only some have.
_UNARY = {10: "+", 11: "-", 12: "not ", 15: "~"}
_BINARY = {16: "@", 19: "**", 20: "*", 22: "%", 23: "+", 24: "-", 26: "//", 27: "/"}
_BINARY |= {62: "<<", 63: ">>", 64: "&", 65: "^", 66: "|"}
_BINARY_OP_OPERATORS = ["+", "&", "//", "<<", "@", "*", "%", "|", "**", ">>", "-", "/", "^"]
_COMPARISONS = ["<", "<=", "==", "!=", ">", ">=", "in", "not in", "is", "is not"]
_SUBSCRIPT, _RETURN, _CONST, _TUPLE, _LIST, _ATTRIBUTE, _COMPARE, _AND, _OR = 25, 83, 100, 102, 103, 106, 107, 111, 112
_GLOBAL, _IS, _CONTAINS, _BINARY_OP, _LOCAL, _SLICE, _METHOD, _KEYWORD_NAMES = 116, 117, 118, 122, 124, 133, 160, 172
_CALLS, _CALL_WITH_KEYWORDS, _PRECALL = (131, 161, 171), 141, 166
_WITHOUT_EFFECT = (2, 149, 151, _PRECALL)
# The words after an instruction in 3.11. Later releases give the same opcodes other meanings, and other counts.
_CACHES = {_SUBSCRIPT: 4, _ATTRIBUTE: 4, _COMPARE: 2, _GLOBAL: 5, _BINARY_OP: 1, _METHOD: 10, _PRECALL: 1, 171: 4}
_STARRED_PARAMETERS = 0x0C


class Code(NamedTuple):
    parameters: tuple[str, ...]
    instructions: bytes
    constants: tuple[Any, ...]
    names: tuple[str, ...]
    variables: tuple[str, ...]
    free: tuple[str, ...]
    is_311: bool  # Or later.
    is_plain: bool  # It has only ordinary parameters, and no inner function shares its variables.
    parts: tuple[Any, ...]


class NoExpression(Exception):
    """The code is more than one plain expression, or is from a later Python."""


def identifier(name: object) -> str:
    if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name) or name.startswith("__"):
        raise Unconvertible(f"a function that uses the name {name!r}")
    return name


def code_of(parts: tuple[Any, ...]) -> Code:
    """From the arguments of `types.CodeType`, before which dill may put a table of lines."""
    parts = parts if isinstance(parts[0], int) else parts[1:]
    start = next(index for index, part in enumerate(parts) if isinstance(part, bytes))
    instructions, constants, names, variables = parts[start : start + 4]
    is_311 = isinstance(parts[start + 6], str)
    is_plain = not (parts[start - 1] & _STARRED_PARAMETERS or parts[start - 4] or parts[-1])
    return Code(variables[: parts[0]], instructions, constants, names, variables, parts[-2], is_311, is_plain, parts)


def _instructions(code: Code) -> Iterator[tuple[int, int]]:
    words = list(zip(code.instructions[::2], code.instructions[1::2], strict=True))
    for place, (operation, argument) in enumerate(words):
        if operation:
            caches = next((count for count, word in enumerate(words[place + 1 :]) if word[0]), 0)
            is_unprepared = operation == _CALLS[-1] and words[place - 2][0] != _PRECALL
            if code.is_311 and (caches != _CACHES.get(operation, 0) or is_unprepared):
                raise NoExpression
            if operation in (_AND, _OR):
                # Only a jump to the final return, in whichever unit this release counts.
                last = len(words) - 1
                if argument not in ((last - place - 1,) if code.is_311 else (last, 2 * last)):
                    raise NoExpression
            yield operation, argument


def expression_of(code: Code, outside: Callable[[str], str], text_of: Callable[[Any], str]) -> str:
    """Runs the instructions on a stack of texts."""
    if not code.is_plain:
        raise NoExpression
    stack: list[str] = []
    opening: list[str] = []
    keywords: tuple[str, ...] = ()
    constant = None

    def popped(count: int) -> list[str]:
        return [stack.pop() for _ in range(count)][::-1]

    for operation, argument in _instructions(code):
        operator = _operator(operation, argument)
        if operator:
            stack.append("({1} {0} {2})".format(operator, *popped(2)))
        elif operation in _UNARY:
            stack.append(f"({_UNARY[operation]}{stack.pop()})")
        elif operation == _CONST:
            constant = code.constants[argument]
            stack.append(f"({text_of(constant)})")
        elif operation == _LOCAL and argument < len(code.parameters):
            stack.append(code.parameters[argument])
        elif operation == _GLOBAL:
            stack.append(outside(code.names[argument >> code.is_311]))
        elif operation == 136 + code.is_311:  # LOAD_DEREF
            stack.append(outside(code.free[argument - len(code.variables) * code.is_311]))
        elif operation in (_ATTRIBUTE, _METHOD):
            stack.append(f"{stack.pop()}.{identifier(code.names[argument])}")
        elif operation == _SUBSCRIPT:
            stack.append("{}[{}]".format(*popped(2)))
        elif operation in (_TUPLE, _LIST, _SLICE):
            form = {_TUPLE: "({})", _LIST: "[{}]", _SLICE: "slice({})"}[operation]
            stack.append(form.format("".join(f"{item}, " for item in popped(argument))))
        elif operation == _KEYWORD_NAMES:
            keywords = code.constants[argument]
        elif operation in (*_CALLS, _CALL_WITH_KEYWORDS):
            if operation == _CALL_WITH_KEYWORDS:
                keywords, _ = tuple(constant or ()), stack.pop()
            labels = [""] * (argument - len(keywords)) + [f"{identifier(key)}=" for key in keywords]
            arguments, keywords = ", ".join(map(str.__add__, labels, popped(argument))), ()
            stack.append(f"{stack.pop()}({arguments})")
        elif operation in (_AND, _OR) and len(stack) == 1:
            opening.append(f"{stack.pop()} {'and' if operation == _AND else 'or'} (")
        elif operation == _RETURN and len(stack) == 1:
            return "".join(opening) + stack.pop() + ")" * len(opening)
        elif operation not in _WITHOUT_EFFECT:
            break
    raise NoExpression


def _operator(operation: int, argument: int) -> str | None:
    choices = {
        _BINARY_OP: _BINARY_OP_OPERATORS,
        _COMPARE: _COMPARISONS,
        _CONTAINS: _COMPARISONS[6:8],
        _IS: _COMPARISONS[8:],
    }.get(operation, [])
    return choices[argument] if argument < len(choices) else _BINARY.get(operation)
