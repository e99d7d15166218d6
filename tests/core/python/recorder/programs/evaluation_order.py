def say(value):
    print("say", value)
    return value


class Noisy:
    def __getitem__(self, key):
        print("get", key)
        return self

    def __setitem__(self, key, value):
        print("set", key)

    def __delitem__(self, key):
        print("del", key)

    def __iadd__(self, other):
        print("iadd", other)
        return self

    def __call__(self, *arguments, **keywords):
        print("call", arguments, keywords)

    def __eq__(self, other):
        return NotImplemented


noisy = Noisy()
noisy[say(1)][say(2) : say(3)] = say(4)
noisy[say(5)][say(6), ...] += say(7)
noisy[say(8)](say(9), *say([10]), key=say(11))
noisy[say(12)], *noisy[say(13)] = say([14, 15])
del noisy[say(16)], noisy[say(17)]
for noisy[say(18)] in (19, 20):
    pass
print(noisy == 1, {say(21): say(22)}, say(1) < say(0) < say(23), f"{say(24):>{say(4)}}")

nothing, empty = None, []
print(nothing is not None and nothing + 1 > 3, len(empty) > 0 and max(empty) > 3, 1 / len(empty) if empty else 0)
assert not empty, 1 / 0
links = [1, 2, 0]
at = 0
at, links[at] = links[at], 9
print(links)
