#!/usr/bin/env python3
"""Times each command, with an empty cache, on an example and on the same task grown large.

    tests/benchmarks/commands.py [--build DIR]

The large task has 50 more samples, 500 more files, and each top-level annotation 200 times.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
TASKS = ("insertion-sort", "ring-buffer")
COMMANDS = (
    "grade task task/solution",
    "regions task",
    "validate task",
    "export task --no-validate --format student -o student.zip",
    "export task --no-validate --format stef -o stef.zip",
    "export task --no-validate --format proforma -o proforma.zip",
    "export task --no-validate --format gradescope -o gradescope.zip",
    "import stef.zip from-stef",
    "import proforma.zip from-proforma",
)


def enlarge(task: Path) -> None:
    for number in range(50):
        sample = shutil.copytree(task / "solution", task / f"samples/pass/copy{number}")
        for source in sample.iterdir():
            source.write_text(source.read_text() + "\n" * (number + 1))
    (task / "misc").mkdir(exist_ok=True)
    names = [f"note{number}.txt" for number in range(500)]
    for name in names:
        (task / "misc" / name).write_text(name * 100)
    listed = "".join(f'<file public="true" path="{name}" type="misc"/>' for name in names)
    meta = task / "meta.xml"
    meta.write_text(meta.read_text().replace("</files>", listed + "</files>"))
    for path in task.glob("references/*.json"):
        reference = json.loads(path.read_text())
        reference["annotations"] *= 200
        path.write_text(json.dumps(reference))


def milliseconds(waymark: Path, example: str, is_large: bool) -> list[float]:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        task = shutil.copytree(ROOT / "resources/examples" / example, Path(folder, "task"))
        if is_large:
            enlarge(task)
        for number, command in enumerate(COMMANDS):
            settings = {"XDG_CACHE_HOME": f"{folder}/cache{number}", "WAYMARK_PYTHON": "/usr/bin/python3"}
            start = time.perf_counter()
            subprocess.run(
                [waymark, *command.split()], cwd=folder, env=os.environ | settings, capture_output=True, check=True
            )
            times.append((time.perf_counter() - start) * 1e3)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    waymark = parser.parse_args().build.resolve() / "bin/waymark"

    columns = [milliseconds(waymark, task, is_large) for task in TASKS for is_large in (False, True)]
    print("| Command | Python, ms | large | Java, ms | large |")
    print("|---" * 5 + "|")
    for command, *times in zip(COMMANDS, *columns, strict=True):
        words = command.split()
        name = f"{words[0]} {Path(words[-1]).stem.removeprefix('from-')}" if words[0].endswith("port") else words[0]
        print(f"| {name} | {' | '.join(f'{one:,.0f}' for one in times)} |")


if __name__ == "__main__":
    main()
