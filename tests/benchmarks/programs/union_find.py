import random

N = 2000


def find(parent, node):
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


def spanning_weight(edges):
    parent = list(range(N))
    total = 0
    for weight, a, b in sorted(edges):
        a, b = find(parent, a), find(parent, b)
        if a != b:
            parent[a] = b
            total += weight
    return total


random.seed(7)
print(spanning_weight([(random.randint(1, 99), random.randrange(N), random.randrange(N)) for _ in range(2 * N)]))
