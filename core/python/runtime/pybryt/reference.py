"""References, their results and reports."""

from __future__ import annotations

import itertools
import json
import os
import warnings
from typing import Any

from . import _native
from ._documents import compiled
from .annotations.annotation import Annotation, from_document
from .annotations.result import AnnotationResult
from .execution import MemoryFootprint, run_of

__all__ = ["ReferenceImplementation", "ReferenceResult", "generate_report"]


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
        cls, path_or_nb: str | os.PathLike[str], **options: Any
    ) -> ReferenceImplementation | list[ReferenceImplementation]:
        """Runs a script, unsandboxed, for the references in its globals or else one made of its annotations."""
        references = references_in_script(os.fspath(path_or_nb), **options)
        if not references:
            warnings.warn(f"{path_or_nb} makes no annotations", stacklevel=2)
        return references[0] if len(references) == 1 else references

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> ReferenceImplementation:
        """Reads reference JSON."""
        with open(_json_path(file), "rb") as stream:
            document = json.loads(_native.reference_json(_native.parse_reference(stream.read(), os.fsencode(file))))
        annotations = [from_document(item) for item in document["annotations"]]
        return cls(document.get("name", ""), annotations, document.get("displayName"))

    def dumps(self) -> str:
        """The reference as JSON."""
        return _native.reference_json(self._compiled())

    def dump(self, dest: str | os.PathLike[str] | None = None) -> None:
        """Writes reference JSON, by default to NAME.json."""
        text = self.dumps()
        with open(_json_path(f"{self.name}.json" if dest is None else dest), "wb") as stream:
            stream.write(text.encode())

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

    def _compiled(self) -> _native.Reference:
        return compiled(self.name, [annotation._document() for annotation in self.annotations], self.display_name)


class ReferenceResult:
    """A reference's verdict, points and messages on one footprint."""

    def __init__(self, reference: ReferenceImplementation, footprint: MemoryFootprint, group: str | None) -> None:
        self.reference = reference
        self.group = group
        self.name = reference.name
        self.display_name = reference.display_name or reference.name
        self._evaluation = _native.evaluate(run_of(footprint), reference._compiled(), group or "")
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


def references_in_script(
    path: str, name: str | None = None, display_name: str | None = None
) -> list[ReferenceImplementation]:
    """Runs a script as a module. The names are for a reference that is made of its tracked annotations."""
    import runpy  # Slow to import, and seldom needed.

    stem, extension = os.path.splitext(os.path.basename(path))
    if extension.lower() in (".ipynb", ".pkl"):
        raise NotImplementedError(f"{path}: Waymark compiles Python scripts, not {extension} files")
    Annotation.reset_tracked_annotations()
    try:
        variables = runpy.run_path(path, run_name="__reference__").values()
        references = {id(item): item for item in variables if isinstance(item, ReferenceImplementation)}
        tracked = Annotation.get_tracked_annotations()
        if references or not tracked:
            return list(references.values())
        return [ReferenceImplementation(name or stem, tracked, display_name)]
    finally:
        Annotation.reset_tracked_annotations()


def _json_path(path: str | os.PathLike[str]) -> str | os.PathLike[str]:
    if os.fspath(path).lower().endswith(".pkl"):
        raise NotImplementedError(f"{path}: Waymark keeps references as JSON, not as pickles. Use a .json file.")
    return path
