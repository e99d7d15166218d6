N = 50  # larger: 158


def count_paths(row, column, memo):
    if row == 0 or column == 0:
        return 1
    if (row, column) not in memo:
        memo[row, column] = (count_paths(row - 1, column, memo) + count_paths(row, column - 1, memo)) % 1_000_003
    return memo[row, column]


print(count_paths(N, N, {}))
