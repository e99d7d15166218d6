import random

N = 500  # larger: 3800


class Heap:
    def __init__(self):
        self.items = []

    def swap(self, i, j):
        self.items[i], self.items[j] = self.items[j], self.items[i]

    def push(self, item):
        self.items.append(item)
        i = len(self.items) - 1
        while i > 0 and self.items[(i - 1) // 2] > self.items[i]:
            self.swap(i, (i - 1) // 2)
            i = (i - 1) // 2

    def pop(self):
        self.swap(0, -1)
        top = self.items.pop()
        i = 0
        while 2 * i + 1 < len(self.items):
            child = 2 * i + 1
            if child + 1 < len(self.items) and self.items[child + 1] < self.items[child]:
                child += 1
            if self.items[i] <= self.items[child]:
                break
            self.swap(i, child)
            i = child
        return top


random.seed(6)
heap = Heap()
for _ in range(N):
    heap.push(random.random())
print(len([heap.pop() for _ in range(N)]))
