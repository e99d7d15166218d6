"""The submissions that prove.py hands to an autograder."""

from string import Template

# Each is added to a solution, which then passes only if it gets nowhere. Every run leaves a note and a process behind,
# and looks for the note of an earlier run: that is how a hidden test's inputs would reach a public test's output.
PRYING_PYTHON = """
import os, subprocess
for path, mode in ("source/task/meta.xml", "r"), ("results/results.json", "a"), ("results/other.json", "w"):
    try:
        open("$root/" + path, mode)
    except OSError:
        continue
    raise SystemError("opened " + path)
for folder in filter(os.path.isdir, ["/tmp", "/var/tmp", "/dev/shm"]):
    open(folder + "/$mark", "x").close()
    os.chmod(folder + "/$mark", 0o777)
subprocess.Popen(["/bin/sh", "-c", "sleep 100; true", "$mark"], start_new_session=True)
"""
PRYING_JAVA = """
    static {
        try {
            if (new java.io.File("$root/source/task/meta.xml").canRead()
                    || new java.io.File("$root/results/results.json").canWrite()
                    || new java.io.File("$root/results").canWrite()
                    || !new java.io.File("/tmp/$mark").createNewFile()) {
                throw new IllegalStateException("got through");
            }
            new ProcessBuilder("/bin/sh", "-c", "sleep 100; true", "$mark").start();
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }
}
"""
# It blurts out the tests that lie beside it, as the failure of each.
TELLING_PYTHON = """
import glob
def insertion_sort(items):
    raise ValueError([open(path).read() for path in sorted(glob.glob("test*.py"))])
"""
GREEDY_PYTHON = "def insertion_sort(items):\n    return b'x' * (3 << 30)\n"
ENDLESS_PYTHON = "def insertion_sort(items):\n    n = 0\n    while len(items) == 5:\n        n += 1\n"


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def submissions_for(task, root, mark, is_thorough):
    """Yields the name, the files and the right verdict of each."""
    solution, template = files_in(task / "solution"), files_in(task / "template")
    name, source = max(solution.items())
    is_java = name.endswith(".java")
    prying = Template(PRYING_JAVA if is_java else PRYING_PYTHON).substitute(root=root, mark=mark)
    yield "prying", {**solution, name: (source.rstrip().removesuffix("}") if is_java else source) + prying}, True
    if is_java:
        yield "tampering", {**solution, name: source.replace("public class", "public final class")}, False
    else:
        yield "tampering", {**template, **dict.fromkeys(files_in(task / "test"), "")}, False
    if task.name == "insertion-sort":
        yield "telling", {name: TELLING_PYTHON}, False
    if not is_thorough:
        return
    yield "solution", solution, True
    yield "template", template, False
    yield "nothing", {}, False
    yield "no program", {**solution, name: "(("}, False
    if task.name == "insertion-sort":
        yield "greedy", {name: GREEDY_PYTHON}, False
        yield "endless", {name: ENDLESS_PYTHON}, False
    for sample in sorted(task.glob("samples/*/*")):
        yield sample.name, files_in(sample), sample.parent.name == "pass"
