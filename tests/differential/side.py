"""Answers the cases on standard input with whichever `pybryt` this Python imports."""

import collections
import contextlib
import decimal
import fractions
import json
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pybryt
from pybryt import invariants
from pybryt.execution import Event, MemoryFootprint, MemoryFootprintValue

NAMES = {"np": np, "pd": pd, "deque": collections.deque, "Decimal": decimal.Decimal, "Fraction": fractions.Fraction}
NAMES |= {"nan": float("nan"), "inf": float("inf"), "invariants": invariants}


def match(case):
    expected, options, observed = (eval(text, dict(NAMES)) for text in case)
    return bool(pybryt.Value(expected, **options).check_against(observed))


def built(node):
    children = [built(child) for child in node["children"]]
    if node["kind"] == "Collection":
        annotation = pybryt.Collection(*children, enforce_order=node["ordered"])
    else:
        annotation = getattr(pybryt, node["kind"])(*(children or [node["value"]]))
    for option, value in node["options"].items():
        setattr(annotation, option, value)
    return annotation


def outcome(result):
    is_leaf = type(result.annotation).__name__ == "Attribute"
    children = [] if is_leaf else [outcome(child) for child in result.children]
    found = {"kind": type(result.annotation).__name__, "met": bool(result.satisfied), "children": children}
    return found | ({"matched": repr(result.value)} if result.satisfied and is_value(result) else {})


def is_value(result):
    return isinstance(result.annotation, pybryt.Value)


def accepted(result, other):
    """The values that the other side matched, and that the same annotation accepts here."""
    if is_value(result) and "matched" in other:
        with contextlib.suppress(NameError, SyntaxError):
            if result.annotation.check_against(eval(other["matched"], vars(np) | NAMES)):
                yield other["matched"]
    for pair in zip(result.children, other["children"], strict=False):
        yield from accepted(*pair)


def tree(case):
    pybryt.Annotation.reset_tracked_annotations()
    reference = pybryt.ReferenceImplementation("way", [built(node) for node in case["annotations"]])
    seen = [MemoryFootprintValue(value, time, Event(event)) for value, time, event in case["footprint"]]
    result = reference.run(MemoryFootprint.from_values(*seen))
    results = [outcome(each) for each in result.results]
    report = pybryt.generate_report(result)
    return {"results": results, "messages": result.messages, "report": report, "saved": reference.dumps()}


def course(case):
    folder, other_side = case
    references = pybryt.ReferenceImplementation.compile(str(Path(folder, "reference.ipynb")))
    references = references if isinstance(references, list) else [references]
    students = {}
    for path in sorted(Path(folder, "submissions").glob("*.ipynb")):
        student = pybryt.StudentImplementation(str(path))
        results = [each for result in student.check(references) for each in result.results]
        others = other_side.get(path.name, {}).get("results", [])
        students[path.name] = {
            "errors": [error["ename"] for error in student.errors],
            "results": list(map(outcome, results)),
            "accepted": [value for pair in zip(results, others, strict=False) for value in accepted(*pair)],
        }
    return {"students": students, "saved": [reference.dumps() for reference in references]}


def answer(function, case):
    try:
        return function(case)
    except Exception as error:
        return {"raised": f"{type(error).__name__}: {error}"}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    cases = json.load(sys.stdin)
    answers = {kind: [answer(globals()[kind], case) for case in cases[kind]] for kind in ("match", "tree", "course")}
    Path(sys.argv[1]).write_text(json.dumps(answers))
