"""Gives functions that are already defined their instrumented code, and takes it away again."""

import functools
import gc
import linecache
import os
import sys
from collections.abc import Collection, Iterator
from types import CodeType, FunctionType

from ..instrument import compile_traced

_Key = tuple[str, int, bytes, tuple[object, ...]]

_plain_codes: dict[int, tuple[CodeType, CodeType]] = {}
"""By the identity of instrumented code: that code, which keeps the identity its own, and what it stands for."""


def instrument_functions(namespace: dict[str, object], files: Collection[str]) -> None:
    """Those of the namespace, of `files`, and of the modules in the working folder or beside the main program."""
    folders = {os.getcwd(), os.path.abspath(sys.path[0])}
    wanted = {os.path.abspath(file) for file in files}

    @functools.cache
    def is_students(file: str) -> bool:
        path = os.path.abspath(file)
        return path in wanted or (os.path.dirname(path) in folders and os.path.isfile(path))

    for function in _functions():
        code = function.__code__
        if function.__globals__ is namespace or is_students(code.co_filename):
            source = "".join(linecache.getlines(code.co_filename))
            traced = _traced_codes(source, code.co_filename).get(_key(code))
            if traced is not None and traced.co_freevars == code.co_freevars:
                function.__code__ = traced


def restore_functions() -> None:
    for function in _functions():
        if known := _plain_codes.get(id(function.__code__)):
            function.__code__ = known[1]


def pair_up(plain: CodeType, traced: CodeType) -> dict[_Key, CodeType]:
    """The instrumented code of each function within, which restore_functions() will know."""
    waiting: dict[tuple[str, int], list[CodeType]] = {}
    for code in _nested(traced):
        waiting.setdefault((code.co_qualname, code.co_firstlineno), []).append(code)
    pairs: dict[_Key, CodeType] = {}
    for code in _nested(plain):
        if partners := waiting.get((code.co_qualname, code.co_firstlineno)):
            partner = pairs[_key(code)] = partners.pop(0)
            if partner.co_freevars == code.co_freevars:
                _plain_codes[id(partner)] = (partner, code)
    return pairs


@functools.cache
def _traced_codes(source: str, file: str) -> dict[_Key, CodeType]:
    try:
        return pair_up(compile(source, file, "exec", dont_inherit=True), compile_traced(source, file))
    except SyntaxError:
        return {}  # The file has changed since it was loaded.


def _key(code: CodeType) -> _Key:
    """Tells a function from others on its line, and from a later version of itself."""
    constants = tuple(repr(each) for each in code.co_consts if not isinstance(each, CodeType | frozenset))
    return code.co_qualname, code.co_firstlineno, code.co_linetable, (code.co_names, constants)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _functions() -> list[FunctionType]:
    return [each for each in gc.get_objects() if type(each) is FunctionType]
