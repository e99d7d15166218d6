import heapq
import random
from collections import defaultdict

N = 1000


def shortest(graph, start):
    distance = {start: 0}
    done = set()
    heap = [(0, start)]
    while heap:
        cost, node = heapq.heappop(heap)
        if node in done:
            continue
        done.add(node)
        for other, weight in graph[node]:
            if cost + weight < distance.get(other, float("inf")):
                distance[other] = cost + weight
                heapq.heappush(heap, (cost + weight, other))
    return distance


random.seed(4)
graph = defaultdict(list)
for node in range(N):
    for _ in range(4):
        graph[node].append((random.randrange(N), random.randint(1, 20)))
print(len(shortest(graph, 0)))
