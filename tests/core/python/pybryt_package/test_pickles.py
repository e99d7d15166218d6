"""References that the real PyBryt pickled: see pickles/make.py."""

import base64
import collections
import datetime
import decimal
import fractions
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pybryt import MemoryFootprint, ReferenceImplementation
from waymark_runtime.pickles.conversion import converted

PICKLES = Path(__file__).parent / "pickles"


class Box:
    def __init__(self, width, items):
        self.width = width
        self.items = items


FRAME = pd.DataFrame({"n": [1, 2], "s": ["a", "b"], "c": pd.Categorical(["x", "y"])})
SERIES = pd.Series([1.5, 2.5], index=pd.to_datetime(["2020-01-01", "2020-01-02"]))
LEAVES = [datetime.date(2020, 1, 2), decimal.Decimal("1.5"), fractions.Fraction(1, 3), range(3)]

# By an annotation's name: values that meet it, and values that do not.
CASES = {
    "tolerance": ([1.55], [1.7]),
    "array": ([np.arange(6).reshape(2, 3)], [np.arange(6).reshape(3, 2)]),
    "nested": ([{"a": (1, {2}), "b": b"x", "c": 0.5}], [{"a": (1, {3}), "b": b"x", "c": 0.5}]),
    "case": (["hELLO"], ["hallo"]),
    "order": ([1, 2], [2, 1]),
    "logic": ([2, 5], [2, 4, 5]),
    "attributes": ([Box(2, [1])], [Box(2, []), Box(3, [1])]),
    "collection": ([1, 2], [2, 1]),
    "no sets": ([[1]], [{1}]),
    "permutation": ([[1, 2, 3]], [[1, 2]]),
    "library function": ([2.0], [2.1]),
    "lambda": ([2.1], [-2, 4]),
    "condition": ([9], [10]),
    "frame": ([FRAME], [FRAME.assign(c=["y", "x"])]),
    "series": ([SERIES], [SERIES.shift(1, "D")]),
    "object": ([Box(2, [Box(1, [])])], [Box(2, [Box(2, [])])]),
    "kinds": ([[{"a": 2, "b": 1}, collections.deque([1]), {"a": [1]}]], [[{"a": 2, "b": 1}, [], {}]]),
    "leaves": ([LEAVES], [[*LEAVES[:3], range(4)]]),
    "named tuple": ([(1, 2)], [(2, 1)]),
    "pattern": ([Box(2, None)], [Box(3, None)]),
    "no arrays": ([[1]], [np.ones(1)]),
    "applied": ([10], [9]),
    "loop": ([[0, 1]], [[0, 2]]),
    "own invariant": (["ab"], ["ba"]),
}
# Those that values alone cannot meet, and what they are saved as.
SAVED = {
    "growth": {"kind": "time-complexity", "of": "growth", "classes": ["linear"]},
    "union": {"kind": "time-complexity", "of": "union", "classes": ["constant", "linear"]},
    "returned": {"kind": "return-value", "value": "7"},
    "no statistics": {"kind": "forbid-import", "module": "statistics"},
}
COUNTS = {"plain-0.0.5": 7, "plain-0.1.9": 11, "plain-0.5.0": 16, "plain-0.6.1": 17, "plain-0.7.0": 17}
COUNTS |= {"tables-0.0.5": 6, "tables-0.6.1": 6, "tables-0.7.0": 6, "rich-0.7.0": 5}


def footprint_of(values, name):
    footprint = MemoryFootprint.from_values(*(part for time, value in enumerate(values) for part in (value, time)))
    footprint.set_initial_conditions({"n": [9, 1] if name == "applied" else 3, "m": 5})
    return footprint


@pytest.mark.parametrize("file", COUNTS)
def test_each_annotation_gives_the_right_verdicts(file):
    reference = ReferenceImplementation.load(PICKLES / f"{file}.pkl")
    assert len(reference.annotations) == COUNTS[file]
    for annotation, saved in zip(reference.annotations, json.loads(reference.dumps())["annotations"], strict=True):
        name = annotation.name
        if name in SAVED:
            assert saved == SAVED[name] | {"name": name}
        else:
            assert [annotation.check(footprint_of(values, name)).satisfied for values in CASES[name]] == [
                True,
                False,
            ], name


def test_options_and_names_are_kept_and_an_expression_is_readable():
    reference = ReferenceImplementation.loads(base64.b64encode((PICKLES / "plain-0.6.1.pkl").read_bytes()).decode())
    first = reference.annotations[0]
    assert (reference.name, first.group, first.success_message, first.failure_message) == (
        "plain",
        "numbers",
        "Close.",
        "Far.",
    )
    assert "Annotation " not in reference.dumps()
    assert "lambda a, b: b > 0 and bool(numpy.isclose(a, b * b, atol=0.5))" in reference.dumps()


def test_all_that_cannot_be_converted_is_named():
    with pytest.raises(ValueError, match="cannot be converted") as refusal:
        ReferenceImplementation.load(PICKLES / "unconvertible-0.7.0.pkl")
    assert str(refusal.value).split("\n  - ")[1:] == [
        "annotation 2 “subclass”: Mine is the course's own kind of annotation",
        "annotation 3, part 1: the function <lambda> uses save, which is not in the pickle",
        "annotation 4 “generator”: a value made by numpy.random._pickle.__randomstate_ctor",
    ]


def test_nothing_that_a_pickle_names_is_called(tmp_path):
    class Touching:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(ValueError, match="holds a mkdir, not a PyBryt reference"):
        converted(pickle.dumps(Touching()), "way.pkl")
    inside = (PICKLES / "tables-0.7.0.pkl").read_bytes().replace(b"decimal", b"os.path").replace(b"Decimal", b"getsize")
    with pytest.raises(ValueError, match=r"“leaves”: a value of class os\.path\.getsize"):
        converted(inside, "way.pkl")
    assert not (tmp_path / "made").exists()


def test_a_pickle_that_is_cut_short_is_refused():
    data = (PICKLES / "plain-0.7.0.pkl").read_bytes()
    for length in range(1, len(data), 97):
        with pytest.raises(ValueError, match=r"way\.pkl: this pickle is damaged"):
            converted(data[:length], "way.pkl")


def test_the_commands_and_a_task_take_a_pickle(tmp_path):
    def waymark(*arguments):
        command = [os.environ["WAYMARK"], "--python", sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    (tmp_path / "work.py").write_text("x = 3 / 2")
    report = waymark("check", PICKLES / "plain-0.1.9.pkl", "work.py", "--group", "numbers")
    assert report == "REFERENCE: plain\nGROUP: numbers\nSATISFIED: True\nMESSAGES:\n  - Close.\n"
    assert waymark("compile", PICKLES / "plain-0.0.5.pkl") == "Wrote plain-0.0.5.json with 7 annotations.\n"

    waymark("new", "task", "--solution", "work.py")
    (tmp_path / "task/references").mkdir(exist_ok=True)
    (tmp_path / "task/references/old.pkl").write_bytes((PICKLES / "plain-0.0.5.pkl").read_bytes())
    [row] = json.loads(waymark("grade", "task", "work.py", "--json"))["submissions"]
    assert row["references"][0]["messages"] == ["Close."]
