import unittest

from exercise import total


class TotalTest(unittest.TestCase):
    def test_several_numbers(self):
        self.assertEqual(total([10, 20, 40, 80]), 150)

    def test_no_numbers(self):
        self.assertEqual(total([]), 0)
