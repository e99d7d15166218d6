import random


def loud(name, result=None):
    def method(*_):
        print(name)
        return result

    return method


class Meta(type):
    __eq__, __hash__, __repr__ = loud("class eq", False), loud("class hash", 0), loud("class repr", "")


class Loud(metaclass=Meta):
    value = property(loud("property", 1))
    __eq__, __hash__, __repr__, __len__ = loud("eq", True), loud("hash", 0), loud("repr", ""), loud("len", 0)
    __iter__, __bool__, __getattr__, __call__ = loud("iter"), loud("bool", True), loud("getattr"), loud("call")
    __index__ = loud("index", 0)


class LoudList(list):
    __iter__, __len__, __getitem__ = loud("iter"), loud("len", 0), loud("getitem")


class LoudDict(dict):
    items, keys, __iter__ = loud("items"), loud("keys"), loud("iter")


class LoudInt(int):
    __index__, __int__, __format__ = loud("index", 0), loud("int", 0), loud("format", "")


random.seed(1)
squares = (n * n for n in range(4))
things = [Loud(), LoudList([1]), LoudDict(a=1), LoudInt(2**80), squares, iter([1, 2])]
things[things[0]] = things[0]
things[0]()
print(things[0].value, list(squares), list(things[5]), random.random())
