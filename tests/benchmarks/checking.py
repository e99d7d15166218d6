#!/usr/bin/env python3
"""Times 100 value annotations on 100,000 values, in Waymark's pybryt package and in the real PyBryt.

    tests/benchmarks/checking.py [--peer PYTHON] [--build DIR] [--values N] [CASE...]

Both sides run this same file, and must give the same verdicts. A time covers `ReferenceImplementation.run` on a
footprint that was never checked before, so Waymark's includes building its index. Making the footprint is timed apart.
"""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

ANNOTATIONS = 100
REPEATS = 7


def integer(rng: random.Random) -> object:
    return rng.randrange(10**9)


def real(rng: random.Random) -> object:
    return rng.uniform(0, 1e6)


def integers(rng: random.Random) -> object:
    return [rng.randrange(100) for _ in range(8)]


def reals(rng: random.Random) -> object:
    return [rng.random() for _ in range(8)]


def word(rng: random.Random) -> object:
    return "".join(rng.choices("abcdefABCDEF", k=12))


def point(rng: random.Random) -> object:
    return SimpleNamespace(x=integer(rng), y=integer(rng))


CASES: dict[str, tuple[Callable[[random.Random], object], dict[str, Any]]] = {
    "exact": (integer, {}),
    "tolerant": (real, {"atol": 1e-3}),
    "exact-lists": (integers, {}),
    "tolerant-lists": (reals, {"atol": 1e-3}),
    "any-case": (word, {"invariants": "string_capitalization"}),
    "any-order": (integers, {"invariants": "list_permutation"}),
    "attributes": (point, {"attrs": ["x", "y"]}),
    "comparison": (integer, {"equivalence_fn": lambda expected, observed: expected == observed}),
}


def cpu_time() -> float:
    """With that of the sandbox in which custom comparisons run."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(case: str, count: int, repeats: int) -> dict[str, Any]:
    """With whichever pybryt this interpreter imports. Half of the expected values are in the footprint."""
    import pybryt.execution

    make, options = CASES[case]
    if "invariants" in options:
        options = {"invariants": [getattr(pybryt.invariants, options["invariants"])]}
    kind: Any = pybryt.Attribute if "attrs" in options else pybryt.Value
    rng = random.Random(1)
    values = [make(rng) for _ in range(count)]
    expected = [rng.choice(values) if number % 2 else make(rng) for number in range(ANNOTATIONS)]
    observations = [pybryt.execution.MemoryFootprintValue(value, step, None) for step, value in enumerate(values)]

    making, checking = [], []
    for repeat in range(repeats):
        annotations: list[pybryt.Annotation] = [kind(value, **options) for value in expected]
        reference = pybryt.ReferenceImplementation(f"{case} {repeat}", annotations)
        start = cpu_time()
        footprint = pybryt.MemoryFootprint.from_values(*observations)
        made = cpu_time()
        result = reference.run(footprint)
        checking.append(cpu_time() - made)
        making.append(made - start)
        verdicts = [bool(item.satisfied) for item in result.results]
        del footprint, result
    return {"making": statistics.median(making), "checking": statistics.median(checking), "verdicts": verdicts}


def measure_in(python: str, path: str, case: str, count: int, repeats: int) -> dict[str, Any]:
    command = [python, __file__, case, "--values", str(count), "--measure", str(repeats)]
    figures: dict[str, Any] = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", default=["exact", "tolerant"], help=f"any of {', '.join(CASES)}")
    parser.add_argument("--peer", help="an interpreter that has PyBryt 0.7.0")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--values", type=int, default=100_000)
    parser.add_argument("--measure", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(unknown)}")
    if arguments.measure:
        print(json.dumps(measure(arguments.cases[0], arguments.values, arguments.measure)))
        return 0

    print(f"{ANNOTATIONS} annotations on {arguments.values:,} values; CPU time in ms, to check (to make the footprint)")
    for case in arguments.cases:
        ours = measure_in(sys.executable, str(arguments.build / "lib/waymark/python"), case, arguments.values, REPEATS)
        line = f"{case:15} Waymark {ours['checking'] * 1e3:6.1f} ({ours['making'] * 1e3:.0f})"
        if arguments.peer:
            peer = measure_in(arguments.peer, "", case, arguments.values, 1)
            if peer["verdicts"] != ours["verdicts"]:
                sys.exit(f"{case}: the verdicts differ")
            line += f"   PyBryt {peer['checking'] * 1e3:,.0f} ({peer['making'] * 1e3:.0f})"
            line += f"   {peer['checking'] / ours['checking']:,.0f}x"
        print(line, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
