import json
import os
import subprocess
import sys

import pytest


class Folder:
    """A working folder, and the `waymark` program in it."""

    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def notebook(self, name, *sources):
        """A source that starts with `## ` makes a text cell."""
        cells = [
            {"cell_type": "markdown" if source.startswith("## ") else "code", "source": source.splitlines(True)}
            for source in sources
        ]
        return self.write(name, json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))

    def waymark(self, *arguments):
        python = os.environ.get("WAYMARK_PYTHON", sys.executable)
        command = [os.environ["WAYMARK"], "--python", python, *arguments]
        return subprocess.run(command, cwd=self.path, capture_output=True, text=True)

    def json(self, *arguments):
        done = self.waymark(*arguments, "--json")
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def run(self, *sources):
        return self.json("execute", self.notebook("work.ipynb", *sources))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    return Folder(tmp_path)
