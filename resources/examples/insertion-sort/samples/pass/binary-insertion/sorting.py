def place_for(value, items, end):
    low, high = 0, end
    while low < high:
        middle = (low + high) // 2
        if value < items[middle]:
            high = middle
        else:
            low = middle + 1
    return low


def insertion_sort(items):
    for i in range(1, len(items)):
        value = items.pop(i)
        items.insert(place_for(value, items, i), value)
