#!/usr/bin/env python3
"""Times `StudentImplementation(path)` on notebooks of growing length and output, in Waymark and in the real PyBryt.

    tests/benchmarks/notebooks.py [--peer PYTHON] [--build DIR] [--scale N]

A time covers all of that call: reading the notebook, starting its sandbox or kernel, and loading the footprint.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

TIMING = """
import sys, time, pybryt
start = time.perf_counter()
student = pybryt.StudentImplementation(sys.argv[1])
assert not student.errors and len(student.footprint)
print(time.perf_counter() - start)
"""


def notebook(cells: int, mebibytes: int) -> str:
    picture = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * ((mebibytes << 20) // cells)}}
    common = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": [picture]}
    listed = [common | {"source": f"!true\nsquares = [n * n for n in range({number % 50})]"} for number in range(cells)]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def seconds(command: list[str], path: Path) -> str:
    printed = subprocess.run([*command, "-c", TIMING, path], capture_output=True, text=True, check=True).stdout
    return f"{float(printed):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", metavar="PYTHON", help="one with pybryt==0.7.0 and ipykernel")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    parser.add_argument("--scale", type=int, default=15, help="the longest notebook has 20 cells and 10 MiB times this")
    options = parser.parse_args()

    waymark = [str(options.build / "bin/waymark"), "python", "--python", sys.executable]
    print("| Cells | Outputs, MiB | Waymark, s | PyBryt, s |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "work.ipynb")
        for cells, mebibytes in ((10, 0), (20 * options.scale, 0), (20, 10 * options.scale)):
            path.write_text(notebook(cells, mebibytes))
            peer = seconds([options.peer], path) if options.peer else ""
            print(f"| {cells} | {mebibytes} | {seconds(waymark, path)} | {peer} |")


if __name__ == "__main__":
    main()
