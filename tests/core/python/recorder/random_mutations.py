"""Mutates a tangle of containers at random, through aliases. Each `seen` must equal the `copied` that follows it.

The test sets SEED, CYCLES to say whether a container may come to hold itself, and LINKS to have objects linked.
"""

import bisect
import copy
import functools
import heapq
import operator
import random
from collections import defaultdict, deque

import numpy as np

SEED, CYCLES, LINKS = 0, False, False
random.seed(SEED)


class Box:
    def __init__(self):
        self.a = self.b = 0


class Slim:
    __slots__ = ("a", "b")

    def __init__(self):
        self.a = self.b = 0


class Mortal(Box):
    def __del__(self):
        pass


def scalar():
    return random.choice(
        [random.randrange(40), random.randrange(40), 0.5, None, "s", (1, "t"), "long" * random.randrange(99, 103)]
    )


def fresh():
    size = random.choice([0, 3, 17, 40, 300])
    numbers = [random.randrange(40) for _ in range(size)]
    pairs = {key: scalar() for key in range(size)}
    kinds = [numbers, numbers, deque(numbers), set(range(size)), pairs, defaultdict(list, pairs), Box(), Slim()]
    return random.choice([*kinds, np.zeros((size + 1, 3)), bytearray(size), Mortal() if SEED % 4 == 3 else Box()])


def item(owner):
    """Without CYCLES, a container holds only those that come later in the pool."""
    others = pool if CYCLES else pool[owner + 1 :]
    if not others or random.random() < 0.6:
        return scalar()
    other = random.choice(others)
    return (other, 1) if random.random() < 0.2 else other


def mutate_sequence(target, value):
    index = random.randrange(-len(target), len(target)) if target else None
    match random.randrange(12) if target else 0:
        case 0:
            target.append(value)
        case 1 | 2:
            target[index] = value
        case 3:
            target.insert(index, value)
        case 4:
            del target[index]
        case 5:
            target[0], target[index] = target[index], target[0]
        case 6:
            target += [value, value]
        case 7:
            target.reverse()
        case 8:
            functools.partial(operator.setitem, target)(index, value)
        case _:
            (mutate_list if type(target) is list else mutate_deque)(target, index, value)


def mutate_list(target, index, value):
    push = target.append
    match random.randrange(6):
        case 0:
            target.pop(index)
        case 1:
            target[index : index + 5] = [value] * random.randrange(9)
        case 2:
            push(value)
        case 3:
            target.extend([value] * 20)
        case 4 if all(type(one) is int for one in target):
            random.choice([heapq.heappush, bisect.insort])(target, 7)
        case _:
            random.shuffle(target)


def mutate_deque(target, index, value):
    match random.randrange(4):
        case 0:
            target.appendleft(value)
        case 1:
            target.popleft()
        case 2:
            target.pop()
        case _:
            target.rotate(index)


def mutate_dict(target, value):
    key = random.choice([random.randrange(60), 1.0, True, (1, 2), "k"])
    match random.randrange(6):
        case 0 | 1:
            target[key] = value
        case 2:
            target.pop(key, None)
        case 3:
            target.setdefault(key, value)
        case 4 if type(target) is defaultdict:
            target[key]
        case 4 if key in target:
            del target[key]
        case 4 if target:
            target.popitem()
        case _:
            target.update({key: value})


def mutate_set(target):
    member = random.randrange(60)
    match random.randrange(4):
        case 0:
            target.add(member)
        case 1 | 2:
            target.discard(member)
        case _:
            target ^= {member, 99}


def mutate_array(target):
    number = random.random()
    match random.randrange(6):
        case 0:
            target[(-1,) * target.ndim] = number
        case 1:
            target[::2] = number
        case 2:
            target += number
        case 3:
            np.add(target, number, out=target)
        case 4 if target.ndim == 2:
            target[0][0] = number
        case _:
            pool.append(random.choice([target.T, target[::-1], target[0:1]]))


def mutate(owner):
    target = pool[owner]
    if isinstance(target, list | deque):
        mutate_sequence(target, item(owner))
    elif isinstance(target, dict):
        mutate_dict(target, item(owner))
    elif isinstance(target, set):
        mutate_set(target)
    elif isinstance(target, np.ndarray):
        mutate_array(target)
    elif isinstance(target, bytearray):
        target.append(owner % 256)
    elif random.random() < 0.9:
        target.a, target.b = target.b, item(owner)
    elif type(target) is Box:
        vars(target)["b"] = item(owner)


if LINKS:
    first = last = Box()
    for number in range(300):
        last.a = last = (Box, Slim)[number % 2]()
        first.b = number

pool = [fresh() for _ in range(7)]
for _ in range(300):
    for _ in range(random.randrange(1, 4)):
        mutate(random.randrange(len(pool)))
    if random.random() < 0.05:
        pool[random.randrange(len(pool))] = fresh()
        del pool[9:]
    seen = random.choice(pool)
    copied = copy.deepcopy(seen)
