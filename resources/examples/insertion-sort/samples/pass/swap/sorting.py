def swap(items, a, b):
    items[a], items[b] = items[b], items[a]


def insertion_sort(items):
    for end in range(len(items)):
        for k in range(end, 0, -1):
            if items[k - 1] <= items[k]:
                break
            swap(items, k - 1, k)
