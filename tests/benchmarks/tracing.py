#!/usr/bin/env python3
"""Times the tracing of the programs in workloads/, by `waymark execute` and by the real PyBryt's tracer.

    tests/benchmarks/tracing.py [--peer PYTHON] [--build DIR] [WORKLOAD...]

Waymark's time is the `seconds` that it reports: wall time from instrumenting the program, in the sandbox, until the
host has checked the whole footprint. "Saved" adds compressing it into a file. PyBryt's is the time under its trace
function alone, with no notebook kernel and no pickling. Neither counts starting Python or importing libraries.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

WORKLOADS = Path(__file__).with_name("workloads")
REPEATS = 11

UNDER_PYBRYT = """
import sys, time, numpy.random
from pybryt.execution.tracing import create_collector
code = compile(open(sys.argv[1]).read(), sys.argv[1], "exec")
footprint, trace = create_collector(addl_filenames=[sys.argv[1]])
start = time.perf_counter()
sys.settrace(trace)
exec(code, {"__name__": "__main__"})
sys.settrace(None)
assert len(footprint) > 100
print(time.perf_counter() - start)
"""


@dataclass
class Figures:
    seconds: float
    observations: int


def traced(build: Path, python: str, program: Path, *options: str | Path) -> Figures:
    command = [build / "bin/waymark", "execute", program, "--json", "--python", python, *options]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
    if not all(run["whole"] for run in runs):
        raise SystemExit(f"{program} was not recorded whole")
    return Figures(statistics.median(run["seconds"] for run in runs), runs[0]["observations"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workloads", nargs="*", default=sorted(path.stem for path in WORKLOADS.glob("*.py")))
    parser.add_argument("--peer", help="an interpreter that has PyBryt 0.7.0")
    parser.add_argument("--python", default="/usr/bin/python3", help="the interpreter to trace in; it needs numpy")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    arguments = parser.parse_args()

    print("| Workload | Observations | Waymark, ms | Saved, ms | PyBryt, ms | Ratio | Saved |")
    print("|---" * 7 + "|")
    ratios: list[tuple[float, float]] = []
    for name in arguments.workloads:
        program = WORKLOADS / f"{name}.py"
        with tempfile.TemporaryDirectory() as folder:
            ours = traced(arguments.build, arguments.python, program)
            saved = traced(arguments.build, arguments.python, program, "-d", Path(folder, "run.footprint"))
        comparison = " | |"
        if arguments.peer:
            peer = float(subprocess.check_output([arguments.peer, "-c", UNDER_PYBRYT, program]))
            ratios.append((peer / ours.seconds, peer / saved.seconds))
            comparison = f"{peer * 1e3:,.0f} | {ratios[-1][0]:,.0f}x | {ratios[-1][1]:,.0f}x"
        print(
            f"| {name} | {ours.observations:,} | {ours.seconds * 1e3:.1f} | {saved.seconds * 1e3:.1f} | {comparison} |",
            flush=True,
        )
    if ratios:
        plain, with_saving = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(f"| Geometric mean | | | | | {plain:,.0f}x | {with_saving:,.0f}x |")


if __name__ == "__main__":
    main()
