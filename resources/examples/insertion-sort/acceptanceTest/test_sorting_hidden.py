import unittest

from sorting import insertion_sort


class HiddenSortingTest(unittest.TestCase):
    def test_duplicates(self):
        items = [3, -1, 3, 0, -1, 2]
        insertion_sort(items)
        self.assertEqual(items, [-1, -1, 0, 2, 3, 3])

    def test_words(self):
        items = ["pear", "fig", "plum", "apple"]
        insertion_sort(items)
        self.assertEqual(items, ["apple", "fig", "pear", "plum"])
