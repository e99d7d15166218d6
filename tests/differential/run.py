#!/usr/bin/env python3
"""Gives the same seeded cases to Waymark's pybryt and to the real one, and fails on any difference that docs/pybryt.md
does not list. Each reference that the real one pickles must also import as the reference that Waymark makes itself.

    waymark python tests/differential/run.py --peer VENV/bin/python
"""

import argparse
import base64
import collections
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import cases
import differences
from waymark_runtime.pickles.conversion import converted

HERE = Path(__file__).resolve().parent


def answers(python, questions, folder, environment):
    result = folder / "answers.json"
    command = [python, "-B", HERE / "side.py", result]
    subprocess.run(
        command, input=json.dumps(questions), text=True, check=True, env=environment, stdout=subprocess.DEVNULL
    )
    return json.loads(result.read_text())


def imports_alike(pickled, saved):
    """A pickle does not say whether Xors were nested by `^`, and is read as if they were."""
    return "xor" in saved or converted(base64.b64decode(pickled), "way.pkl").dumps() == saved


def findings(questions, ours, theirs):
    """For each difference, its row or None, and what to show of it."""
    for case, mine, peer in zip(questions["match"], ours["match"], theirs["match"], strict=True):
        if mine != peer:
            yield differences.of_match(case, mine, peer), (case, mine, peer)
    for case, mine, peer in zip(questions["tree"], ours["tree"], theirs["tree"], strict=True):
        for row in differences.of_tree(case, mine, peer):
            yield row, (case, mine.get("report", mine), peer.get("report", peer))
        if "saved" in mine and "saved" in peer and not imports_alike(peer["saved"], mine["saved"]):
            yield None, ("Its pickle imports as another reference", case)
    for (folder, _), mine, peer in zip(questions["course"], ours["course"], theirs["course"], strict=True):
        if "raised" in mine or "raised" in peer:
            yield None, (folder, mine.get("raised"), peer.get("raised"))
            continue
        if not all(imports_alike(*pair) for pair in zip(peer["saved"], mine["saved"], strict=True)):
            yield None, ("Its pickle imports as another reference", folder)
        for name, student in mine["students"].items():
            for row in differences.of_student(student, peer["students"][name]):
                yield row, (folder, name, student, peer["students"][name])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", required=True, metavar="PYTHON", help="one with pybryt==0.7.0 and ipykernel")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="of value pairs, and of trees")
    parser.add_argument("--random-courses", type=int, default=1, metavar="COUNT")
    parser.add_argument("courses", nargs="*", type=Path, help="folders of reference.ipynb and submissions/*.ipynb")
    options = parser.parse_args()

    generator = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        questions = {
            "match": [cases.match(generator) for _ in range(options.count)],
            "tree": [cases.tree(generator) for _ in range(options.count)],
        }
        courses = [cases.write_course(generator, folder / f"course{n}") for n in range(options.random_courses)]
        courses += [str(course.resolve()) for course in options.courses]
        questions["course"] = [(course, {}) for course in courses]
        ours = answers(sys.executable, questions, folder, os.environ)
        questions["course"] = list(zip(courses, (each.get("students", {}) for each in ours["course"]), strict=True))
        peer_path = os.pathsep.join([os.path.dirname(options.peer), os.environ["PATH"]])
        theirs = answers(options.peer, questions, folder, os.environ | {"PYTHONPATH": "", "PATH": peer_path})

    page = (HERE.parents[1] / "docs/pybryt.md").read_text()
    counts = collections.Counter()
    for row, details in findings(questions, ours, theirs):
        listed = row if row and f"\n| {row} |" in page else "NOT LISTED"
        counts[listed] += 1
        if listed != row and counts[listed] <= 30:
            print(row or "Unexplained:", *details)
    students = sum(len(course.get("students", ())) for course in ours["course"])
    print(f"{options.count} value pairs, {options.count} trees and {students} notebooks differ in:")
    for row, count in counts.most_common():
        print(f"{count:6}  {row}")
    return 1 if "NOT LISTED" in counts else 0


if __name__ == "__main__":
    sys.exit(main())
