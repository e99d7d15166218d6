"""What a notebook expects of IPython. Commands run in the sandbox, like the notebook itself."""

from __future__ import annotations

import builtins
import io
import itertools
import os
import re
import sys
import time
import warnings
from collections.abc import Callable
from types import CodeType, SimpleNamespace
from typing import Any, TextIO

from .display import IPythonStandIn, display
from .translation import SHELL

_INSTALLS = re.compile(r"\s*(sudo\s+)?(\S*python[\d.]*\s+-m\s+)?(uv\s+)?(pip[\d.]*|conda|mamba|apt|apt-get)\s")
_FIELD = re.compile(r"\{\{|\}\}|\$\$|\{([^{}]+)\}|\$(\w+)")
_SHELL_ALIASES = frozenset({"cat", "cp", "ls", "mkdir", "mv", "rm", "rmdir", "pip", "pip3", "conda", "mamba"})
_ONLY_SHOWN = frozenset({"html", "HTML", "javascript", "js", "latex", "markdown", "svg", "SVG"})


class UsageError(Exception):
    """A magic was used wrongly, or needs Jupyter."""


class Lines(list[str]):
    """The output of `lines = !command`."""

    @property
    def s(self) -> str:
        return " ".join(self)

    @property
    def n(self) -> str:
        return "\n".join(self)


class Captured:
    """The output of a cell under `%%capture NAME`."""

    def __init__(self, stdout: str, stderr: str) -> None:
        self.stdout = stdout
        self.stderr = stderr
        self.outputs: list[object] = []

    def show(self) -> None:
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)

    __call__ = show

    def __str__(self) -> str:
        return self.stdout


class Shell:
    """The result of `get_ipython()`. Line magics that only set Jupyter up, which most do, are passed over."""

    def __init__(self, code_of: Callable[[str], CodeType]) -> None:
        self.config: dict[str, object] = {}
        self.code_of = code_of
        # Hears of each file that `%%writefile` makes.
        self.on_written: Callable[[str], None] = lambda path: None
        self._end_capture: Callable[[], None] | None = None

    def next_cell(self) -> None:
        if self._end_capture:
            self._end_capture()
            self._end_capture = None
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # Each cell draws its own figures.

    def capture(self, line: str) -> None:
        words, namespace = line.split(), sys._getframe(1).f_globals
        before: tuple[TextIO, TextIO] = (sys.stdout, sys.stderr)
        output, errors = io.StringIO(), io.StringIO()
        sys.stdout = sys.stdout if "--no-stdout" in words else output
        sys.stderr = sys.stderr if "--no-stderr" in words else errors

        def end() -> None:
            sys.stdout, sys.stderr = before
            if words and words[-1].isidentifier():
                namespace[words[-1]] = Captured(output.getvalue(), errors.getvalue())

        self._end_capture = end

    def time_once(self, work: Callable[[], object]) -> SimpleNamespace:
        start = time.perf_counter()
        work()
        took = time.perf_counter() - start
        return SimpleNamespace(
            average=took, best=took, worst=took, stdev=0.0, loops=1, repeat=1, timings=[took], all_runs=[took]
        )

    def system(self, command: str) -> None:
        sys.stdout.write(_output_of(_expanded(command)))

    def getoutput(self, command: str) -> Lines:
        return Lines(_output_of(_expanded(command)).splitlines())

    def magic(self, line: str) -> object:
        name, _, arguments = line.removeprefix("%").partition(" ")
        return self.run_line_magic(name, arguments)

    def run_line_magic(self, name: str, line: str) -> object:
        if name in _SHELL_ALIASES:
            self.system(f"{name} {line}")
        elif name in ("sx", "system"):
            return self.getoutput(line)
        elif name == "pwd":
            return os.getcwd()
        elif name == "cd":
            os.chdir(_words(line.removeprefix("-q "))[0] if line else os.curdir)
        elif name in ("env", "set_env"):
            return _environment(_expanded(line))
        elif name == "run":
            self._run(_words(line), _caller().f_globals)
        elif name in ("time", "timeit"):  # As in a script that Jupyter exported.
            exec(line, _caller().f_globals)
        return None

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            *options, path = _words(line) or [""]
            with open(path, "a" if {"-a", "--append"} & set(options) else "w", encoding="utf-8") as file:
                file.write(cell)
            self.on_written(path)
        elif name in ("bash", "sh", "python", "python3", "script", "!", "system", "sx"):
            program = {"script": line, "python": sys.executable, "python3": sys.executable}.get(name, "bash")
            kept = [each for each in cell.splitlines(keepends=True) if not _INSTALLS.match(each)]
            sys.stdout.write(_output_of(program, "".join(kept)))
        elif name in ("time", "timeit", "capture"):
            exec(cell, _caller().f_globals)
        elif name not in _ONLY_SHOWN:
            raise UsageError(f"the cell magic %%{name} needs Jupyter")

    def _run(self, words: list[str], namespace: dict[str, Any]) -> None:
        options = list(itertools.takewhile(lambda word: word.startswith("-"), words))
        path, *arguments = words[len(options) :] or [""]
        path = next((each for each in (path, f"{path}.py", f"{path}.ipynb") if os.path.isfile(each)), path)
        own = namespace if path.endswith(".ipynb") or "-i" in options else {"__name__": "__main__", "__file__": path}
        before, sys.argv = sys.argv, [path, *arguments]
        try:
            exec(self.code_of(path), own)
        finally:
            sys.argv = before
            namespace.update({name: value for name, value in own.items() if not name.startswith("__")})


def install(code_of: Callable[[str], CodeType]) -> Shell:
    """`code_of` compiles a script or a notebook."""
    shell = Shell(code_of)
    vars(builtins).update({SHELL: shell, "get_ipython": lambda: shell, "display": display})
    sys.meta_path.append(IPythonStandIn())
    warnings.filterwarnings("ignore", ".*(is non-interactive|non-GUI backend)")
    return shell


def _caller() -> Any:
    frame: Any = sys._getframe(1)
    while frame.f_globals is globals():
        frame = frame.f_back
    return frame


def _expanded(command: str) -> str:
    """Fills in `{expression}` and `$name`. As in IPython, a command in which that fails stays as it is."""
    frame = _caller()

    def value(field: re.Match[str]) -> str:
        expression = field[1] or field[2]
        return str(eval(expression, frame.f_globals, frame.f_locals)) if expression else field[0][0]

    try:
        return _FIELD.sub(value, command)
    except Exception:
        return command


def _words(line: str) -> list[str]:
    import shlex

    return shlex.split(_expanded(line), comments=True)


def _output_of(command: str, text: str = "") -> str:
    """There is no network to install from, and an installer would take long to find that out."""
    if _INSTALLS.match(f"{command} "):
        return ""
    import subprocess

    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    done = subprocess.run(
        command,
        shell=True,
        input=text.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PATH": path},
    )
    return done.stdout.decode(errors="replace")


def _environment(line: str) -> object:
    if not line:
        return dict(os.environ)
    name, *value = re.split(r"\s*=\s*|\s+", line.strip(), maxsplit=1)
    if not value:
        return os.environ.get(name)
    os.environ[name] = value[0]
    return None
