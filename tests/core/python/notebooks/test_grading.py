"""Notebooks as references, solutions and submissions."""

import json

import pytest

TOTAL = "def total(items):\n    so_far = 0\n    for item in items:\n        so_far += item\n    return so_far"
TEST = """
import unittest
from adding import total

class Adding(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total([10, 20, 40]), 70)
"""
REFERENCE = ("%matplotlib inline\nimport pybryt", "%time pybryt.Value(30, failure_message='Add one by one.')")


def make_task(folder, solution, test=None):
    files = f'<file type="solution" path="{solution}" public="false"/>'
    files += '<file type="test" path="test_adding.py" public="true"/>' if test else ""
    identity = 'trackingId="7d9f1c1e-3b1a-4c7e-9a55-0d6f3c2b8e11" lang="python"'
    folder.write("task/meta.xml", f"<task {identity}><name>Adding</name><files>{files}</files></task>")
    (folder.notebook if solution.endswith(".ipynb") else folder.write)(f"task/solution/{solution}", TOTAL)
    folder.notebook("task/references/stepwise.ipynb", *REFERENCE)
    if test:
        folder.write("task/test/test_adding.py", test)


def grades(folder, *submissions):
    rows = folder.json("grade", "task", *submissions)["submissions"]
    return [(row["status"], row["passed"]) for row in rows], rows


def test_a_reference_notebook_checks_a_notebook_and_says_where(folder):
    folder.notebook("way.ipynb", *REFERENCE)
    folder.notebook("work.ipynb", "## Adding", "oops", TOTAL, "%time total([10, 20, 40])")
    result = folder.json("check", "way.ipynb", "work.ipynb")
    assert result["passed"]
    assert '"cell": 3, "file": "work.ipynb", "line": 4' in json.dumps(result)

    assert folder.waymark("compile", "way.ipynb").returncode == 0
    assert json.loads((folder.path / "way.json").read_text())["annotations"][0]["value"] == "30"


def test_what_a_cell_writes_or_awaits_is_traced(folder):
    folder.notebook("way.ipynb", *REFERENCE, "pybryt.Value(71)")
    waits = "import asyncio, adding\nx = await asyncio.sleep(0, adding.total([10, 20, 40]))\nx + 1"
    folder.notebook("work.ipynb", f"%%writefile adding.py\n{TOTAL}", waits)
    assert folder.json("check", "way.ipynb", "work.ipynb")["passed"]


@pytest.mark.parametrize(("cell", "cause"), [("x = 1\nx.y", "AttributeError"), ("x = 1\nx = = 2", "SyntaxError")])
def test_a_failing_cell_fails_a_reference(folder, cell, cause):
    done = folder.waymark("compile", folder.notebook("way.ipynb", *REFERENCE, cell))
    assert done.returncode == 2
    assert f"way.ipynb, cell 3, line 2: {cause}" in done.stderr


@pytest.mark.parametrize(
    ("solution", "test"),
    [
        ("adding.py", TEST),
        ("adding.ipynb", "import adding\ndef test_total():\n    assert adding.total([10, 20, 40]) == 70"),
    ],
)
def test_tests_import_a_notebook_or_a_script_whichever_the_task_has(folder, solution, test):
    make_task(folder, solution, test)
    folder.notebook("ada/Untitled.ipynb", "!pip install x", "1 +", "input()", TOTAL)
    folder.notebook("bob/adding.ipynb", "def total(items): return sum(items)", "10 + 20")
    folder.write("cy/adding.py", TOTAL)
    folder.write("cy/scratch.ipynb", "")
    folder.write("dee/adding.ipynb", "{")
    outcomes, rows = grades(folder, "ada", "bob", "cy", "dee")
    assert outcomes == [("ok", True), ("ok", False), ("ok", True), ("compile-error", False)]
    assert rows[1]["references"][0]["messages"] == ["Add one by one."]
    assert "adding.ipynb cell 2, line 1, while loading: SyntaxError" in json.dumps(rows[0])
    assert "this file is damaged" in json.dumps(rows[3])


def test_an_endless_cell_does_not_cost_the_tests(folder):
    make_task(folder, "adding.ipynb", TEST)
    meta = folder.path / "task/meta.xml"
    limits = '<custom><waymark version="1"><limits testSeconds="1"/></waymark></custom>'
    meta.write_text(meta.read_text().replace("</task>", f"{limits}</task>"))
    folder.notebook("adding.ipynb", "%time x = 1\nwhile True: pass", TOTAL)
    assert grades(folder, "adding.ipynb")[0] == [("ok", True)]


def test_without_tests_the_notebook_is_the_program_and_may_check_itself(folder):
    make_task(folder, "adding.ipynb")
    folder.write("ada/helper.py", TOTAL)
    checks = "with pybryt.check('stepwise.pkl'), pybryt.check(reference):\n    total([10, 20, 40])"
    loads = "import pybryt\nfrom helper import total\nreference = pybryt.ReferenceImplementation.load('gone.pkl')"
    folder.notebook("ada/homework.ipynb", loads, checks)
    folder.notebook("bob.ipynb", TOTAL, "import pybryt\nwith pybryt.no_tracing():\n    total([10, 20, 40])")
    outcomes, rows = grades(folder, "ada", "bob.ipynb")
    assert outcomes == [("ok", True), ("ok", False)]
    assert "Error" not in json.dumps(rows)


def test_no_tracing_hides_values_but_no_calls(folder):
    folder.write("way.py", "from pybryt import *\nRequireCall('sorted')\nValue([2, 1, 3]).before(Value(8))")
    paused = "with no_tracing():\n    with no_tracing():\n        items.append(3)\n    print(sorted((2, 1)))"
    folder.write("work.py", f"from pybryt import no_tracing\nitems = [2, 1]\n{paused}\nitems\nx = 8")
    assert folder.json("check", "way.py", "work.py")["passed"]
    folder.write("way.py", "from pybryt import *\nValue([1, 2])")
    assert not folder.json("check", "way.py", "work.py")["passed"]


@pytest.mark.parametrize("has_tests", [False, True])
def test_only_the_courses_pauses_hide_a_forbidden_value(folder, has_tests):
    test = "import pybryt\n" + TEST + "        with pybryt.no_tracing():\n            total([90, 9])"
    make_task(folder, "adding.ipynb", test if has_tests else None)
    meta = folder.path / "task/meta.xml"
    meta.write_text(meta.read_text().replace("<files>", '<files><file type="template" path="adding.ipynb"/>'))
    folder.notebook("task/references/stepwise.ipynb", *REFERENCE, "~pybryt.Value(99)")
    shown = "import pybryt\ndef show(n):\n    with pybryt.no_tracing():\n        print(n + 29)\n    return n"
    folder.notebook("task/template/adding.ipynb", shown, "def total(items): ...")

    work = TOTAL.replace("return so_far", "return show(so_far)")
    versions = {
        "kept": shown.replace("    return", "        # Shown.\n\n    return"),
        "extended": shown.replace("    return", "        print(n)\n    return"),
        "switched": shown.replace("with pybryt.no_tracing():", "if not pybryt.execution.tracing_off():"),
        "indirect": shown.replace("pybryt.no_tracing()", "eval('pybryt.no_tracing()')"),
    }
    names = [folder.notebook(f"{name}.ipynb", cell, work, "total([10, 20, 40])") for name, cell in versions.items()]
    assert grades(folder, *names)[0] == [("ok", True), ("ok", False), ("ok", False), ("ok", False)]


def test_a_reference_is_told_why_it_finds_no_file_outside_its_folder(folder):
    folder.write("data.csv", "1")
    done = folder.waymark("compile", folder.notebook("references/way.ipynb", "open('../data.csv')"))
    assert "A reference sees only the files that it names in its own folder" in done.stderr


def test_a_students_blocks_do_not_stand_in_for_the_tests_calls(folder):
    make_task(folder, "adding.py", TEST + "        for n in (25, 50, 100, 200):\n            total([0] * n)")
    linear = "pybryt.TimeComplexity(pybryt.complexities.linear, function='total')"
    folder.notebook("task/references/stepwise.ipynb", "import pybryt", linear)
    feigns = "import pybryt\ndef total(items):\n    with pybryt.check_time_complexity('total', items): sum(items)\n"
    folder.write("ada.py", feigns + "    return sum(items)")
    folder.write("bob.py", feigns + "    return max(sum(items) for _ in items)")
    assert grades(folder, "ada.py", "bob.py")[0] == [("ok", True), ("ok", False)]
