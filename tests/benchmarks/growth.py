#!/usr/bin/env python3
"""Traces each program in workloads/ and programs/ at two sizes, to show how time and memory grow with the steps.

    tests/benchmarks/growth.py [--build DIR] [PROGRAM...]

A program's size is its `N`. The larger one, at about ten times the steps, is in a comment there, or is ten times `N`.
Memory is what the host holds at its peak, less what it holds for an empty program. The traced process holds the same
values, and no observations. "Untraced" is how the time of the program alone grows, which its own copying and the
processor's caches can take past ten times.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
# A large column of a footprint grows by huge pages, so less than this cannot be told from nothing.
LEAST_MEGABYTES = 2

UNTRACED = """
import sys, time
exec("\\n".join(line for line in sys.argv[1].splitlines() if line.startswith(("import ", "from "))), {})
start = time.perf_counter()
exec(sys.argv[1], {"__name__": "__main__"})
print("", time.perf_counter() - start)
"""


@dataclass
class Figures:
    seconds: float
    megabytes: float
    observations: int
    is_whole: bool


def traced(arguments: argparse.Namespace, source: str) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program.py")
        program.write_text(source)
        command = [arguments.build / "bin/waymark", "execute", program, "--json", "--python", arguments.python]
        runs = []
        for _ in range(arguments.repeats):
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                assert process.stdout
                runs.append(json.load(process.stdout))
                kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
    if runs[0]["status"] != "ok":
        raise SystemExit(runs[0]["errors"])
    seconds = statistics.median(run["seconds"] for run in runs)
    return Figures(seconds, kilobytes / 1024, runs[0]["observations"], runs[0]["whole"])


def untraced_seconds(arguments: argparse.Namespace, source: str) -> float:
    command = [arguments.python, "-c", UNTRACED, source]
    return statistics.median(float(subprocess.check_output(command).split()[-1]) for _ in range(arguments.repeats))


def enlarged(source: str) -> str:
    size = re.compile(r"^N = (\d+)(?:  # larger: (\d+))?", re.MULTILINE)
    return size.sub(lambda match: f"N = {match[2] or 10 * int(match[1])}", source)


def main() -> None:
    programs = {path.stem: path for folder in ("workloads", "programs") for path in sorted(HERE.glob(f"{folder}/*.py"))}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", default=list(programs))
    parser.add_argument("--python", default="/usr/bin/python3", help="it needs numpy and pandas")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    print("| Program | Observations | ms | MB | Larger: steps | time | memory | untraced time |")
    print("|---" * 8 + "|")
    for name in arguments.programs:
        source = programs[name].read_text()
        idle = traced(arguments, "").megabytes
        small, large = traced(arguments, source), traced(arguments, enlarged(source))
        before, after = (max(figures.megabytes - idle, LEAST_MEGABYTES) for figures in (small, large))
        steps = f"{large.observations / small.observations:.1f}x" if large.is_whole else "over the budget"
        untraced = untraced_seconds(arguments, enlarged(source)) / untraced_seconds(arguments, source)
        print(
            f"| {name} | {small.observations:,} | {small.seconds * 1e3:.1f} | {before:.0f} "
            f"| {steps} | {large.seconds / small.seconds:.1f}x | {after / before:.1f}x | {untraced:.1f}x |",
            flush=True,
        )


if __name__ == "__main__":
    main()
