"""Python objects, through snapshots and literals, to a verdict."""

import datetime
import enum
from collections import deque
from decimal import Decimal
from fractions import Fraction
from math import inf, nan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pybryt import MemoryFootprint, Value


class Node:
    def __init__(self, **fields):
        vars(self).update(fields)


class Other(Node):
    pass


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


def ring(*items):
    nodes = [Node(item=item) for item in items]
    for node, following in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        node.next = following
    return nodes[0]


def case(expected, matching, others, **options):
    return pytest.param(expected, options, matching, others, id=f"{type(expected).__name__} {options or ''}".strip())


def bytes_array(*items):
    return np.array(items, dtype="uint8")


CASES = [
    case(4, [4.0, np.int64(4), Decimal(4), 4 + 0j], [5, "4", [4]]),
    case(1, [1], [True]),
    case(0, [0.0], [[], False, None]),
    case(False, [np.False_], [0, None, ""]),
    case(None, [None], [0, "None"]),
    case(np.mean([2, 4]), [3.0, 3], [3.1]),
    case(np.int64(7), [7], [8]),
    case(0.25, [Fraction(1, 4)], [Fraction(1, 3)]),
    case(Decimal("1.5"), [1.55], [1.7], atol=0.1),
    case(0.3, [0.1 + 0.2], [0.3001, 7**900, pd.NA, Decimal("NaN")]),
    case(0.3, [0.3], [0.1 + 0.2], atol=0, rtol=0),
    case(0.0, [0.1 + 0.2 - 0.3], [1e-6]),
    case(10**12, [10**12], [10**12 + 1]),
    case([2**53 + 1], [[2**53 + 1]], [[2**53]]),
    case(7**150, [7**150], [7**150 + 1]),
    case(nan, [nan], [0.0, inf]),
    case([2.0, inf], [[2, inf]], [[2.0, -inf], [2.0, 1e308]]),
    case(3 + 1j, [3 + 1j], [3, 3 - 1j]),
    case(np.complex128(3 + 1j), [3 + 1.0001j], [np.complex128(3 + 50j)], atol=0.001),
    case([200], [[180]], [[179]], rtol=0.1),
    case({"k": [1.0, (2.0, "x")]}, [{"k": [1.05, (1.95, "x")]}], [{"k": [1.2, (2.0, "x")]}], atol=0.1),
    case([], [[], ()], [0, "", {}]),
    case([2, 2], [(2, 2), deque([2, 2])], [[2], [], 2, [[2, 2], [2, 2]]]),
    case([0, 1, 2], [range(3)], [range(4)]),
    case(["x", "y"], [("x", "y")], ["xy"]),
    case([1, 2], [[1, 2]], [(1, 2)], enforce_type=True),
    case(np.int32(2), [np.int32(2)], [2, np.int64(2)], enforce_type=True),
    case({4, 5, 6}, [{6, 5, 4}], [{1, 2, 3}, [4, 5, 6], "dog"]),
    case({1: 2, "b": 3}, [{"b": 3, 1: 2}], [{1: 2}, {}, {1: 2, "b": 4}]),
    case("é\n'\"\udc80", ["é\n'\"\udc80"], ["é", b"x"]),
    case(datetime.date(2024, 5, 1), [datetime.date(2024, 5, 1)], [datetime.date(2024, 5, 2), "2024-05-01"]),
    case(Size.SMALL, [Size.SMALL], [Size.LARGE, 1]),
    case(Path("a/b"), [Path("a/b")], ["a/b"]),
    case(np.array([0.7]), [np.array([0.7], dtype="float32")], [np.array([0.71])]),
    case(np.array([3, 4]), [np.array([3.0, 4.0])], [[3, 4], np.array([[3, 4]])]),
    case(np.array([[1, 2], [3, 4]]), [np.array([[1, 3], [2, 4]]).T], [np.array([[1, 3], [2, 4]])]),
    case(bytes_array(0, 255), [bytes_array(0, 255), bytes_array(1, 254)], [bytes_array(255, 0)], atol=1),
    case((np.ones(2), np.zeros(1)), [(np.ones(2), np.zeros(1))], [(np.ones(2), np.ones(1))]),
    case(pd.Series([2.0, nan]), [pd.Series([2.0, nan])], [pd.Series([2.0, nan], index=[5, 6])]),
    case(pd.Series([2, 3]), [pd.Series([2, 3], index=[5, 6])], [pd.Series([3, 2])], ignore_index=True),
    case(
        pd.DataFrame({"city": ["x"], "heat": [1.0]}),
        [pd.DataFrame({"city": ["x"], "heat": [1.04]})],
        [pd.DataFrame({"city": ["x"], "cold": [1.0]}), pd.DataFrame({"heat": [1.0], "city": ["x"]})],
        atol=0.1,
    ),
    case(pd.DataFrame({"a": [1], "b": [2]}), [pd.DataFrame({"b": [2], "a": [1]})], [], ignore_column_order=True),
    case(Node(items=[1, 2]), [Node(items=[1, 2])], [Node(items=[1, 3]), Other(items=[1, 2])]),
    case(ring(1, 2), [ring(1, 2)], [ring(2, 1), ring(1, 2, 3)]),
]


@pytest.mark.parametrize(("expected", "options", "matching", "others"), CASES)
def test_a_value_matches_only_what_it_should(expected, options, matching, others):
    annotation = Value(expected, **options)
    assert [annotation.check_against(value) for value in matching] == [True] * len(matching)
    assert [annotation.check_against(value) for value in others] == [False] * len(others)


def test_no_observed_value_makes_a_check_raise():
    class Hostile:
        def __eq__(self, other):
            raise RuntimeError

    loop = []
    loop.append(loop)
    footprint = MemoryFootprint.from_values(Hostile(), 1, iter([]), 2, loop, 3, print, 4, 5, 5)
    assert Value(5).check(footprint).satisfied_at == 5
    assert not Value([[1]]).check(footprint).satisfied


def test_later_mutation_changes_neither_side():
    expected, observed = [[1]], [[1]]
    annotation, footprint = Value(expected), MemoryFootprint.from_values(observed, 1)
    expected[0].append(2)
    observed[0].append(3)
    assert annotation.check(footprint).satisfied


def test_a_value_without_structure_is_refused():
    with pytest.raises(ValueError, match="generator"):
        Value([(n for n in [1])])


@pytest.mark.parametrize(
    "labels",
    [lambda shift: pd.cut([1, 5 + shift], 2), lambda shift: pd.period_range(f"202{shift}", periods=2, freq="M")],
)
def test_groups_by_bin_or_by_period_match_by_their_labels(labels):
    expected = Value(pd.Series([1, 2], index=labels(0)))
    assert expected.check_against(pd.Series([1, 2], index=labels(0)))
    assert not expected.check_against(pd.Series([1, 2], index=labels(1)))
