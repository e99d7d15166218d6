import random

N = 1000  # larger: 7600


def swap(items, i, j):
    items[i], items[j] = items[j], items[i]


def partition(items, low, high):
    border = low
    for i in range(low, high):
        if items[i] < items[high]:
            swap(items, i, border)
            border += 1
    swap(items, border, high)
    return border


def quicksort(items, low, high):
    if low < high:
        middle = partition(items, low, high)
        quicksort(items, low, middle - 1)
        quicksort(items, middle + 1, high)


random.seed(9)
numbers = random.sample(range(10 * N), N)
quicksort(numbers, 0, N - 1)
print(numbers[0])
