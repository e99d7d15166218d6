import random

N = 1000


def best_value(items, capacity):
    best = [0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


random.seed(2)
print(best_value([(random.randint(5, 90), random.randint(1, 99)) for _ in range(12)], N))
