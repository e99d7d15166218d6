import unittest

from sorting import insertion_sort


class SortingTest(unittest.TestCase):
    def test_mixed(self):
        items = [6, 1, 8, 3, 9, 2, 7, 4]
        insertion_sort(items)
        self.assertEqual(items, [1, 2, 3, 4, 6, 7, 8, 9])

    def test_reversed(self):
        items = [5, 4, 3, 2, 1]
        insertion_sort(items)
        self.assertEqual(items, [1, 2, 3, 4, 5])

    def test_empty(self):
        items = []
        insertion_sort(items)
        self.assertEqual(items, [])
