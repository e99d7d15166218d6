import random
from collections import deque

N = 50  # larger: 158


def neighbours(grid, row, column):
    for dr, dc in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        r, c = row + dr, column + dc
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#":
            yield r, c


def distances(grid):
    found = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        cell = queue.popleft()
        for other in neighbours(grid, *cell):
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found


random.seed(3)
maze = [["#" if r > 1 and random.random() < 0.2 else "." for _ in range(N)] for r in range(N)]
print(len(distances(maze)))
