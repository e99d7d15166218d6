"""Runs clang-tidy on C++ files, many at a time: tidy.py BUILD_FOLDER FILE...

Most of clang-tidy's time goes into the Qt and standard headers, so targets that share no file-local name make
one unit that reads them once. Their files are pasted in rather than included, since some checks look only at the main
file, and the findings are mapped back to where they came from. A unit that does not compile all the same is split in
two and tried again.
"""

import bisect
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UNIT_BYTES = 350_000
# What a line at the left margin declares, unless that is a member.
DECLARED = re.compile(
    r"^(?:(?:class|struct|enum class) |(?!namespace|Q[A-Z_]+\()\w[^(={\n]*[ *&](?=\w+ ?[(={]))(\w+)", re.MULTILINE
)


@dataclass(frozen=True)
class Source:
    """A file, the CMake target that it is built for, and the options that bear on what it means."""

    path: Path
    target: str
    options: tuple[tuple[str, ...], ...]

    @property
    def family(self) -> str:
        """Targets of one family include much the same headers."""
        top, inner = self.path.relative_to(ROOT).parts[:2]
        return f"{top}/{inner}" if top == "tests" or inner == "python" else top


@dataclass
class Unit:
    sources: list[Source]
    names: set[str]
    size: int


def read_sources(build: Path) -> dict[Path, Source]:
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        options: list[tuple[str, ...]] = [(word,) for word in words if word.startswith(("-D", "-I", "-std=", "-fPI"))]
        options += [(word, words[index + 1]) for index, word in enumerate(words) if word == "-isystem"]
        target = words[words.index("-o") + 1].split("CMakeFiles/")[1].split(".dir/")[0]
        file = Path(entry["file"])
        members = re.findall(r'#include "(.+)"', file.read_text()) if file.parent.name == "Unity" else [file]
        for path in (Path(member).resolve() for member in members):
            sources[path] = Source(path, target, tuple(options))
    return sources


def pack(targets: list[list[Source]]) -> list[Unit]:
    """Puts each target in the first unit of its family that has room and none of its names. The largest come first."""
    units: list[Unit] = []
    for sources in sorted(targets, key=len, reverse=True):
        text = "".join(source.path.read_text() for source in sources)
        names = set(DECLARED.findall(text)) - {"main"}
        for unit in units:
            has_room = unit.size + len(text) <= UNIT_BYTES
            if has_room and unit.sources[0].family == sources[0].family and not unit.names & names:
                unit.sources += sources
                unit.names |= names
                unit.size += len(text)
                break
        else:
            units.append(Unit(sources, names, len(text)))
    return sorted(units, key=lambda unit: unit.size, reverse=True)


def check(sources: list[Source], joined: Path) -> str:
    """Returns the findings, or nothing if there are none."""
    lines: list[str] = []
    starts = []
    for index, source in enumerate(sources):
        starts.append(len(lines))
        text = source.path.read_text().removesuffix("\n")
        # A unit has room for one main function.
        text = re.sub(r"^QTEST_\w*MAIN\(\w+\)", "", text, flags=re.MULTILINE)
        text = re.sub(r"^int main\(", f"int main{index}(", text, flags=re.MULTILINE)
        lines += text.split("\n")
    joined.write_text("\n".join(lines) + "\n")

    options = [word for option in dict.fromkeys(o for source in sources for o in source.options) for word in option]
    trial = ["clang++-19", "-fsyntax-only", "-w", "-ferror-limit=1", str(joined), *options]
    clash = re.search(r"error: (.*)", subprocess.run(trial, capture_output=True, text=True, check=False).stderr)
    if clash and len(sources) > 1:
        print(f"note: splitting a unit of {sources[0].family}, which is slower: {clash[1]}", flush=True)
        half = len(sources) // 2
        return check(sources[:half], joined) + check(sources[half:], joined)
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined), "--", "-w", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return ""

    def origin(place: re.Match[str]) -> str:
        line = int(place[1])
        index = bisect.bisect_left(starts, line) - 1
        return f"{sources[index].path}:{line - starts[index]}"

    return re.sub(re.escape(str(joined)) + r":(\d+)", origin, done.stdout) or f"clang-tidy failed:\n{done.stderr}"


def main(build: Path, files: list[Path]) -> int:
    known = read_sources(build)
    targets = defaultdict(list)
    failed = False
    for file in files:
        if source := known.get(file.resolve()):
            targets[source.target].append(source)
        else:
            print(f"{file}: no target builds this file")
            failed = True

    scratch = build.resolve() / "lint"
    scratch.mkdir(exist_ok=True)
    units = [unit.sources for unit in pack(list(targets.values()))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for findings in pool.map(check, units, [scratch / f"unit{n}.cpp" for n in range(len(units))]):
            print(findings, end="", flush=True)
            failed |= bool(findings)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(file) for file in sys.argv[2:]]))
