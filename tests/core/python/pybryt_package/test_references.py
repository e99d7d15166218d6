import json
import os
import subprocess
import sys

import numpy as np
import pytest
from pybryt import (
    Annotation,
    Collection,
    ForbidCall,
    MemoryFootprint,
    ReferenceImplementation,
    RequireCall,
    ReturnValue,
    Value,
    generate_report,
)
from waymark_runtime.compile_reference import compile_source

ONE_AND_TWO = MemoryFootprint.from_values(1, 1, 2, 2)


def test_a_run_gives_verdict_points_and_messages():
    reference = ReferenceImplementation(
        "way", [Value(1, points=3, success_message="One"), Value(9, name="nine", failure_message="No nine")]
    )
    result = reference.run(ONE_AND_TWO)
    assert (result.correct, result.points, result.max_points, result.messages) == (False, 3, 4, ["One", "No nine"])
    assert result.to_array().tolist() == [1, 0]
    assert [item["satisfied"] for item in json.loads(json.dumps(result.to_dict()))["results"]] == [True, False]
    assert reference.get("nine") is reference.annotations[1]
    with pytest.raises(ValueError, match="no top-level annotation named 'ten'"):
        reference.get("ten")


def test_limit_and_group_select_annotations():
    steps = [Value(number, name="step", limit=2, group="loop") for number in (1, 2, 3)]
    reference = ReferenceImplementation("way", [*steps, Value(9)])
    assert reference.get("step") == steps[:2]
    assert [result.satisfied for result in reference.run(ONE_AND_TWO, group="loop").results] == [True, True]
    assert not reference.run(ONE_AND_TWO).correct
    with pytest.raises(ValueError, match="group 'other'"):
        reference.run(ONE_AND_TWO, group="other")


def test_a_report_shows_the_chosen_results():
    good = ReferenceImplementation("good", [Value(1, success_message="Two\nlines")], "Good way").run(ONE_AND_TWO)
    bad = ReferenceImplementation("bad", [Value(9, group="g")]).run(ONE_AND_TWO, "g")
    good_text = "REFERENCE: Good way\nSATISFIED: True\nMESSAGES:\n  - Two\n  - lines"
    bad_text = "REFERENCE: bad\nGROUP: g\nSATISFIED: False"
    assert generate_report([good, bad]) == f"{good_text}\n\n{bad_text}"
    assert generate_report([good, bad], show_only="unsatisfied") == bad_text
    assert generate_report(bad, show_only="satisfied") == bad_text
    assert generate_report(bad, show_only="satisfied", fill_empty=False) == ""


def test_a_reference_survives_dump_and_load(tmp_path, monkeypatch):
    states = Collection(
        Value(np.arange(3), rtol=0.1, kinds={"changed"}), ReturnValue([1]), enforce_order=True, points=2
    )
    reference = ReferenceImplementation("way", [states, ForbidCall("sorted", test="test_a", name="größe")], "Way")
    monkeypatch.chdir(tmp_path)
    reference.dump()
    Annotation.reset_tracked_annotations()

    loaded = ReferenceImplementation.load("way.json")
    assert loaded == reference
    assert Annotation.get_tracked_annotations() == []
    array, returned = loaded.annotations[0].children
    assert returned.value == [1]
    assert Value(array.value).check_against(np.arange(3))


def test_loading_keeps_what_the_builder_saved(tmp_path):
    annotation = {"kind": "value", "value": "1", "origin": {"variable": "x", "line": 3}}
    document = {"version": 1, "name": "way", "annotations": [annotation]}
    (tmp_path / "way.json").write_text(json.dumps(document))
    assert json.loads(ReferenceImplementation.load(tmp_path / "way.json").dumps()) == document


def test_files_of_other_formats_are_refused(tmp_path):
    (tmp_path / "way.json").write_text("{")
    with pytest.raises(ValueError, match=r"way\.json: not valid JSON"):
        ReferenceImplementation.load(tmp_path / "way.json")
    with pytest.raises(ValueError, match=r"way\.json"):
        MemoryFootprint.load(tmp_path / "way.json")


def test_a_saved_footprint_is_checked_with_its_calls_and_scopes(tmp_path):
    (tmp_path / "program.py").write_text("def tidy(items):\n    items.sort()\n    return items\ntidy([2, 1])\n")
    command = [os.environ["WAYMARK"], "execute", "program.py", "-d", "run.footprint", "--python", sys.executable]
    subprocess.run(command, cwd=tmp_path, check=True)
    footprint = MemoryFootprint.load(tmp_path / "run.footprint")

    result = RequireCall("list.sort", function="tidy").before(ReturnValue((1, 2), function="tidy")).check(footprint)
    assert result.satisfied
    assert result.children[1].value == [1, 2]
    assert "list.sort was called at program.py line 2" in ForbidCall("sort").check(footprint).explanation


def compiled(tmp_path, source, name=None):
    (tmp_path / "way.py").write_text(f"\ufefffrom pybryt import *\n{source}", "utf-8", newline="\r\n")
    return [json.loads(text) for text in compile_source(str(tmp_path / "way.py"), name)]


def test_a_script_gives_a_reference_of_its_tracked_annotations(tmp_path):
    Value("made earlier")
    (tmp_path / "beside.py").write_text("COUNT = 3")
    source = "from beside import COUNT\nfor n in range(COUNT): Value(n, name='n', limit=2)\n~Value(9)"
    [document] = compiled(tmp_path, source)
    assert document["name"] == "way"
    assert [item.get("value", item["kind"]) for item in document["annotations"]] == ["0", "1", "not"]
    assert compiled(tmp_path, source, "other")[0]["name"] == "other"
    assert ReferenceImplementation.compile(tmp_path / "way.py").name == "way"


def test_references_in_a_scripts_globals_come_first(tmp_path):
    source = "Value(0)\na = alias = ReferenceImplementation('a', [Value(1)])\nb = ReferenceImplementation('b', [])"
    assert [document["name"] for document in compiled(tmp_path, source)] == ["a", "b"]


def test_a_script_without_annotations_is_reported(tmp_path):
    with pytest.raises(ValueError, match=r"way\.py makes no annotations"):
        compiled(tmp_path, "pass")
    with pytest.warns(UserWarning, match="makes no annotations"):
        assert ReferenceImplementation.compile(tmp_path / "way.py") == []
