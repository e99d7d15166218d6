"""What is in a notebook's cells runs as it does in Jupyter."""

import importlib.util
import json
import os

import pytest

# Each is a cell, and what it prints. They run as one notebook.
CELLS = [
    ("%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n%config A.b = 'c'\nprint(1)", "1"),
    ("%time x = 2 + 2\ny = %time x * 2\n%timeit -n 10 -r3 print(x, y)", "4 8"),
    ("%time for i in range(2): print(i)", "0\n1"),
    ("took = %timeit -o -q sum(range(9))  # Once.\nprint(took.average >= 0)", "True"),
    ("\n%%time\nz = 5\nprint(z)", "5"),
    ("%%timeit n = 3\nprint(n)", "3"),
    ("%%capture\nprint('hidden')\n!echo hidden", ""),
    ("%%capture --no-stderr kept\nprint('kept')", ""),
    ("%%capture\n%%bash\necho hidden", ""),
    ("print(kept.stdout.strip())", "kept"),
    ("%%writefile made.py\ndef made():\n    return 'it\\'s made'", ""),
    ("%%writefile -a made.py\nprint('more')", ""),
    ("from made import made\nprint(made())", "more\nit's made"),
    ('%%bash\npip install nothing\nfor i in 1 2; do echo "n$i"; done', "n1\nn2"),
    ("%%html\n<p>it's {</p>", ""),
    ("import sys\n!pip install -q no-such\n%pip install a\n!{sys.executable} -m pip install b\nprint('on')", "on"),
    ("pip install no-such==1.0", ""),
    ("names = !ls made.py\nprint(names, names.s)", "['made.py'] made.py"),
    ("for word in 'ab':\n    !echo {word.upper()} $word it\\'s\nprint('end')", "A a it's\nB b it's\nend"),
    ("def show(n):\n    out = !echo {n + 1}\n    return out[0]\nprint(show(1))", "2"),
    ("!echo one \\\n  two\nprint('three')", "one two\nthree"),
    ("len?\n?len\nsys.exit??\n%time?\nprint('why?')  # why?", "why?"),
    ("%pwd\nprint(7\n% 4, 1\n!= 2)\nm = 9 \\\n%z\nprint(m)", "3 True\n4"),
    (
        "!true\ntext = '''(\n%time not\n!this\nwhat?\n'''\nprint(text.split())",
        "['(', '%time', 'not', '!this', 'what?']",
    ),
    ("    a = 1\n    print(a)", "1"),
    (">>> for i in [6]:\n...     print(i)", "6"),
    ("%env COLOUR=red\n%mkdir sub\n%cd sub\n!echo $COLOUR; basename $PWD\n%cd ..", "red\nsub"),
    ("display([1, 'a'])\nget_ipython().run_line_magic('matplotlib', 'inline')", "[1, 'a']"),
    ("from IPython.display import HTML, display\ndisplay(HTML('<b>'))", "<IPython.core.display.HTML object>"),
    ("import asyncio\nprint(await asyncio.sleep(0, 'slept'))", "slept"),
    ("global z\nz = 6\nprint(z)", "6"),
    ("from __future__ import annotations\ndef f(a: Unknown): pass\nprint(__name__)", "__main__"),
    ("print('''\n# ━━ Cell 9\n'''.count('━'))", "2"),
    ("", ""),
]


def test_magics_and_shell_lines(folder):
    sources = [part for source, _ in CELLS for part in (source, "print('---')")]
    run = folder.run(*sources)
    assert run["errors"] == []
    printed = [text.strip() for text in run["stdout"].split("---\n")]
    assert list(zip(sources[::2], printed, strict=False)) == CELLS


def test_a_failing_cell_is_reported_and_later_ones_run(folder):
    run = folder.run(
        "## Title",
        "def half(n):\n    return 1 / n",
        "print('a')\nhalf(0)\nprint('not this')",
        "print('nor this')\nif True\n    pass",
        "return 1",
        "%%cython\nx = 1",
        "import sys; sys.exit(3)",
        "print('b')",
    )
    assert (run["status"], run["stdout"]) == ("ok", "a\nb\n")
    assert run["errors"] == [
        "work.ipynb cell 2, line 2: ZeroDivisionError: division by zero",
        "work.ipynb cell 4, line 2: SyntaxError: expected ':'",
        "work.ipynb cell 5, line 1: SyntaxError: 'return' outside function",
        "work.ipynb cell 6, line 1: UsageError: the cell magic %%cython needs Jupyter",
        "work.ipynb cell 7, line 1: SystemExit: 3",
    ]
    assert 'File "work.ipynb", cell 3, line 2, in <module>\n    half(0)' in run["stderr"]


@pytest.mark.parametrize(
    ("source", "status", "place"),
    [("x = 1\nwhile True: x", "timeout", "cell 2, line 2"), ("import os\nos._exit(9)", "error", "cell 2, line 2")],
)
def test_an_earlier_failing_cell_does_not_hide_how_the_run_ended(folder, source, status, place):
    run = folder.json("execute", folder.notebook("work.ipynb", "1 / 0", source), "--timeout", "1")
    assert run["status"] == status
    assert place in run["errors"][-1]


def test_modules_and_data_beside_it_are_found_but_no_other_work(folder):
    folder.write("helper.py", "def twice(n): return 2 * n")
    folder.write("setup_cells.py", "ready = True")
    folder.notebook("shared.ipynb", "%time shared = 7")
    for name in ("one.csv", "data/two.csv", "shell.txt", "other.txt"):
        folder.write(name, name)
    folder.notebook("classmate.ipynb", "answer = 42")
    run = folder.run(
        "import os, helper\n%run setup_cells\n%run shared.ipynb\nprint(helper.twice(shared), ready)",
        "print(open('one.csv').read(), open(os.path.join('data', 'two' + '.csv')).read())\n!cat shell.txt",
        "print([os.path.exists(name) for name in ('classmate.ipynb', 'other' + '.txt')])",
    )
    assert (run["errors"], run["stdout"]) == ([], "14 True\none.csv data/two.csv\nshell.txt[False, False]\n")


def test_a_notebook_named_after_a_library_imports_the_library(folder):
    name = folder.notebook("statistics.ipynb", "import statistics\nprint(statistics.mean([1, 3]))")
    assert folder.json("execute", name)["stdout"] == "2\n"


@pytest.mark.skipif(not importlib.util.find_spec("matplotlib"), reason="needs matplotlib")
def test_plots_need_no_display_and_each_cell_has_its_own(folder, monkeypatch):
    monkeypatch.delenv("WAYMARK_PYTHON", raising=False)
    run = folder.run("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()", "print(len(plt.gca().lines))")
    assert (run["errors"], run["stdout"], "interactive" in run["stderr"]) == ([], "0\n", False)


VERSION_3 = {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": ["x = 'é'\n", "print(x)"]}]}]}
VERSION_4 = {
    "nbformat": 4,
    "cells": [{"source": "x = 'é'\r\nprint(x)", "outputs": [float("nan")], "cell_type": "code"}],
}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("three.ipynb", json.dumps(VERSION_3)),
        ("My Work (1).IPYNB", "\ufeff" + json.dumps(VERSION_4, indent=1, ensure_ascii=False).replace("\n", "\r\n")),
    ],
)
def test_notebooks_as_they_are_saved(folder, name, text):
    assert folder.json("execute", folder.write(name, text))["stdout"] == "é\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('{"cells": [{"source": "x', "is damaged"),
        ('{"cells": [{"source": "x", "cell_type": "code"},', "is damaged"),
        ("<!DOCTYPE html>", "is no Jupyter notebook"),
        ('{"cells": [{"source": 1}]}', "is damaged"),
        ("{}", "has no cells"),
        (b'{"cells": ["\xe9"]}', "not saved as UTF-8"),
        ('{"metadata": {"kernelspec": {"language": "R"}}, "cells": []}', "is for R, not for Python"),
    ],
)
def test_what_is_no_python_notebook_is_refused_with_the_cause(folder, text, cause):
    done = folder.waymark("execute", folder.write("work.ipynb", text))
    assert done.returncode == 2
    assert "work.ipynb: " in done.stderr and cause in done.stderr


def test_outputs_stay_out_of_the_sandbox_up_to_the_limit(folder):
    cell = {"cell_type": "code", "outputs": [{"data": {"image/png": "PICTURE"}}], "source": "print(1)"}
    before, after = json.dumps({"cells": [cell]}).encode().split(b"PICTURE")
    name = folder.write("work.ipynb", before + b"A" * (140 << 20) + after)
    assert folder.json("execute", name)["stdout"] == "1\n"
    os.truncate(folder.path / name, 201 << 20)
    assert "limit of 200 MiB" in folder.waymark("execute", name).stderr
    os.remove(folder.path / name)
