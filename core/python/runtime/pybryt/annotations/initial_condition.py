"""Expected values that depend on what a run was given."""

from __future__ import annotations

import builtins
import keyword
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._documents import Document
from .._saved_code import SavedCode
from ..execution import MemoryFootprint

if TYPE_CHECKING:
    from .._code import CodeWriter

__all__ = ["InitialCondition"]


class _Operation:
    """A transform that can be saved as it was written. In `template`, {0} is the value and the operands follow."""

    def __init__(self, template: str, function: Callable[..., Any], operands: tuple[Any, ...]) -> None:
        self.template = template
        self.function = function
        self.operands = operands

    def __call__(self, value: Any) -> Any:
        return self.function(value, *self.operands)


def _operator(template: str, function: Callable[..., Any]) -> Callable[..., InitialCondition]:
    def method(self: InitialCondition, *operands: Any) -> InitialCondition:
        return self.apply(_Operation(template, function, operands))

    return method


def _binary(sign: str, function: Callable[[Any, Any], Any]) -> tuple[Callable[..., InitialCondition], ...]:
    """The method for a condition on the left, and for one on the right."""
    template = "divmod({%d}, {%d})" if function is divmod else "({%d}) " + sign.replace("%", "%%") + " ({%d})"
    return _operator(template % (0, 1), function), _operator(template % (1, 0), lambda own, left: function(left, own))


class InitialCondition:
    """Stands for the value that a run gives that name with `set_initial_conditions`, or for what is made of it."""

    __array_ufunc__ = None  # Has numpy leave `array * condition` to this class.

    def __init__(self, name: str, transforms: list[Callable[[Any], Any]] | None = None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"An initial condition is known by a name, not by {name!r}")
        self.name = name
        self.transforms = transforms or []

    def apply(self, transform: Callable[[Any], Any]) -> InitialCondition:
        return type(self)(self.name, [*self.transforms, transform])

    def supply_value(self, val: Any) -> Any:
        return self.supply_values({self.name: val})

    def supply_values(self, vals: dict[str, Any]) -> Any:
        if self.name not in vals:
            raise ValueError(f"The initial condition {self.name!r} has no value")
        result = vals[self.name]
        for transform in self.transforms:
            result = transform(result)
            if isinstance(result, InitialCondition):  # An operand was one.
                result = result.supply_values(vals)
        return result

    def supply_footprint(self, footprint: MemoryFootprint) -> Any:
        return self.supply_values(footprint.get_initial_conditions())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InitialCondition) and saved_condition(self) == saved_condition(other)

    def __repr__(self) -> str:
        return f"pybryt.InitialCondition({self.name!r})" + ".apply(...)" * bool(self.transforms)

    __add__, __radd__ = _binary("+", operator.add)
    __sub__, __rsub__ = _binary("-", operator.sub)
    __mul__, __rmul__ = _binary("*", operator.mul)
    __matmul__, __rmatmul__ = _binary("@", operator.matmul)
    __truediv__, __rtruediv__ = _binary("/", operator.truediv)
    __floordiv__, __rfloordiv__ = _binary("//", operator.floordiv)
    __mod__, __rmod__ = _binary("%", operator.mod)
    __divmod__, __rdivmod__ = _binary("", divmod)
    _power, __rpow__ = _binary("**", operator.pow)
    __lshift__, __rlshift__ = _binary("<<", operator.lshift)
    __rshift__, __rrshift__ = _binary(">>", operator.rshift)
    __and__, __rand__ = _binary("&", operator.and_)
    __xor__, __rxor__ = _binary("^", operator.xor)
    __or__, __ror__ = _binary("|", operator.or_)
    __neg__ = _operator("-({0})", operator.neg)
    __pos__ = _operator("+({0})", operator.pos)
    __abs__ = _operator("abs({0})", abs)
    __invert__ = _operator("~({0})", operator.invert)

    def __pow__(self, other: Any, modulo: Any = None) -> InitialCondition:
        if modulo is None:
            return self._power(other)
        return self.apply(_Operation("pow({0}, {1}, {2})", pow, (other, modulo)))


def _names(condition: InitialCondition) -> list[str]:
    operands = [one for step in condition.transforms if isinstance(step, _Operation) for one in step.operands]
    inner = [name for one in operands if isinstance(one, InitialCondition) for name in _names(one)]
    return list(dict.fromkeys([condition.name, *inner]))


def _expression(part: object, writer: CodeWriter, parameters: dict[str, str]) -> str:
    if not isinstance(part, InitialCondition):
        return writer.expression(part)
    text = parameters[part.name]
    for step in part.transforms:
        if isinstance(step, _Operation):
            text = step.template.format(text, *(_expression(one, writer, parameters) for one in step.operands))
        else:
            text = f"({writer.expression(step)})({text})"
    return text


def saved_condition(condition: InitialCondition) -> Document:
    """The keys `conditions` and `formula`."""
    names = _names(condition)
    if not condition.transforms:
        return {"conditions": names}
    if len(condition.transforms) == 1 and isinstance(saved := condition.transforms[0], SavedCode):
        return {"conditions": names, "formula": saved.source}
    import ast  # Slow to import, and seldom needed.

    from .._code import CodeWriter

    def is_usable(name: str) -> bool:
        return name.isidentifier() and not (name[0] == "_" or keyword.iskeyword(name) or hasattr(builtins, name))

    parameters = {name: name if is_usable(name) else f"_{place}" for place, name in enumerate(names)}
    writer = CodeWriter(parameters.values())
    formula = f"lambda {', '.join(parameters.values())}: {_expression(condition, writer, parameters)}"
    return {"conditions": names, "formula": writer.ending_in(ast.unparse(ast.parse(formula)))}
