"""Exports autograders, runs their own scripts on submissions, and compares the results with `waymark grade`.

    prove.py                   unpacks each into a temporary folder and runs it with this system's Python and JDK
    prove.py --root ROOT.tar   also runs setup.sh, and all of it inside that root, which has no user namespaces

ROOT.tar is a minimal Debian or Ubuntu, as from `debootstrap --variant=minbase` or `docker export`. It needs root.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from submissions import submissions_for

SKIPPED = 77
# What Ubuntu 22.04 has.
NEWEST = {"GLIBC": (2, 35), "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13), "GCC": (12, 0, 0)}
ON_EVERY_SYSTEM = re.compile(r"lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux")
# How this system reaches its packages.
NETWORK_SETTINGS = ["etc/resolv.conf", "etc/hosts", "etc/pip.conf"]


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


class MovedFolder:
    """/autograder in another place on this system."""

    def __init__(self, scratch):
        self.folder = self.seen_as = scratch / "autograder"

    def set_up(self):
        pass

    def execute(self, script):
        return run(script, env={**os.environ, "AUTOGRADER_ROOT": str(self.folder)})


class MinimalRoot:
    """A system without Waymark and Qt. Inside a chroot, Linux refuses to make user namespaces."""

    seen_as = Path("/autograder")

    def __init__(self, scratch, tarball):
        self.root = scratch / "root"
        self.folder = self.root / "autograder"
        self.root.mkdir()
        run("tar", "-xf", tarball, "-C", self.root)
        (self.root / "dev/shm").mkdir(exist_ok=True)
        (self.root / "dev/shm").chmod(0o1777)
        self.environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root"}
        for path in NETWORK_SETTINGS:
            if Path("/", path).exists():
                (self.root / path).unlink(missing_ok=True)
                shutil.copy(Path("/", path), self.root / path)
        if "PIP_CERT" in os.environ:
            shutil.copy(os.environ["PIP_CERT"], self.root / "etc/pip.crt")
            self.environment["PIP_CERT"] = "/etc/pip.crt"
        # Gradescope's defaults, as a container reads them. Nothing enforces them here.
        cgroup = self.root / "sys/fs/cgroup"
        cgroup.mkdir(parents=True)
        (cgroup / "memory.max").write_text(f"{768 << 20}\n")
        (cgroup / "cpu.max").write_text("50000 100000\n")

    def set_up(self):
        self.execute("bash /autograder/source/setup.sh")
        self.execute("sh -c '! unshare --user true && ! command -v waymark bwrap && ! ldconfig -p | grep Qt'")

    def execute(self, script):
        inside = f'mount -t proc proc "$0/proc" && exec chroot "$0" {script}'
        return run("unshare", "--mount", "sh", "-c", inside, self.root, env=self.environment)


def check_binaries(bundle):
    """The program must find all that it needs in lib/program, and the rest must fit the platform."""
    binaries = [path for path in bundle.rglob("*") if path.is_file() and path.read_bytes().startswith(b"\x7fELF")]
    assert len(binaries) > 10
    for path in binaries:
        headers = run("objdump", "-p", path)
        is_program = path.parent.name in ("bin", "program")
        for library in re.findall(r"NEEDED\s+(\S+)", headers):
            folder = bundle / ("lib/program" if is_program else "lib/waymark/libraries")
            is_given = library.startswith("ld-linux") if is_program else ON_EVERY_SYSTEM.match(library)
            assert is_given or (folder / library).exists(), f"{path} needs {library}"
        needs = "" if is_program else headers.partition("Version References")[2]
        for family, version in re.findall(rf"\b({'|'.join(NEWEST)})_(\S+)", needs):
            assert tuple(map(int, version.split("."))) <= NEWEST[family], f"{path} needs {family}_{version}"


def compare(results, expected):
    # With half a processor a test gets twice the time, and the container bounds its memory.
    def steady(text):
        return re.sub(r"(after|limit of) [\d.]+ (s|[MG]iB)", "", text)

    assert steady(results["output"]) == steady(expected["report"]), f"{results['output']}\n!=\n{expected['report']}"
    assert results["score"] == expected["score"]
    entries = results["tests"]
    assert abs(sum(entry["score"] for entry in entries) - expected["score"]) < 0.01
    assert abs(sum(entry["max_score"] for entry in entries) - expected["maxScore"]) < 0.01
    assert all(entry["status"] == "passed" for entry in entries) == expected["passed"]
    assert (entries[0]["name"] == "Protected regions") == bool(expected["violations"])
    for test, entry in zip(expected["tests"], entries[bool(expected["violations"]) :], strict=False):
        assert entry["score"] == test["score"]
        is_silent = entry["output"].strip() in ("", test["status"]) and "[" not in entry["name"]
        assert test["public"] or is_silent, f"{entry} gives a hidden test away"


def processes_named(word):
    def command_line(folder):
        try:
            return (folder / "cmdline").read_bytes()
        except OSError:
            return b""

    return [folder for folder in Path("/proc").glob("[0-9]*") if word.encode() in command_line(folder)]


def prove(waymark, task, platform, scratch, is_thorough):
    package = scratch / "autograder.zip"
    run(waymark, "export", task, "--format", "gradescope", "-o", package, *([] if is_thorough else ["--no-validate"]))
    if is_thorough:
        run(waymark, "export", task, "--format", "gradescope", "-o", scratch / "again.zip", "--no-validate")
        assert package.read_bytes() == (scratch / "again.zip").read_bytes()
    # Python's zipfile drops permissions, which the autograder must get over.
    shutil.unpack_archive(package, platform.folder / "source")
    shutil.copy(platform.folder / "source/run_autograder", platform.folder)
    (platform.folder / "run_autograder").chmod(0o755)
    check_binaries(platform.folder / "source/waymark")
    platform.set_up()

    def autograde():
        platform.execute(platform.seen_as / "run_autograder")
        return json.loads((platform.folder / "results/results.json").read_text())

    mark = f"pry-{uuid.uuid4()}"
    for name, files, should_pass in submissions_for(task, platform.seen_as, mark, is_thorough):
        submission = platform.folder / "submission"
        shutil.rmtree(submission, ignore_errors=True)
        submission.mkdir()
        for path, text in files.items():
            (submission / path).write_text(text)
        expected = json.loads(run(waymark, "grade", task, submission, "--json"))["submissions"][0]
        started = time.monotonic()
        results = autograde()
        print(f"{task.name}, {name}: {results['output'].splitlines()[0]} ({time.monotonic() - started:.1f} s)")
        compare(results, expected)
        assert expected["passed"] == should_pass, expected["report"]
        assert not (should_pass and "PROBLEMS" in results["output"]), results["output"]
        assert not processes_named(mark)

    (platform.folder / "source/task/meta.xml").write_text("damaged")
    assert "did not finish" in autograde()["output"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--root", type=Path)
    parser.add_argument("examples", nargs="*", default=["insertion-sort", "ring-buffer"])
    options = parser.parse_args()
    if os.geteuid() != 0:
        print("An autograder runs only as root.")
        sys.exit(SKIPPED)
    os.environ.setdefault("WAYMARK_PYTHON", "/usr/bin/python3")
    build = options.build.resolve()
    for example in options.examples:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            scratch.chmod(0o755)  # So that it is the autograder that keeps students out.
            platform = MinimalRoot(scratch, options.root) if options.root else MovedFolder(scratch)
            task = build / "share/waymark/examples" / example
            prove(build / "bin/waymark", task, platform, scratch, is_thorough=bool(options.root))


if __name__ == "__main__":
    main()
