#!/usr/bin/env python3
"""Runs every benchmark in turn, with the peers beside Waymark, and prints their tables.

    tests/benchmarks/all.py --peer PYTHON [--build DIR] [NAME...]

Build the target `benchmarks` first, and leave the machine alone meanwhile.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
BESIDE_PYBRYT = ("tracing", "checking", "classes", "notebooks")
SCRIPTS = ("growth", "commands")
PROGRAMS = ("java", "index", "evaluation", "regions", "timeline", "builder", "class_page", "editing", "startup")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=[*BESIDE_PYBRYT, *SCRIPTS, *PROGRAMS])
    parser.add_argument("--peer", required=True, help="an interpreter that has PyBryt 0.7.0")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    arguments = parser.parse_args()

    for name in arguments.names:
        command = [arguments.build / f"bin/tests/{name}_benchmark"]
        if name not in PROGRAMS:
            command = [sys.executable, HERE / f"{name}.py", "--build", arguments.build]
            command += ["--peer", arguments.peer] if name in BESIDE_PYBRYT else []
        print(f"\n## {name}\n", flush=True)
        subprocess.run(command, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, check=True)


if __name__ == "__main__":
    main()
