#!/usr/bin/env python3
"""Times the grading of a class of distinct submissions to the insertion sort example, by Waymark and by PyBryt.

    tests/benchmarks/classes.py [--peer PYTHON] [--peer-sample N] [--build DIR] [SIZE...]

Waymark's time is that of the whole command `waymark grade --class` on a Moodle zip, sandboxed and with an empty cache.
PyBryt gets each submission as a notebook that makes the same calls as the tests, and a reference with the same stages
in order. It runs on all cores too, unsandboxed, on a sample of the class, and its time is scaled to the whole.
"""

import argparse
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "resources/examples/insertion-sort"
SAMPLES = sorted(EXAMPLE.glob("samples/*/*/sorting.py"))
CORES = len(os.sched_getaffinity(0))
INPUTS = [[6, 1, 8, 3, 9, 2, 7, 4], [5, 4, 3, 2, 1], [], [3, -1, 3, 0, -1, 2], ["pear", "fig", "plum", "apple"]]


def submission(number: int) -> str:
    """One of the example's samples with a name of its own for the list, so that no two compile alike."""
    source = SAMPLES[number % len(SAMPLES)].read_text()
    name = re.findall(r"def insertion_sort\((\w+)", source)[0]
    return re.sub(rf"\b{name}\b", f"{name}{number}", source)


def check_with_pybryt(number: int) -> bool:
    import nbformat
    import pybryt

    items = [6, 1, 8, 3, 9, 2, 7, 4]
    stages = [sorted(items[:end]) + items[end:] for end in (2, 4, 6, 7, 8)]
    ordered = pybryt.Collection(*map(pybryt.Value, stages), enforce_order=True)
    calls = "\n".join(f"insertion_sort({each!r})" for each in INPUTS)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in (submission(number), calls)])
    student = pybryt.StudentImplementation(notebook)
    return bool(student.check(pybryt.ReferenceImplementation("insertion", [ordered])).correct)


def measure_pybryt(count: int) -> float:
    """Importing PyBryt is not counted."""
    import pybryt  # noqa: F401

    start = time.perf_counter()
    with multiprocessing.Pool(CORES) as pool:
        verdicts = pool.map(check_with_pybryt, range(count), chunksize=1)
    if count >= len(SAMPLES) and len(set(verdicts)) == 1:
        sys.exit("PyBryt did not tell the submissions apart")
    return time.perf_counter() - start


@dataclass
class Finished:
    seconds: float
    megabytes: float
    output: bytes


def timed(command: list[str | Path], environment: dict[str, str]) -> Finished:
    """The memory is the peak of the largest process."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Finished(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def measure_waymark(build: Path, python: str, size: int, folder: Path) -> tuple[Finished, Finished, Finished]:
    task, download = shutil.copytree(EXAMPLE, folder / "task"), folder / "class.zip"
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(size):
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/sorting.py", submission(number))
    environment = {"XDG_CACHE_HOME": str(folder / "cache"), "WAYMARK_PYTHON": python}
    grade: list[str | Path] = [build / "bin/waymark", "grade", task, "--class", download]

    cold = timed(grade, environment)
    expected = sum(SAMPLES[number % len(SAMPLES)].parts[-3] == "pass" for number in range(size))
    if f"\n{expected} of {size:,} students passed.\n".encode() not in cold.output:
        sys.exit("Waymark's verdicts are not those of the samples, or a run was reused")

    path = task / "references/insertion.json"
    reference = json.loads(path.read_text())
    reference["annotations"].append({"kind": "value", "value": "7"})
    path.write_text(json.dumps(reference))
    again = timed(grade, environment)
    return cold, again, timed([build / "bin/tests/rescoring_benchmark", task, download], environment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[300, 3000])
    parser.add_argument("--peer", help="an interpreter that has PyBryt 0.7.0")
    parser.add_argument("--peer-sample", type=int, default=28, help="how many submissions PyBryt grades")
    parser.add_argument("--python", default="/usr/bin/python3", help="the interpreter that Waymark runs")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        print(measure_pybryt(arguments.peer_sample))
        return

    peer_seconds_each = 0.0
    if arguments.peer:
        # Jupyter starts its kernel with the `python` on PATH.
        path = {"PATH": f"{Path(arguments.peer).absolute().parent}:{os.environ['PATH']}"}
        peer = timed([arguments.peer, __file__, "--measure", "--peer-sample", str(arguments.peer_sample)], path)
        peer_seconds_each = float(peer.output.split()[-1]) / arguments.peer_sample

    print(f"On {CORES} cores")
    print("| Students | Cold, s | Peak, MB | PyBryt, s | Ratio | Command again, ms | Re-scoring, ms | Peak, MB |")
    print("|---" * 8 + "|")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            cold, again, rescored = measure_waymark(arguments.build, arguments.python, size, Path(folder))
        peer_seconds = peer_seconds_each * size
        comparison = f"{peer_seconds:,.0f} | {peer_seconds / cold.seconds:.0f}x" if arguments.peer else " | "
        print(
            f"| {size:,} | {cold.seconds:.1f} | {cold.megabytes:.0f} | {comparison} | {again.seconds * 1e3:,.0f} "
            f"| {float(rescored.output):,.0f} | {rescored.megabytes:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
