"""References, their results and reports."""

from __future__ import annotations

import itertools
import json
import os
import warnings
from collections.abc import Mapping
from typing import Any

from . import _host, _native
from ._documents import Document, compiled
from .annotations.annotation import Annotation, from_document
from .annotations.result import AnnotationResult
from .execution import MemoryFootprint, run_of
from .utils import Notebook, as_file, get_stem

__all__ = ["ReferenceImplementation", "ReferenceResult", "generate_report"]

_NO_ANNOTATIONS = "makes no annotations"
_PICKLE_START = b"\x80"


class ReferenceImplementation:
    """One way to solve a task, as annotations that must all be met. Those past their `limit` are dropped."""

    def __init__(self, name: str, annotations: list[Annotation], display_name: str | None = None) -> None:
        if not isinstance(annotations, list) or not all(isinstance(item, Annotation) for item in annotations):
            raise TypeError("A reference takes a name and a list of annotations")
        self.name = name
        self.display_name = display_name
        self.annotations = annotations
        self.annotations = list(itertools.compress(annotations, _native.within_limits(self._compiled())))

    @classmethod
    def compile(
        cls, path_or_nb: str | os.PathLike[str] | Notebook, name: str | None = None, display_name: str | None = None
    ) -> ReferenceImplementation | list[ReferenceImplementation]:
        """Runs a script or notebook in the sandbox, for the references in its globals, or one of its annotations."""
        if name is None and isinstance(path_or_nb, Mapping):
            name = "notebook"
        with as_file(path_or_nb) as path:
            references = [cls(get_stem(path), [])] if _is_withheld(path) else cls._all_in(path, name)
        if not references:
            warnings.warn(f"{path} {_NO_ANNOTATIONS}", stacklevel=2)
        if len(references) != 1:
            return references
        references[0].display_name = display_name or references[0].display_name
        return references[0]

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> ReferenceImplementation:
        """Reads reference JSON, or a PyBryt pickle in the sandbox. NAME.json stands in for a missing NAME.pkl."""
        path = os.fspath(file)
        if path.endswith(".pkl") and not os.path.exists(path) and os.path.exists(saved := f"{path[:-4]}.json"):
            path = saved
        if _is_withheld(path):
            return cls(get_stem(path), [])
        with open(path, "rb") as stream:
            return cls._from_bytes(stream.read(), path)

    @classmethod
    def loads(cls, data: str) -> ReferenceImplementation:
        """From what `dumps` gives, in Waymark or in PyBryt."""
        import base64  # Slow to import, and seldom needed.

        return cls._from_bytes(data.encode() if data.lstrip().startswith("{") else base64.b64decode(data), "reference")

    def dumps(self) -> str:
        """The reference as JSON."""
        return _native.reference_json(self._compiled())

    def dump(self, dest: str | os.PathLike[str] | None = None) -> None:
        """Writes reference JSON, whatever the file's name. That is NAME.json by default."""
        text = self.dumps()
        with open(f"{self.name}.json" if dest is None else dest, "wb") as stream:
            stream.write(text.encode())

    def get_name_for_report(self) -> str:
        return self.display_name or self.name

    def get(self, name: str) -> Annotation | list[Annotation]:
        """The top-level annotation of that name, or a list if there are several."""
        found = [annotation for annotation in self.annotations if annotation.name == name]
        if not found:
            raise ValueError(f"The reference {self.name!r} has no top-level annotation named {name!r}")
        return found[0] if len(found) == 1 else found

    def run(self, footprint: MemoryFootprint, group: str | None = None) -> ReferenceResult:
        return ReferenceResult(self, footprint, group)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReferenceImplementation) and self.dumps() == other.dumps()

    @classmethod
    def _all_in(cls, path: str, name: str | None) -> list[ReferenceImplementation]:
        if _host.is_sandboxed():
            from waymark_runtime.compile_reference import references_in

            return references_in(path, name)
        try:
            return [cls._from_document(each) for each in _host.waymark("compile", path, "--name", name or "")]
        except ValueError as error:
            if _NO_ANNOTATIONS in str(error):
                return []
            raise

    @classmethod
    def _from_bytes(cls, data: bytes, name: str) -> ReferenceImplementation:
        if not data.startswith(_PICKLE_START):
            return cls._from_document(
                json.loads(_native.reference_json(_native.parse_reference(data, os.fsencode(name))))
            )
        if _host.is_sandboxed():
            from waymark_runtime.pickles.conversion import converted

            return converted(data, name)
        import tempfile  # Slow to import, and seldom needed.

        with tempfile.TemporaryDirectory() as folder:
            with open(path := os.path.join(folder, f"{get_stem(name)}.pkl"), "wb") as stream:
                stream.write(data)
            return cls._all_in(path, None)[0]

    @classmethod
    def _from_document(cls, document: Document) -> ReferenceImplementation:
        annotations = [from_document(item) for item in document["annotations"]]
        return cls(document.get("name", ""), annotations, document.get("displayName"))

    def _compiled(self) -> _native.Reference:
        return compiled(self.name, [annotation._document() for annotation in self.annotations], self.display_name)


class ReferenceResult:
    """A reference's verdict, points and messages on one footprint."""

    def __init__(self, reference: ReferenceImplementation, footprint: MemoryFootprint, group: str | None) -> None:
        self.reference = reference
        self.group = group
        self.name = reference.name
        self.display_name = reference.get_name_for_report()
        wanted = "" if group is None else str(group)
        self._evaluation = _native.evaluate(run_of(footprint), reference._compiled(), wanted)
        self.correct, self.points, self.max_points, self.messages, outcomes = _native.summary(self._evaluation)
        self.results = [
            AnnotationResult(annotation, footprint, self._evaluation, outcome)
            for annotation, outcome in zip(reference.annotations, outcomes, strict=True)
            if outcome[3]
        ]

    @property
    def satisfied(self) -> bool:
        return self.correct

    def to_dict(self) -> dict[str, Any]:
        return {"group": self.group, "results": [result.to_dict() for result in self.results]}

    def dumps(self) -> str:
        """`to_dict` as JSON, with the verdict and the messages."""
        summary = {"name": self.name, "satisfied": self.correct, "messages": self.messages}
        return json.dumps(summary | self.to_dict(), indent=2, default=str)

    def dump(self, dest: str | os.PathLike[str] | None = None) -> None:
        with open(f"{self.name}_results.json" if dest is None else dest, "w", encoding="utf-8") as stream:
            stream.write(self.dumps())

    def to_array(self) -> Any:
        """A numpy array with 1 for each top-level annotation that is met, else 0."""
        import numpy

        return numpy.array([int(result.satisfied) for result in self.results], dtype=int)

    def __repr__(self) -> str:
        return "ReferenceResult([\n  " + ",\n  ".join(map(repr, self.results)) + "\n])"


def generate_report(
    results: ReferenceResult | list[ReferenceResult], show_only: str | None = None, fill_empty: bool = True
) -> str:
    """The text for a student. If `show_only` leaves no result, `fill_empty` shows them all."""
    every = results if isinstance(results, list) else [results]
    if not all(isinstance(result, ReferenceResult) for result in every):
        raise TypeError("generate_report takes a ReferenceResult or a list of them")
    if show_only not in (None, "satisfied", "unsatisfied"):
        raise ValueError(f"show_only is 'satisfied', 'unsatisfied' or None, not {show_only!r}")
    shown = [result for result in every if show_only is None or result.correct == (show_only == "satisfied")]
    return _native.report([result._evaluation for result in (every if fill_empty and not shown else shown)])


def _is_withheld(path: str) -> bool:
    """No reference is inside a student's sandbox, but a submission may load one for its own checks."""
    return _host.is_traced() and not os.path.exists(path)
