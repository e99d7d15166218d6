"""Makes a reference of records. The names of their fields vary between PyBryt's releases."""

from __future__ import annotations

import functools
import operator
import re
from typing import Any

import pybryt
from pybryt.annotations import invariants
from pybryt.annotations.complexity import complexities
from pybryt.annotations.structural import _StructuralPattern
from pybryt.utils import get_stem

from .functions import callable_of, operation_of
from .records import Record, Unconvertible, full_name, is_named, read_records, short_name
from .values import Rebuilder, stand_in

_AUTOMATIC_NAME = re.compile(r"Annotation \d+")
_OPTIONS = ("limit", "group", "success_message", "failure_message")
_RELATIONS = ("BeforeAnnotation", "AndAnnotation", "OrAnnotation", "NotAnnotation")
_INVARIANTS = ("string_capitalization", "matrix_transpose", "list_permutation")
_MOST_NAMED = 20


def converted(data: bytes, path: str) -> pybryt.ReferenceImplementation:
    """Raises ValueError, which names each annotation that cannot be converted: without it, verdicts would be wrong."""
    try:
        record = read_records(data)
    except Exception as error:
        raise ValueError(f"{path}: this pickle is damaged ({error or type(error).__name__}).") from None
    if short_name(record) != ("pybryt", "ReferenceImplementation") or not isinstance(record, Record):
        raise ValueError(f"{path}: this pickle holds a {short_name(record)[1]}, not a PyBryt reference.")

    converter, annotations = _Converter(), []
    for number, each in enumerate(record.fields["annotations"], 1):
        annotations.append(converter.annotation(each, f"annotation {number}"))
    if faults := converter.faults:
        more = [f"and {len(faults) - _MOST_NAMED} more"] * (len(faults) > _MOST_NAMED)
        heading = f"{path}: these parts cannot be converted. If you have its script or notebook, compile that."
        raise ValueError("\n  - ".join([heading, *faults[:_MOST_NAMED], *more]))
    name = record.fields.get("name") or get_stem(path)
    return pybryt.ReferenceImplementation(name, annotations, record.fields.get("display_name"))


class _Converter:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self._value = Rebuilder(self._part_of_value)

    def annotation(self, record: Any, place: str) -> Any:
        """Notes a fault, and goes on with a stand-in, so that all are found."""
        try:
            fields = record.fields
            name = fields.get("name")
            name = None if name is None or (_AUTOMATIC_NAME.fullmatch(name) and "complexity" not in fields) else name
            place += f" “{name}”" if name else ""
            annotation = self._of_kind(record, fields, place)
            annotation.name = name
            for option in _OPTIONS:
                setattr(annotation, option, fields.get(option))
            if not annotation.children:
                annotation._document()
        except (Unconvertible, ValueError) as error:
            self.faults.append(f"{place}: {error}")
            annotation = pybryt.Collection()
        except (ArithmeticError, AttributeError, LookupError, RecursionError, StopIteration, TypeError) as error:
            self.faults.append(f"{place}: it is stored in an unknown form ({type(error).__name__}: {error})")
            annotation = pybryt.Collection()
        annotation._untrack()
        return annotation

    def _of_kind(self, record: Record, fields: dict[str, Any], place: str) -> Any:
        package, kind = short_name(record)
        if package != "pybryt":
            raise Unconvertible(f"{kind} is the course's own kind of annotation")

        def children() -> list[Any]:
            return [self.annotation(each, f"{place}, part {n}") for n, each in enumerate(fields["_annotations"], 1)]

        match kind:
            case "Value" | "ReturnValue":
                return getattr(pybryt, kind)(self._expected(fields), **self._comparing(fields))
            case "Attribute":
                return self._attribute([each.fields for each in fields["_annotations"]])
            case "XorAnnotation":
                return functools.reduce(operator.xor, children())
            case "Collection":
                return pybryt.Collection(*children(), enforce_order=fields["enforce_order"])
            case _ if kind in _RELATIONS:
                return getattr(pybryt, kind)(*children())
            case "ForbidType":
                return pybryt.ForbidType(short_name(fields["type_"])[1])
            case "RequireImport" | "ForbidImport":
                return getattr(pybryt, kind)(fields["module"])
            case "TimeComplexity":
                rivals = map(self._growth, fields.get("addl_complexities", ()))
                return pybryt.TimeComplexity(self._growth(fields["complexity"]), rivals, name=fields["name"])
        raise Unconvertible(f"{kind} is no kind of annotation that Waymark has")

    def _expected(self, fields: dict[str, Any]) -> Any:
        return self._value(fields["value" if "value" in fields else "initial_value"])

    def _comparing(self, fields: dict[str, Any]) -> dict[str, Any]:
        atol, rtol = (self._value(each) for each in (fields.get("atol", fields.get("tol")), fields.get("rtol")))
        function = fields.get("equivalence_fn")
        return {
            "atol": atol or None if "tol" in fields else atol,  # 0 was the default of `tol`.
            "rtol": rtol,
            "invariants": [self._invariant(each) for each in fields.get("invariants", ())],
            "equivalence_fn": None if function is None else callable_of(function, self._value),
        }

    def _attribute(self, parts: list[dict[str, Any]]) -> pybryt.Attribute:
        """Each part has the attribute's value, which a property may have worked out."""
        first, names = parts[0], [part["_attr"] for part in parts]
        if short_name(first["_object"])[0] in ("", "dill", "numpy", "pandas"):
            owner = self._value(first["_object"])
        else:
            owner = stand_in(type(first["_object"]))()
            vars(owner).update(zip(names, map(self._expected, parts), strict=True))
        return pybryt.Attribute(owner, names, first.get("enforce_type", False), **self._comparing(first))

    def _invariant(self, kind: Any) -> Any:
        package, name = short_name(kind)
        if package == "pybryt" and name in _INVARIANTS:
            return getattr(invariants, name)
        return self._method(kind, "run")

    def _growth(self, record: Any) -> Any:
        package, name = short_name(record)
        if (package, name) == ("pybryt", "ComplexityUnion"):
            return complexities.ComplexityUnion(*map(self._growth, record.fields["_complexity_classes"]))
        if package == "pybryt":
            return {each._name(): each for each in complexities.complexity_classes}[name.lstrip("_")]
        methods = ["transform_n", *{"transform_t"} & record.members.keys()]
        members = {each: staticmethod(self._method(record, each)) for each in methods}
        return type(name, (complexities.complexity,), members)()

    def _method(self, kind: Any, name: str) -> Any:
        """A static method of a class that is stored whole."""
        if name not in kind.members:
            raise Unconvertible(
                f"the class {full_name(kind if is_named(kind) else type(kind))}, whose code is not here"
            )
        method = kind.members[name]
        method = method.arguments[0] if short_name(method)[1] == "staticmethod" else method
        return callable_of(method, self._value)

    def _part_of_value(self, record: Record) -> object:
        match short_name(record):
            case "pybryt", "InitialCondition":
                condition = pybryt.InitialCondition(record.fields["name"])
                return functools.reduce(self._transformed, record.fields["transforms"], condition)
            case "pybryt", "_StructuralPattern":
                fields = self._value(record.fields)
                parts = (fields.get(key) for key in ("_parents", "_curr", "_unnamed_attrs", "_elements"))
                return _StructuralPattern(*parts, **fields["_named_attrs"])
            case "pybryt", "Value":
                return self._of_kind(record, record.fields, "")
        return None

    def _transformed(self, condition: pybryt.InitialCondition, transform: Any) -> Any:
        operation = operation_of(transform)
        if operation is None:
            return condition.apply(callable_of(transform, self._value))
        name, operands = operation
        return getattr(condition, name)(*map(self._value, operands))
