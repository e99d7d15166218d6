import asyncio
import types


class Countdown:
    def __init__(self):
        self.left = 2

    def __iter__(self):
        print("iter")
        return self

    def __next__(self):
        self.left -= 1
        if self.left < 0:
            raise StopIteration("result")
        return self.left


class Closing(Countdown):
    def close(self):
        print("closed")


def passing(items):
    try:
        print((yield from items))
    except (KeyError, TypeError) as error:
        print(repr(error))
        yield "caught"


def echo():
    return (yield 1)


@types.coroutine
def waiting():
    return (yield from asyncio.sleep(0, "slept"))


async def main():
    print(await waiting())


for items in ([1, 2], "ab", Countdown(), (n for n in (3, 4)), echo(), 5):
    print(list(passing(items)))
generator = passing([1, 2])
print(next(generator), generator.throw(KeyError))
generator = passing(Closing())
next(generator)
generator.close()
asyncio.run(main())
