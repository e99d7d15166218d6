"""Functions as students write them. A name starts with the class that its worst case belongs to.

A parameter's name says what it is given: see `inputs`.
"""

# ruff: noqa: RET503, RUF005, RUF017, SIM

import bisect
import heapq
import itertools
import random
from collections import Counter, deque


def inputs(function, n, seed):
    chance = random.Random(seed * 7919 + n)
    kinds = {
        "items": lambda: chance.sample(range(10 * n), n),
        "ordered": lambda: list(range(0, 2 * n, 2)),
        "members": lambda: set(range(n)),
        "text": lambda: "".join(chance.choices("abcdefgh", k=n)),
        "grid": lambda: [[chance.randrange(9) for _ in range(n)] for _ in range(n)],
        "n": lambda: n,
        "absent": lambda: -1,
        "base": lambda: chance.randrange(2, 9),
    }
    code = function.__code__
    return [kinds[name]() for name in code.co_varnames[: code.co_argcount]]


def constant_gauss(n):
    return f"The sum is {n * (n + 1) // 2}"


def constant_ends(items):
    if items[0] > items[-1]:
        items.append(items[0])
    return len(items), items.pop(), max(items[0], items[1]), items[:3]


def constant_lookup(members, absent):
    return absent in members or absent in range(len(members))


def logarithmic_search(ordered, absent):
    low, high = 0, len(ordered) - 1
    while low <= high:
        middle = (low + high) // 2
        if ordered[middle] == absent:
            return middle
        if ordered[middle] < absent:
            low = middle + 1
        else:
            high = middle - 1
    return -1


def logarithmic_power(base, n):
    if n == 0:
        return 1
    half = logarithmic_power(base, n // 2)
    return half * half * (base if n % 2 else 1)


def logarithmic_bisect(ordered, absent):
    return bisect.bisect_left(ordered, absent)


def logarithmic_bits(n):
    digits = []
    while n:
        digits.append(n % 2)
        n //= 2
    return digits[::-1]


def linear_maximum(items):
    best = items[0]
    for item in items[1:]:
        if item > best:
            best = item
    return best


def linear_built_ins(items):
    return sum(items) / len(items) - min(items)


def linear_membership(items, absent):
    return absent in items


def linear_mapped(items):
    return sum(map(abs, items))


def linear_repeats(items):
    seen = set()
    for item in items:
        if item in seen:
            return True
        seen.add(item)
    return False


def linear_two_sum(items, absent):
    places = {}
    for place, item in enumerate(items):
        if absent - item in places:
            return places[absent - item], place
        places[item] = place


def linear_vowels(text):
    kept = ""
    for letter in text.lower():
        if letter in "aeiou":
            kept += letter
    return kept


def linear_palindrome(text):
    return text == text[::-1]


def linear_counted(text):
    return Counter(text).most_common(1)


def linear_queue(items):
    waiting = deque(items)
    while waiting:
        waiting.popleft()


def linear_stack(items):
    while items:
        items.pop()


def linear_window(items):
    return [sum(items[start : start + 5]) for start in range(len(items) - 4)]


def linear_fibonacci(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def linear_search_by_slices(ordered, absent):
    if not ordered:
        return False
    middle = len(ordered) // 2
    return linear_search_by_slices(ordered[:middle] if absent < ordered[middle] else ordered[middle + 1 :], absent)


def linear_squares(n):
    for number in range(n):
        yield number * number


def linearithmic_built_in(items):
    return sorted(items)[len(items) // 2]


def linearithmic_neighbours(items):
    items.sort()
    return any(items[i] == items[i + 1] for i in range(len(items) - 1))


def linearithmic_merge_sort(items):
    if len(items) <= 1:
        return items
    left = linearithmic_merge_sort(items[: len(items) // 2])
    right = linearithmic_merge_sort(items[len(items) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def linearithmic_quicksort(items):
    if len(items) < 2:
        return items
    pivot, *rest = items
    smaller = [item for item in rest if item < pivot]
    larger = [item for item in rest if item >= pivot]
    return linearithmic_quicksort(smaller) + [pivot] + linearithmic_quicksort(larger)


def linearithmic_heap_sort(items):
    heap = []
    for item in items:
        heapq.heappush(heap, item)
    return [heapq.heappop(heap) for _ in items]


def quadratic_bubble_sort(items):
    for end in range(len(items) - 1, 0, -1):
        for i in range(end):
            if items[i] > items[i + 1]:
                items[i], items[i + 1] = items[i + 1], items[i]


def quadratic_insertion_sort(items):
    for i in range(1, len(items)):
        while i > 0 and items[i - 1] > items[i]:
            items[i - 1], items[i] = items[i], items[i - 1]
            i -= 1


def quadratic_selection(items):
    result = []
    while items:
        result.append(min(items))
        items.remove(result[-1])
    return result


def quadratic_unique(items):
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def quadratic_positions(items):
    return [items.index(item) for item in items]


def quadratic_front(items):
    backwards = []
    for item in items:
        backwards.insert(0, item)


def quadratic_queue(items):
    while items:
        items.pop(0)


def quadratic_deleting(items):
    while items:
        del items[0]


def quadratic_concatenation(items):
    result = []
    for item in items:
        result = result + [item]


def quadratic_prefixes(items):
    return [sum(items[:end]) for end in range(len(items))]


def quadratic_copies(items):
    return [len(items.copy()) for _ in items]


def quadratic_backwards(text):
    result = ""
    for letter in text:
        result = letter + result


def quadratic_mode(text):
    return max([text.count(letter) for letter in text])


def quadratic_pairs(items):
    return list(itertools.combinations(items, 2))


def quadratic_total(grid):
    return sum(sum(row) for row in grid)


def cubic_product(grid):
    size = len(grid)
    return [[sum(grid[i][k] * grid[k][j] for k in range(size)) for j in range(size)] for i in range(size)]


def quadratic_commonest(items):
    return max(items, key=items.count)


def quadratic_unchanged(items):
    before = list(items)
    return [items == before for _ in items]


def quadratic_transposed(grid):
    return list(zip(*grid, strict=True))


def quadratic_flattened(items):
    return sum([[item] for item in items], [])


def quadratic_prepending(items):
    result = []
    for item in items:
        result[:0] = [item]
    return result


def linear_slices_at_the_end(ordered):
    result = []
    for index, item in enumerate(ordered):
        result[index:index] = [item]
        result[:1] = [item]
    while result:
        del result[len(result) - 1]


def quadratic_deleting_in_a_field(items):
    box = {"items": items}
    while box["items"]:
        del box["items"][0]


def quadratic_skipping(items):
    return [next(itertools.islice(items, index, None)) for index in range(len(items))]


def constant_first_pair(items):
    return next(zip(items, itertools.islice(items, 1, None), strict=False))


def linear_until_empty(items):
    empty = []
    while items != empty:
        items.pop()


def cubic_triples(items):
    count = 0
    for i in range(len(items)):
        for j in range(i + 1, len(items)):
            for k in range(j + 1, len(items)):
                count += items[i] + items[j] == items[k]
    return count


def cubic_best_run(items):
    return max(sum(items[i : j + 1]) for i in range(len(items)) for j in range(i, len(items)))


def exponential_fibonacci(n):
    return n if n < 2 else exponential_fibonacci(n - 1) + exponential_fibonacci(n - 2)


def exponential_subsets(items):
    subsets = [[]]
    for item in items:
        subsets += [subset + [item] for subset in subsets]
    return subsets


def exponential_subset_sum(items, absent):
    if not items:
        return absent == 0
    return exponential_subset_sum(items[1:], absent - items[0]) or exponential_subset_sum(items[1:], absent)
