import random
from queue import PriorityQueue

N = 1000


def merge_cost(lengths):
    ropes = PriorityQueue()
    for length in lengths:
        ropes.put(length)
    cost = 0
    while ropes.qsize() > 1:
        joined = ropes.get() + ropes.get()
        cost += joined
        ropes.put(joined)
    return cost


random.seed(5)
print(merge_cost([random.randint(1, 1000) for _ in range(N)]))
