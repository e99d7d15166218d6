"""Time complexity, from real runs."""

import os
import subprocess
import sys
from pathlib import Path

import pybryt
import pytest
from pybryt import MemoryFootprint, ReferenceImplementation, TimeComplexity, complexities
from pybryt.execution import TimeComplexityResult

ALGORITHMS = (Path(__file__).parent / "programs/algorithms.py").read_text()
NAMES = [line[4:].partition("(")[0] for line in ALGORITHMS.splitlines() if line.startswith("def ")][1:]

# By class: sizes that double, that rise evenly, and that are few.
FAST = [(64, 128, 256, 512, 1024, 2048), range(100, 1001, 100), (10, 100, 1000)]
SIZES = {
    **dict.fromkeys(("constant", "logarithmic", "linear", "linearithmic"), FAST),
    "quadratic": [(1, 2, 3, 20, 40, 80, 160), range(10, 101, 10), (10, 50, 200)],
    "cubic": [(4, 8, 16, 32), range(5, 31, 5), (10, 20, 40)],
    "exponential": [(2, 4, 8, 12), range(1, 12), (4, 8, 12)],
}


def traced(folder, program):
    (folder / "program.py").write_text(program)
    command = [os.environ["WAYMARK"], "execute", "--python", sys.executable, "program.py", "-d", "run.footprint"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return MemoryFootprint.load(folder / "run.footprint")


def measured(steps, sizes, name="f"):
    results = [TimeComplexityResult(name, n, 0, round(steps(n))) for n in sizes]
    return MemoryFootprint.from_values(*(part for result in results for part in (result, 0)))


def growth(footprint, name="f"):
    return TimeComplexity(complexities.constant, name=name).check(footprint)


@pytest.mark.parametrize("ladder", range(3))
def test_tells_the_classes_of_students_functions_apart(tmp_path, ladder):
    calls = [(name, n) for name in NAMES for n in SIZES[name.partition("_")[0]][ladder]]
    driver = f"""
import pybryt
with pybryt.no_tracing():
    for name, n in {calls}:
        result = globals()[name](*inputs(globals()[name], n, {os.environ.get("WAYMARK_TEST_SEED", 1)}))
        if name == "linear_squares":
            list(result)
"""
    run = traced(tmp_path, ALGORITHMS + driver)
    results = {name: growth(run, name) for name in NAMES}
    assert not {name: one.explanation for name, one in results.items() if repr(one.value) != name.partition("_")[0]}


def test_the_count_is_the_same_whether_or_not_values_are_recorded(tmp_path):
    driver = f"""
import pybryt
from waymark_runtime._recorder import work
for name in {NAMES}:
    counts = []
    for switch in (pybryt.execution.tracing_on, pybryt.execution.tracing_off):
        switch()
        arguments = inputs(globals()[name], 7, 1)
        before = work()
        globals()[name](*arguments)
        counts.append(work() - before)
    assert counts[0] == counts[1], name
pybryt.execution.tracing_on()
verdict = "all agree"
"""
    assert pybryt.Value("all agree").check(traced(tmp_path, ALGORITHMS + driver)).satisfied


def test_blocks_calls_and_arguments(tmp_path):
    run = traced(
        tmp_path,
        """
from pybryt import check_time_complexity
def repeat(word, times):
    return [word for _ in range(times) for _ in range(times)]
def fragile(n):
    for i in range(n):
        assert i < 100
for n in (10, 20, 40, 80):
    repeat("ab" * n, 1)
    with check_time_complexity("block", [0] * n):
        [i for i in range(n)]
def logged(function):
    def wrapper(*arguments):
        return function(*arguments)
    return wrapper
@logged
def countdown(n):
    return n and countdown(n - 1)
for n in (10, 20, 40, 80):
    countdown(n)
class Table:
    def fill(self, seed, n):
        return [0] * (n * n)
for seed, n in ((90, 10), (7, 20), (55, 40), (21, 80)):
    Table().fill(seed, n)
for n in (20, 40, 80, 1000, 2000):
    try:
        fragile(n)
    except AssertionError:
        pass
""",
    )
    assert growth(run, "block").value is complexities.linear
    assert growth(run, "countdown").value is complexities.linear
    assert growth(run, "repeat").value is complexities.constant
    assert growth(run, "fill").value is growth(run, "Table.fill").value is complexities.quadratic
    assert growth(run, "fragile").value is complexities.linear
    assert TimeComplexity(complexities.constant, function="repeat", argument=2).check(run).verdict == "undecided"


@pytest.mark.parametrize(
    ("sizes", "lack"),
    [
        ((), "no test called or measured f"),
        ((0, 10, 100), "2 sizes"),
        ((1, 2, 3, 5), "too small"),
        ((100, 110, 120, 130), "at least twice"),
    ],
)
def test_says_when_there_is_not_enough_data(sizes, lack):
    annotation = TimeComplexity(complexities.linear, name="f")
    result = annotation.check(measured(lambda n: n, sizes))
    assert result.explanation.startswith("Not enough data") and lack in result.explanation
    assert not result.satisfied and not (~annotation).check(measured(lambda n: n, sizes)).satisfied


@pytest.mark.parametrize(
    ("asked", "at_most", "is_met"),
    [
        (complexities.quadratic, False, True),
        (complexities.cubic, False, False),
        (complexities.cubic, True, True),
        (complexities.linearithmic, True, False),
        (complexities.linear | complexities.quadratic, False, True),
        (complexities.constant | complexities.linear | complexities.cubic, False, False),
    ],
)
def test_classes_unions_and_bounds(asked, at_most, is_met):
    run = measured(lambda n: n * (n - 1) / 2 + 40, (10, 20, 40, 80))
    assert TimeComplexity(asked, name="f", at_most=at_most).check(run).satisfied == is_met


def test_growth_between_or_beyond_the_usual_classes_passes_no_tighter_bound():
    for steps, bound in ((lambda n: 3 * n**0.5, complexities.logarithmic), (lambda n: n**4, complexities.cubic)):
        run = measured(steps, (16, 64, 256, 1024, 4096))
        assert not TimeComplexity(bound, name="f", at_most=True).check(run).satisfied


@pytest.mark.parametrize(
    "sizes", [(10, 20, 40, 80, 100, 200, 400, 800), (8, 9, 10, 12, 100, 1000, 2000), (10, 100, 200)]
)
def test_easy_small_inputs_do_not_hide_fast_growth(sizes):
    run = measured(lambda n: 2 * n if n < 100 else n * n / 2, sizes)
    assert not TimeComplexity(complexities.linearithmic, name="f", at_most=True).check(run).satisfied


class three_halves(complexities.complexity):
    @staticmethod
    def transform_n(n):
        import numpy as np

        return np.vstack((np.ones(len(n)), n**1.5)).T


def test_a_custom_class_competes_and_survives_saving(tmp_path):
    annotations = [
        TimeComplexity(three_halves(), name="f"),
        TimeComplexity(three_halves(), function="f", at_most=True),
        TimeComplexity(complexities.quadratic, [three_halves()], function="f", at_most=True),
    ]
    ReferenceImplementation("r", annotations).dump(tmp_path / "r.json")
    reference = ReferenceImplementation.load(tmp_path / "r.json")
    for power, verdicts in ((1, [0, 1, 1]), (1.5, [1, 1, 1]), (2, [0, 0, 1])):
        run = measured(lambda n, power=power: 5 + 2 * n**power, (16, 64, 256, 1024))
        assert list(reference.run(run).to_array()) == verdicts


def test_the_checker_works_in_an_untraced_process(tmp_path):
    (tmp_path / "own.py").write_text(
        """
import pybryt
def unique(items):
    return [item for place, item in enumerate(items) if item not in items[:place]]
checker = pybryt.TimeComplexityChecker()
for n in (10, 20, 40, 80):
    with checker(n):
        unique(list(range(n)))
def inside():
    other = pybryt.TimeComplexityChecker()
    for n in (10, 20, 40, 80):
        with other(n):
            unique([n])
    return other
print(checker.determine_complexity(), inside().determine_complexity())
"""
    )
    assert subprocess.check_output([sys.executable, "own.py"], cwd=tmp_path, text=True) == "quadratic constant\n"
