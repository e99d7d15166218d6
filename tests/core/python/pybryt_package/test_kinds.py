"""Attributes, patterns, invariants, types, initial conditions and an instructor's own code."""

import collections
import dataclasses
import datetime
import enum
import fractions
import functools
import json
import operator
import re

import numpy as np
import pandas as pd
import pybryt
import pytest
from pybryt import (
    Attribute,
    ForbidType,
    InitialCondition,
    MemoryFootprint,
    ReferenceImplementation,
    ReturnValue,
    Value,
    invariants,
    structural,
)

CASE, TRANSPOSE, ORDER = invariants.string_capitalization, invariants.matrix_transpose, invariants.list_permutation
MARGIN = 2


class Box:
    def __init__(self, **fields):
        vars(self).update(fields)


class Crate(Box):
    pass


@dataclasses.dataclass
class Square:
    side: int

    def area(self):
        return self.side**2


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


def seen(*values, **conditions):
    footprint = MemoryFootprint.from_values(*(part for time, value in enumerate(values) for part in (value, time)))
    footprint.set_initial_conditions(conditions)
    return footprint


def reloaded(folder, annotations):
    ReferenceImplementation("r", annotations).dump(folder / "r.json")
    return ReferenceImplementation.load(folder / "r.json")


def ring():
    first = Box(key=1)
    first.next = Box(key=2, next=first)
    return first


@pytest.mark.parametrize(
    ("annotation", "matching", "other"),
    [
        (Value("Größe", invariants=[CASE]), "GRÖßE", "grosse"),
        (Value([3, 1, 2], invariants=[ORDER]), (2, 3, 1.0), [1, 2, 2]),
        (Value([3, 1, 2], invariants=[ORDER]), {1, 2, 3}, [1, "a", 2]),
        (Value([1, "a"], invariants=[ORDER]), [1, "a"], ["a", 1]),
        (Value([(2, "b"), (1, "a")], invariants=[ORDER]), [(1, "a"), (2, "b")], [("a", 1), ("b", 2)]),
        (Value([1.0, 2.0], atol=0.2, invariants=[ORDER]), [2.1, 0.9], [2.3, 1]),
        (Value({"a": 1}, invariants=[ORDER]), {"a": 1}, {"a": 2}),
        (Value(np.array([[2, 1], [3, 4]]), invariants=[ORDER]), np.array([[1, 2], [4, 3]]), np.array([[3, 4], [1, 2]])),
        (
            Value([[1, 2, 3], [4, 5, 6]], invariants=[TRANSPOSE]),
            np.array([[1, 4], [2, 5], [3, 6]]),
            [[1, 2], [3, 4], [5, 6]],
        ),
        (
            Value(np.arange(24).reshape(2, 3, 4), invariants=[TRANSPOSE]),
            np.arange(24).reshape(2, 3, 4).T,
            np.arange(24).reshape(4, 3, 2),
        ),
        (Value([[1], [2, 3]], invariants=[TRANSPOSE, ORDER]), [[2, 3], [1]], [[1, 2], [3]]),
        (Attribute(Box(x=1, y=2), ["x", "y"]), Crate(x=1, y=2, z=3), Box(x=1)),
        (Attribute(Box(x=1), "x", enforce_type=True), Box(x=1.0), Crate(x=1)),
        (Attribute(Box(x="A", y=1), ["x", "y"], atol=0.5, invariants=[CASE]), Box(x="a", y=1.4), Box(x="a", y=2)),
        (Attribute(Box(size=2), "size"), Box(_size=2), {"size": 2}),
        (Attribute(Box(x=Box(a=1)), "x"), Box(x=Box(a=1)), Box(x=Box(a=1, b=2))),
        (Attribute(np.eye(2, 3), ["shape", "T"]), np.eye(2, 3, dtype=int), np.zeros((2, 3))),
        (
            Attribute(pd.DataFrame({"a": [1], "b": [2]}), "columns"),
            pd.DataFrame({"a": [], "b": []}),
            pd.DataFrame({"a": [1]}),
        ),
        (Value(structural.some.package.Box(x=1)), Crate(x=1, y=2), Square(1)),
        (Value(structural.Crate(x=1)), Crate(x=1), Box(x=1)),
        (Value(structural.Box(inner=structural.Crate(a=1))), Box(inner=Crate(a=1, b=2)), Box(inner=Crate(a=2))),
        (Value(structural.Box(parts=[structural.Crate(a=1)])), Box(parts=[Crate(a=1, b=2)]), Box(parts=[])),
        (Value(structural.Box(x=Value(1, atol=0.5), y=1)), Box(x=1.4, y=1), Box(x=1, y=1.4)),
        (Value(structural.Box(7)), Box(anything=7), Box(anything=8)),
        (Value(structural.Box(next=structural.Box(next=structural.Box(key=1)))), ring(), ring().next),
        (Value(structural.list().contains_(1, structural.Box())), [Box(x=0), 2, 1], (1, Box())),
        (Value(structural.Box().contains_(2)), Box(items=[1, 2]), Box(items=[1])),
        (Value(structural.builtins.dict.contains_("a")), collections.Counter("abc"), {1: "a"}),
        (Value(structural.numpy.ndarray(shape=(2, 2))), np.eye(2), np.eye(3)),
        (Value(structural.pandas.DataFrame(shape=(1, 1))), pd.DataFrame([[1]]), np.eye(1)),
        (Value(pd.Series([1, None])), pd.Series([1, None], dtype="Int64"), pd.Series([1, 0])),
        (
            Value(pd.DataFrame({"a": ["x", None]})),
            pd.DataFrame({"a": ["x", np.nan]}),
            pd.DataFrame({"a": ["x", "nan"]}),
        ),
        (Value(pd.Series([pd.NaT])), pd.Series([None]), [None]),
        (Value([None]), [None], [np.nan]),
        (~ForbidType(dict), collections.Counter("a"), [{}]),
        (~ForbidType(set), {1}, frozenset({1})),
        (~ForbidType(np.ndarray), np.eye(1), [1]),
        (~ForbidType(Box), Box(), "Box"),
        (~ForbidType(Box), Crate(), type("Boxes", (), {})()),
        (~ForbidType(list), type("Stack", (list,), {})([1]), (1,)),
        (~ForbidType(tuple), collections.namedtuple("Pair", "a b")(1, 2), [1, 2]),
        (~ForbidType(datetime.date), datetime.datetime(2024, 5, 1), datetime.time(12)),
        (~ForbidType(np.floating), np.float32(1), 1.0),
        (~ForbidType(list), functools.reduce(lambda base, n: type(f"Level{n}", (base,), {}), range(99), list)(), ()),
    ],
)
def test_matches_one_value_and_not_the_other_before_and_after_saving(tmp_path, annotation, matching, other):
    for each in (annotation, *reloaded(tmp_path, [annotation]).annotations):
        assert each.check(seen(other, matching)).satisfied
        assert not each.check(seen(other)).satisfied


def test_a_miss_names_the_nearest_objects_first_wrong_part():
    explanation = Attribute(Box(x=1, y=2), ["x", "y"]).check(seen(Box(x=1, y=3), Box(x=0, y=0), 5)).explanation
    assert "Box(x=1, y=3)" in explanation and ".y is 3, expected 2" in explanation


def test_an_attribute_that_no_footprint_keeps_is_refused():
    with pytest.raises(ValueError, match="nbytes"):
        Attribute(np.eye(2), "nbytes")

    class Tile(Box):
        side = property(lambda self: self._side)
        area = property(lambda self: self._side**2)

    assert Attribute(Tile(_side=2), "side").check(seen(Tile(_side=2))).satisfied
    with pytest.raises(ValueError, match="does not keep area of a Tile"):
        Attribute(Tile(_side=2), "area")


def test_a_type_that_no_footprint_tells_is_refused():
    with pytest.raises(ValueError, match="Mapping"):
        ForbidType(collections.abc.Mapping)


def test_a_subclass_may_preset_options_but_not_decide():
    class Near(Value):
        def __init__(self, value):
            super().__init__(value, atol=1)

    class Never(Near):
        def check(self, footprint):
            return None

    assert Near(1).check(seen(1.5)).satisfied
    with pytest.raises(TypeError, match="Never is your own kind of annotation"):
        Never(1)


def test_groups_and_names_may_be_numbers():
    reference = ReferenceImplementation("r", [Value(1, group=0, name=1), Value(2, group=1)])
    assert [reference.run(seen(1), group).correct for group in (0, 1)] == [True, False]


def test_a_student_survives_being_text():
    student = pybryt.StudentImplementation.from_footprint(seen([1, 2], "a"))
    assert pybryt.StudentImplementation.loads(student.dumps()).footprint.values == [
        ([1, 2], 0, pybryt.Event.LINE),
        ("a", 1, pybryt.Event.LINE),
    ]


def is_near(expected, observed, scale=3):
    return distance(expected, observed) <= MARGIN * scale


def distance(a, b):
    return abs(a - b) if a <= b else distance(b, a)


def within(margin):
    return lambda a, b: abs(a - b) <= margin


class magnitude(invariants.invariant):
    @staticmethod
    def run(values):
        return [abs(value) if isinstance(value, int) else value for value in values]


def test_code_survives_saving_with_all_that_it_uses(tmp_path):
    word, both = re.compile("[a-z]+"), (within(1), within(10))
    cases = [
        (Value(100, equivalence_fn=is_near), 106, 107),
        (Value(200, equivalence_fn=functools.partial(is_near, scale=1)), 202, 203),
        (Value(300, equivalence_fn=lambda a, b: both[1](a, b) and not both[0](a, b)), 305, 301),
        (Value(400, equivalence_fn=eval("lambda a, b: a + MARGIN == b and np.isreal(b)")), 402, 400),
        (Value(np.array([5.0, 5]), equivalence_fn=np.array_equal), [5, 5], [5, 6]),
        (Value("x", equivalence_fn=operator.is_not), "y", "x"),
        (Value("ab", equivalence_fn=lambda a, b: word.findall(b) == [a]), "1ab2", "a b"),
        (Value(49, equivalence_fn=lambda a, b: isinstance(b, Square) and b.area() == a), Square(7), Square(6)),
        (Value(0, equivalence_fn=lambda _, b: b is Size.LARGE), Size.LARGE, Size.SMALL),
        (Value(-500, invariants=[magnitude]), 500, 501),
        (Value("Up", invariants=[magnitude, CASE]), "uP", "down"),
        (Value([2, 1], invariants=[ORDER], equivalence_fn=lambda a, b: a == b[:2]), [9, 2, 1], [0, 2, 1]),
        (Attribute(Box(x=1, y=2), ["x", "y"], equivalence_fn=within(1)), Box(x=2, y=3), Box(x=2, y=4)),
    ]
    reference = reloaded(tmp_path, [case[0] for case in cases])
    assert reference.dumps() == (tmp_path / "r.json").read_text()
    assert list(reference.run(seen(*(case[1] for case in cases))).to_array()) == [1] * len(cases)
    misses = reference.run(seen(*(case[2] for case in cases))).results
    assert [place for place, result in enumerate(misses) if result.verdict != "unmet"] == [5]  # All but "x" will do.
    saved = json.loads(reference.dumps())["annotations"]
    assert saved[0]["comparison"][-2:] == [
        "def is_near(expected, observed, scale=3):",
        "    return distance(expected, observed) <= MARGIN * scale",
    ]


@pytest.mark.parametrize(
    "value",
    [
        [1, 2.5, 1j, "é", b"x", None, True, 2**80, (1,), {2}, frozenset({3}), range(9, 0, -2), collections.deque([1])],
        {"a": fractions.Fraction(1, 3), (1, 2): collections.Counter("aa"), 3: np.float32(0.5), 4: Size.SMALL},
        [datetime.date(2024, 5, 1), datetime.time(1, 2), datetime.timedelta(seconds=-1.5), pd.Timestamp("2024-05-01")],
        [np.eye(2, dtype="int8"), np.array(["a", "b"]), np.array([1, "a"], dtype=object), np.zeros((0, 2))],
        [pd.Series([1.5], index=["a"]), pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}), pd.NA],
        ring(),
    ],
)
def test_a_rebuilt_value_is_like_the_original(value):
    literal = pybryt._native.literal(value)
    assert pybryt._native.literal(pybryt._native.rebuild_literal(literal)) == literal


def test_code_that_raises_crashes_or_hangs_costs_only_its_own_annotation(tmp_path):
    comparisons = [
        "lambda a, b: 1 / 0",
        "lambda a, b: __import__('os').abort()",
        "lambda a, b:",
        "def spin(a, b):\n    while b == 2:\n        pass",
        "lambda a, b: print(b) or a == b",
        f"lambda a, b: __import__('os').path.exists({str(tmp_path)!r})",
    ]
    annotations = [{"kind": "value", "value": "1", "comparison": each} for each in comparisons]
    (tmp_path / "r.json").write_text(json.dumps({"version": 1, "annotations": annotations}))
    results = ReferenceImplementation.load(tmp_path / "r.json").run(seen(1, 2)).results
    assert [result.verdict for result in results] == ["unmet", "undecided", "undecided", "undecided", "met", "unmet"]
    for result, words in zip(results, ("ZeroDivisionError", "crashed", "SyntaxError", "within 2 s"), strict=False):
        assert words in result.explanation


def test_a_notebooks_function_is_saved_as_source(tmp_path):
    sources = ["%matplotlib inline\nimport pybryt", "!true\npybryt.Value(4, equivalence_fn=lambda a, b: a < b)"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (tmp_path / "r.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))
    assert '"lambda a, b: a < b"' in ReferenceImplementation.compile(tmp_path / "r.ipynb").dumps()


def test_imports_and_shared_options_survive_saving(tmp_path):
    annotations = [
        pybryt.RequireImport("os.path", name="a", limit=1),
        pybryt.ForbidImport("not_installed", group="g"),
        ForbidType(set, name="a", limit=1),
    ]
    reference = reloaded(tmp_path, annotations)
    assert reference.annotations == annotations[:2]
    assert reference.run(seen(1), group="g").correct and not reference.run(seen(1)).correct


def test_debug_mode_shows_exceptions():
    annotation = Value(1, equivalence_fn=lambda a, b: a / b)
    with pybryt.debug_mode():
        with pytest.raises(ZeroDivisionError):
            annotation.check_against(0)
        with pytest.raises(ValueError, match="tolerance"):
            Value(1, atol=1, equivalence_fn=operator.eq)
    assert not annotation.check_against(0)


def test_initial_conditions_are_saved_as_formulas(tmp_path):
    n, items = InitialCondition("n"), InitialCondition("the items")
    formulas = [n, (10 - n) * 2, -(n**2) % 5, items.apply(len) + n, items.apply(sorted).apply(lambda x: x[MARGIN])]
    reference = reloaded(tmp_path, [*map(Value, formulas), Value(np.ones(2) * n, atol=0.1), ReturnValue(n)])
    run = seen(4, 12, 7, 9, np.array([4.05, 4]), **{"n": 4, "the items": [9, 1, 5]})
    assert list(reference.run(run).to_array()) == [1, 1, 1, 1, 1, 1, 0]
    assert [formula.supply_footprint(run) for formula in formulas] == [4, 12, 4, 7, 9]
    assert json.loads(reference.dumps())["annotations"][1]["formula"] == "lambda n: (10 - n) * 2"


def test_a_condition_that_is_not_set_or_does_not_fit_is_explained():
    assert "never set the initial condition n" in Value(InitialCondition("n") + 1).check(seen(1)).explanation
    assert "the formula raised TypeError" in Value(InitialCondition("n") + 1).check(seen(1, n="a")).explanation
    assert "comes to 3" in Value(InitialCondition("n") + 1).check(seen(1, n=2)).explanation
