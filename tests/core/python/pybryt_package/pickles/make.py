"""Run by a Python that has a release of the real PyBryt, writes pickles beside this file: make.py RELEASE

Those of 0.7.0 are from Python 3.11, numpy 2.4, pandas 3.1 and dill 0.4.1. The rest are from Python 3.8, numpy 1.20,
pandas 1.2, and dill 0.3.3 (0.0.5, 0.1.9) or 0.3.5.1, but tables-0.6.1 is from Python 3.7 and pandas 1.3.
"""

import collections
import datetime
import decimal
import fractions
import math
import os
import sys

import numpy as np
import pandas as pd
import pybryt
from pybryt.annotations import invariants

VERSION = sys.argv[1]
FOLDER = os.path.dirname(os.path.abspath(__file__))


class Box:
    def __init__(self, width, items):
        self.width = width
        self.items = items

    def area(self):
        return self.width * len(self.items)


class Unspaced(invariants.invariant):
    @staticmethod
    def run(values):
        return [value.replace(" ", "") for value in values]


def save(name, annotations):
    try:
        reference = pybryt.ReferenceImplementation(name, annotations)
    except TypeError:
        reference = pybryt.ReferenceImplementation(annotations)
    reference.dump(os.path.join(FOLDER, f"{name}-{VERSION}.pkl"))


def named(name, annotation):
    annotation.name = name
    return annotation


def plain():
    """Each annotation has a name under which test_pickles.py knows a footprint that meets it and one that does not."""
    value = pybryt.Value
    yield value(1.5, 0.1, name="tolerance", success_message="Close.", failure_message="Far.", group="numbers")
    yield value(np.arange(6).reshape(2, 3), name="array")
    yield value({"a": (1, {2}), "b": b"x", "c": np.float64(0.5)}, name="nested")
    yield value("Hello", invariants=[invariants.string_capitalization], name="case")
    yield named("order", value(1).before(value(2)))
    yield named("logic", (value(1) | value(2)) & ~value(3) & (value(4) ^ value(5)))
    yield pybryt.Attribute(Box(2, [1]), ["width", "items"], name="attributes")
    if hasattr(pybryt, "Collection"):
        yield pybryt.Collection(value(1), value(2), enforce_order=True, name="collection")
        yield pybryt.ForbidType(set, name="no sets")
        yield value([3, 1, 2], invariants=[invariants.list_permutation], name="permutation")
    if hasattr(pybryt, "TimeComplexity"):
        from pybryt.annotations.complexity import complexities

        yield pybryt.TimeComplexity(complexities.linear, name="growth")
    if hasattr(pybryt, "ReturnValue"):
        yield pybryt.ReturnValue(7, name="returned")
        yield pybryt.ForbidImport("statistics", name="no statistics")
        yield value(2.0, equivalence_fn=math.isclose, name="library function")
        yield value(4, equivalence_fn=lambda a, b: b > 0 and bool(np.isclose(a, b * b, atol=0.5)), name="lambda")
        yield pybryt.TimeComplexity(complexities.linear | complexities.constant, name="union")
    if hasattr(pybryt, "InitialCondition"):
        yield value(10 - pybryt.InitialCondition("n") * 2 + pybryt.InitialCondition("m"), name="condition")


def tables():
    value = pybryt.Value
    frame = pd.DataFrame({"n": [1, 2], "s": ["a", "b"], "c": pd.Categorical(["x", "y"])})
    yield value(frame, name="frame")
    yield value(pd.Series([1.5, 2.5], index=pd.to_datetime(["2020-01-01", "2020-01-02"])), name="series")
    yield value(Box(2, [Box(1, [])]), name="object")
    yield value(
        [collections.Counter("aab"), collections.deque([1]), collections.defaultdict(list, a=[1])], name="kinds"
    )
    yield value([datetime.date(2020, 1, 2), decimal.Decimal("1.5"), fractions.Fraction(1, 3), range(3)], name="leaves")
    yield value(collections.namedtuple("Point", "x y")(1, 2), name="named tuple")


def rich():
    value = pybryt.Value
    yield value(pybryt.structural.Box(width=2), name="pattern")
    yield pybryt.ForbidType(np.ndarray, name="no arrays")
    yield value(pybryt.InitialCondition("n").apply(lambda n: sorted(n)[-1] + 1), name="applied")
    yield value(1, equivalence_fn=lambda one, many: any(one == each for each in many), name="loop")
    yield value("a b", invariants=[Unspaced], name="own invariant")


def unconvertible():
    class Mine(pybryt.Value):
        pass

    yield pybryt.Value(1, name="fine")
    yield Mine(1, name="subclass")
    yield ~pybryt.Value(1, equivalence_fn=lambda a, b: save(a, b))
    yield pybryt.Value(np.random.RandomState(0), name="generator")


save("plain", list(plain()))
save("tables", list(tables()))
if hasattr(pybryt, "structural"):
    save("rich", list(rich()))
    save("unconvertible", list(unconvertible()))
