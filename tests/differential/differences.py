"""Names the row of docs/pybryt.md that accounts for a difference, or gives None."""

import collections
import decimal
import numbers

import model
import numpy as np
import pandas as pd
from side import NAMES

SEQUENCES = (list, tuple, collections.deque)


def inside(value):
    """It and all that it holds."""
    yield value
    if isinstance(value, np.ndarray | pd.Series | pd.DataFrame):
        yield from np.asarray(value).ravel().tolist()
    elif isinstance(value, (*SEQUENCES, set, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from inside(part)


def family(value):
    kinds = (SEQUENCES, set, dict, np.ndarray, pd.Series, pd.DataFrame, bool, numbers.Number, str, bytes)
    return next((kind for kind in kinds if isinstance(value, kind)), None)


def of_match(case, ours, theirs):
    expected, options, observed = (eval(text, dict(NAMES)) for text in case)
    left, right = list(inside(expected)), list(inside(observed))
    families = [list(map(family, side)) for side in (left, right)]
    invariant = options["invariants"][0].__name__ if "invariants" in options else None
    if not isinstance(ours, bool):
        return None
    if not isinstance(theirs, bool):
        return "A comparison that raises"
    if theirs:
        if (bool in families[0] or bool in families[1]) and families[0] != families[1]:
            return "Booleans"
        if isinstance(expected, set | dict) and all(isinstance(key, numbers.Real) for key in expected):
            return "Sets and dicts of numbers"
        if invariant in ("list_permutation", "matrix_transpose") and (
            families[0] != families[1] or dict in families[0]
        ):
            return "Invariants"
        if invariant == "list_permutation" and {np.ndarray, pd.Series, pd.DataFrame} & set(families[0]):
            return "Invariants"
        if families[0] != families[1]:
            return "Shapes and kinds"
        if any(isinstance(part, int) and abs(part) > 2**53 for part in left):
            return "Numbers"
        return None
    if [type(part) for part in left if family(part) is SEQUENCES] != [
        type(part) for part in right if family(part) is SEQUENCES
    ]:
        return "Sequences"
    if any(
        isinstance(part, complex | decimal.Decimal) or (isinstance(part, float) and not np.isfinite(part))
        for part in left + right
    ):
        return "Numbers"
    if any(isinstance(part, int) and abs(part) > 2**53 for part in left) or "0.1 + 0.2" in case[0] + case[2]:
        return "Numbers"
    if isinstance(expected, np.generic) and not isinstance(observed, np.generic):
        return "Numbers"
    if invariant == "string_capitalization" and str in families[0][1:]:
        return "Invariants"
    is_nested = len(left) > 1 and (
        isinstance(expected, dict) or any(kind is not numbers.Number for kind in families[0][1:])
    )
    if is_nested and (
        {"atol", "rtol"} & options.keys() or {np.ndarray, pd.Series, pd.DataFrame} & set(families[0][1:])
    ):
        return "Nested values"
    return None


def nodes(node):
    yield node
    for child in node["children"]:
        yield from nodes(child)


def of_node(node, ours, footprint):
    """The two sides agree on each of its children."""
    if node["kind"] == "ReturnValue":
        events = [event for value, _, event in footprint if value == node["value"]]
        return "`ReturnValue`" if ours["met"] and events[0] != "return" and "return" in events else None
    is_collection = node["kind"] == "Collection"
    if is_collection and not node["children"]:
        return "An empty `Collection`" if ours["met"] else None
    if node["kind"] != "BeforeAnnotation" and not (is_collection and node["ordered"]):
        return None
    if any(child["children"] or child["kind"] == "Collection" for child in node["children"]):
        return "Relations inside an order"
    return "An ordered `Collection`" if is_collection and ours["met"] else None


def first_differences(node, ours, theirs):
    """The lowest nodes whose verdicts differ."""
    below = [
        found
        for parts in zip(node["children"], ours["children"], theirs["children"], strict=True)
        for found in first_differences(*parts)
    ]
    return below or ([(node, ours)] if ours["met"] != theirs["met"] else [])


def kept(annotations):
    counts = collections.Counter()
    for node in annotations:
        name = node["options"].get("name")
        if counts[name] < node["options"].get("limit", np.inf):
            counts[name] += 1
            yield node


def of_tree(case, ours, theirs):
    """One for each difference. Whatever the peer says, Waymark has to agree with the model."""
    annotations = list(kept(case["annotations"]))
    if "raised" in ours or "raised" in theirs or not len(annotations) == len(ours["results"]) == len(theirs["results"]):
        return [None]
    footprint = case["footprint"]
    verdicts = [result["met"] for top in ours["results"] for result in nodes(top)]
    if verdicts != [model.is_met(node, footprint) for top in annotations for node in nodes(top)]:
        return [None]
    if ours["messages"] != list(model.messages(annotations, footprint)):
        return [None]
    sides = zip(annotations, ours["results"], theirs["results"], strict=True)
    if found := [each for parts in sides for each in first_differences(*parts)]:
        return [of_node(node, result, footprint) for node, result in found]
    if ours["report"] == theirs["report"]:
        return []
    names = [each["options"]["name"] for node in annotations for each in nodes(node) if "name" in each["options"]]
    if len(names) > len(set(names)):
        return ["Messages under one name"]
    silent = {line for pair in zip(annotations, ours["results"], strict=True) for line in silenced(*pair)}
    lines = [
        [line for line in side["report"].split("\n") if line not in {*silent, "MESSAGES:"}] for side in (ours, theirs)
    ]
    return ["Messages of alternatives" if lines[0] == lines[1] else None]


def silenced(node, result):
    """The lines of the report that unmet alternatives of a met Or or Xor could give."""
    for child, outcome in zip(node["children"], result["children"], strict=True):
        if node["kind"] in ("OrAnnotation", "XorAnnotation") and result["met"] and not outcome["met"]:
            yield from (f"  - {text}" for each in nodes(child) for text in each["options"].values())
        else:
            yield from silenced(child, outcome)


def of_student(ours, theirs):
    """A value that Waymark alone found must be one that the peer would accept, had it seen it."""
    found = [] if ours["errors"] == theirs["errors"] else [None]
    for mine, peer in zip(ours["results"], theirs["results"], strict=True):
        for node, result in first_differences(mine, mine, peer):
            if node["kind"] == "TimeComplexity":
                found.append("Time complexity")
            else:
                is_unseen = result["met"] and result.get("matched") in theirs["accepted"]
                found.append("What is observed" if is_unseen else None)
    return found
