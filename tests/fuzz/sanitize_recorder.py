"""Traces programs outside any sandbox, whose limits leave no room for a sanitizer. See `packaging/dev sanitize`.

They are the recorder's test programs, the benchmarks' and many random mutations, each also under a budget that ends
half way. PYTHONPATH must lead to the sanitized runtime. An argument is the number of seeds.
"""

import itertools
import os
import sys
from pathlib import Path

import pandas  # noqa: F401 - once, before the forks
from waymark_runtime import _recorder
from waymark_runtime.instrument import compile_traced

TESTS = Path(__file__).parents[1]
RECORDER = TESTS / "core/python/recorder"
BUDGETS = (20_000_000, 3000)
RING_BYTES = 1 << 20


def programs(seeds):
    for path in sorted([*RECORDER.glob("programs/*.py"), *TESTS.glob("benchmarks/*/*.py")]):
        yield path.name, path.read_text()
    mutations = (RECORDER / "random_mutations.py").read_text()
    for seed, shape in itertools.product(range(seeds), ("False, False", "True, False", "True, True")):
        yield f"random mutations {seed}, {shape}", mutations.replace("= 0, False, False", f"= {seed}, {shape}")


def trace(source, budget):
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    ring = os.memfd_create("ring")
    os.ftruncate(ring, RING_BYTES)
    _recorder.start(nowhere, ring)
    _recorder.begin_phase(_recorder.NO_TEST, budget, 600.0)
    main = sys.modules["__main__"] = type(sys)("__main__")
    exec(compile_traced(source, "program.py"), vars(main))
    _recorder.finish(0)


def main():
    failed = []
    runs = list(itertools.product(programs(int(sys.argv[1]) if len(sys.argv) > 1 else 10), BUDGETS))
    for (name, source), budget in runs:
        if (child := os.fork()) == 0:
            trace(source, budget)
            os._exit(0)
        if os.waitpid(child, 0)[1] != 0:
            failed.append(f"{name}, with a budget of {budget}")
    print(f"The recorder: {len(runs) - len(failed)} of {len(runs)} runs are clean.", *failed, sep="\n")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
