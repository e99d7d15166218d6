"""A docstring stays one."""

from __future__ import annotations

import asyncio
import enum
import inspect
import pickle
import sys
from collections import namedtuple
from dataclasses import dataclass, field


class Colour(enum.Enum):
    RED = enum.auto()
    BLUE = RED + 10


@dataclass(slots=True)
class Cell:
    row: int
    marks: list[int] = field(default_factory=list)


class Parent:
    def greet(self):
        """So does this."""
        return "hello"


class Offspring(Parent):
    def __init__(self):
        self.__secret = [1]

    def greet(self):
        self.__secret.append(2)
        return super().greet() + str(self.__secret)


def sort_out(thing):
    match thing:
        case Cell(row=0) | {"row": 0}:
            return "top"
        case [head, *tail] if (total := head + sum(tail)) > 5:
            return f"{total=}"
    return sorted(locals())


def settings(hidden):
    shown = [hidden]
    names = locals()
    del names["hidden"]
    shown.append(1)
    return names


def counter():
    count = 0

    def step():
        nonlocal count
        count += 1
        return count

    return step


def echo():
    try:
        while True:
            print((yield))
    except KeyError:
        yield "caught"


async def numbers():
    for number in range(2):
        await asyncio.sleep(0)
        yield number


async def both():
    async def collect():
        return [number async for number in numbers()]

    return await asyncio.gather(collect(), collect())


try:
    raise ExceptionGroup("two", [KeyError(), ValueError()])
except* (KeyError, ValueError) as group:
    print(len(group.exceptions))

step, listener = counter(), echo()
next(listener)
listener.send("sent")
Pair = namedtuple("Pair", "left right")
print(__doc__, __name__, Parent.greet.__doc__, list(Colour), Cell.__annotations__, Offspring().greet(), Pair.__module__)
print(sort_out(Cell(0)), sort_out([3, 4]), sort_out(None), step(), step(), listener.throw(KeyError()))
print(asyncio.run(both()), list((lambda: (yield 1))()), eval("step()"), pickle.loads(pickle.dumps(Cell(1))))
print(sorted(name for name in globals() if not name.startswith("__")), inspect.signature(sort_out))
print(sys._getframe().f_code.co_name, settings((0, 1)))
