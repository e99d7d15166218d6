import json
import os
import subprocess
import sys
import textwrap

import pybryt
import pytest
from pybryt import ForbidCall, ReferenceImplementation, ReturnValue, StudentImplementation, Value
from pybryt.execution.memory_footprint import MemoryFootprint

TOTAL = "def total(items):\n    so_far = 0\n    for item in items:\n        so_far += item\n    return so_far\n"
SATISFIED = "REFERENCE: way\nSATISFIED: True\n"
UNSATISFIED = "REFERENCE: way\nSATISFIED: False\n"


def notebook(*sources):
    return {"nbformat": 4, "cells": [{"cell_type": "code", "source": source} for source in sources]}


@pytest.fixture
def way(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reference = ReferenceImplementation("way", [Value(30).before(ReturnValue(70)), ForbidCall("sum")])
    reference.dump("way.pkl")
    return reference


def output_of(source):
    with open("work.py", "w") as file:
        file.write(f"import pybryt\n{TOTAL}{textwrap.dedent(source)}")
    python = os.environ.get("WAYMARK_PYTHON", sys.executable)
    done = subprocess.run([python, "work.py"], capture_output=True, text=True)
    return done.stdout + done.stderr


def test_a_student_runs_in_the_sandbox_and_is_checked_saved_and_combined(way, tmp_path):
    (tmp_path / "adding.py").write_text(TOTAL)
    source = f"from adding import total\ntotal([10, 20, 40])\nopen({str(tmp_path / 'escaped')!r}, 'w')"
    with pytest.warns(UserWarning, match="had errors"):
        ada, bob = pybryt.generate_student_impls([notebook(source), notebook("sum([1])")], parallel=True)
    assert sorted(os.listdir()) == ["adding.py", "way.pkl"]
    assert [error["ename"] for error in ada.errors] == ["FileNotFoundError"]
    assert ada.footprint.imports == {"adding"}
    assert [ada.check(way).correct, bob.check([way])[0].correct] == [True, False]
    assert StudentImplementation.combine([bob, ada]).check(way).to_array().tolist() == [1, 0]

    ada.dump("ada.pkl")
    assert StudentImplementation.load("ada.pkl") == ada != bob
    result = json.loads(ada.check(way).dumps())
    assert (result["satisfied"], result["results"][0]["annotation"]["type"]) == (True, "before")


def test_footprints_of_values_combine_in_turn():
    both = MemoryFootprint.combine(MemoryFootprint.from_values("a", 5), MemoryFootprint.from_values("b", 1))
    assert [(each.value, each.timestamp) for each in both] == [("a", 5), ("b", 6)]


def test_a_notebook_compiles_in_the_sandbox(way, tmp_path):
    source = "import pybryt\n!touch escaped\npybryt.Value(3)"
    reference = ReferenceImplementation.compile(notebook(source), name="n", display_name="N")
    assert (reference.name, reference.display_name, reference.annotations[0].value) == ("n", "N", 3)
    assert os.listdir() == ["way.pkl"]
    assert ReferenceImplementation.loads(reference.dumps()) == reference
    reference.dump()
    assert ReferenceImplementation.load("n.pkl") == reference
    with pytest.raises(FileNotFoundError):
        ReferenceImplementation.load("other.pkl")


def test_each_check_reports_on_its_own_block(way):
    source = """
        plain = total.__code__
        with pybryt.check("way.pkl"):
            result = total([10, 20, 40])
        with pybryt.check("way.pkl", cache=False):
            total([70])
        with pybryt.check(["way.pkl"], cache=False):
            try:
                print(total([10, 20, 40]) + sum([1]))
            finally:
                pass
        with pybryt.check("way.pkl", cache=False): total([10, 20, 40])
        def inside():
            with pybryt.check("way.pkl", cache=False), pybryt.check("way.pkl"):
                total([10, 20, 40])
        inside()
        print(result, total.__code__ == plain)
    """
    assert output_of(source) == f"{SATISFIED}{UNSATISFIED}71\n{UNSATISFIED}{SATISFIED}{SATISFIED}70 True\n"
    assert StudentImplementation.from_cache().check(way).correct


def test_a_check_sees_methods_modules_and_the_block_itself(way):
    with open("helper.py", "w") as file:
        file.write("class Adder:\n    def add(self, a, b):\n        return (lambda: a + b)()\n")
    source = """
        from helper import Adder
        for _ in range(2):
            with pybryt.check("way.pkl"):
                start = [10 + 20][:0]
                print(Adder().add(69, 1))
    """
    assert output_of(source) == f"70\n{SATISFIED}" * 2


def test_an_error_in_a_checked_block_is_reported_on_and_raised_as_it_is(way):
    output = output_of('with pybryt.check("way.pkl"):\n    total([10, 20, 40])\n    {}["key"]\nprint("not this")')
    assert output.startswith(SATISFIED + "Traceback") and output.endswith("KeyError: 'key'\n")
    assert "line 9, in <module>" in output and "Skipped" not in output
    assert output_of('with pybryt.check("way.pkl", report_on_error=False):\n    1 / 0').startswith("Traceback")


def test_link_lets_an_environment_import_the_package(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    python = tmp_path / "bin/python"

    def imports_after(*options):
        subprocess.run([os.environ["WAYMARK"], "link", "--python", python, *options], check=True, capture_output=True)
        return subprocess.run([python, "-E", "-c", "from pybryt import check"], capture_output=True).returncode == 0

    assert imports_after()
    assert not imports_after("--remove")
