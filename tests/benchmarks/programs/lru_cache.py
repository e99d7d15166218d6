import random
from collections import OrderedDict

N = 4000


class Cache:
    def __init__(self, capacity):
        self.capacity = capacity
        self.entries = OrderedDict()

    def use(self, key):
        if key in self.entries:
            self.entries.move_to_end(key)
            return True
        self.entries[key] = key * key
        if len(self.entries) > self.capacity:
            self.entries.popitem(last=False)
        return False


random.seed(10)
cache = Cache(N // 10)
print(sum(cache.use(random.randrange(N // 5)) for _ in range(N)))
