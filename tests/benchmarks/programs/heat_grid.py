import numpy as np

N = 30  # larger: 91


def relax(grid):
    result = grid.copy()
    for i in range(1, N - 1):
        for j in range(1, N - 1):
            result[i, j] = (grid[i - 1, j] + grid[i + 1, j] + grid[i][j - 1] + grid[i][j + 1]) / 4
    return result


plate = np.zeros((N, N))
plate[0, :] = 100
for _ in range(5):
    plate = relax(plate)
print(plate.sum())
