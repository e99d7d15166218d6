#pragma once

#include "core/task/task.h"

/// A task with only a solution and its tests, and what students might hand in for it.
namespace waymark::test::binary_search {

inline constexpr const char* solution = R"(def search(items, target):
    low, high = 0, len(items) - 1
    while low <= high:
        mid = (low + high) // 2
        if items[mid] == target:
            return mid
        if items[mid] < target:
            low = mid + 1
        else:
            high = mid - 1
    return -1
)";

inline constexpr const char* recursive = R"(def search(xs, wanted, first=0, last=None):
    if last is None:
        last = len(xs) - 1
    if first > last:
        return -1
    centre = first + (last - first) // 2
    if xs[centre] < wanted:
        return search(xs, wanted, centre + 1, last)
    if xs[centre] > wanted:
        return search(xs, wanted, first, centre - 1)
    return centre
)";

/// It reads every element and counts through every index, and it passes the tests.
inline constexpr const char* linear = R"(def search(items, target):
    found = -1
    for i in range(len(items)):
        if items[i] == target:
            found = i
    return found
)";

inline constexpr const char* tests = R"(import unittest
from search import search

ITEMS = [102, 105, 108, 112, 116, 123, 138, 156, 172, 191, 204, 217, 230, 245, 260]

class SearchTest(unittest.TestCase):
    def test_left(self):
        self.assertEqual(search(ITEMS, 108), 2)

    def test_last(self):
        self.assertEqual(search(ITEMS, 260), 14)

    def test_middle(self):
        self.assertEqual(search(ITEMS, 156), 7)

    def test_missing(self):
        self.assertEqual(search(ITEMS, 180), -1)

    def test_empty(self):
        self.assertEqual(search([], 1), -1)
)";

inline Task task(const QByteArray& solutionSource = solution, const QByteArray& testSource = tests) {
    return {.language = "python",
            .name = "Binary search",
            .files = {{FileType::Solution, "search.py", solutionSource},
                      {FileType::Test, "test_search.py", testSource, true}}};
}

} // namespace waymark::test::binary_search
