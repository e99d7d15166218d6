def insertion_sort(items):
    for end in range(2, len(items) + 1):
        items[:end] = sorted(items[:end])
