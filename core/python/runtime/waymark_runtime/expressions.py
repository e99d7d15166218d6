"""Wraps expressions in probes where they stand, so that nothing is hoisted, reordered or evaluated twice."""

from __future__ import annotations

import sys

from .probes import Flag, Probe, Role, Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from typing import Any

    from .probes import Located
else:
    import _ast as ast  # The node classes, without the start-up time of the `ast` module.

PLACEHOLDER = 7.1739428e-291
"""A probe compiles as the constant `complex(PLACEHOLDER, its index)`, which the compiler cannot fold away."""

STATEMENT_ERRORS, DELEGATION = -1, -2
"""The indexes of the two constants that are no probes. See instrument.py."""

LOAD = ast.Load()
_OF_FIXED_SIZE = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict)


def position_of(node: Located) -> dict[str, Any]:
    return {
        "lineno": node.lineno,
        "col_offset": node.col_offset,
        "end_lineno": node.end_lineno,
        "end_col_offset": node.end_col_offset,
    }


def placeholder(index: int, where: dict[str, Any]) -> ast.expr:
    return ast.Constant(complex(PLACEHOLDER, index), **where)


def _after(opening: list[ast.expr], value: ast.expr) -> ast.expr:
    """`(*opening, value)[-1]`"""
    where = position_of(value)
    return ast.Subscript(ast.Tuple([*opening, value], LOAD, **where), ast.Constant(-1, **where), LOAD, **where)


def _is_stored(node: ast.expr) -> bool:
    """Whether its value exists already. Making one costs as much as comparing it, and is counted."""
    if type(node) is ast.Subscript:
        return type(node.slice) is not ast.Slice
    return type(node) in (ast.Name, ast.Attribute)


def _leave_to_resize(call: ast.Call) -> list[ast.keyword]:
    """From Python 3.14, numpy resizes only an array that nothing but its variable holds, and a probe hands it on."""
    match call.func:
        case ast.Attribute(ast.Name(name), "resize") if not call.keywords:
            source = f"f(**({{'refcheck': False}} if {name}.__class__.__name__ == 'ndarray' else {{}}))"
            parsed: Any = compile("\n" * (call.lineno - 1) + source, "", "eval", ast.PyCF_ONLY_AST)
            return list(parsed.body.keywords)
    return []


class ExpressionInstrumenter:
    """Each `_visit_*` takes a node, may change it, and returns what stands in its place."""

    def __init__(self, source: str) -> None:
        self.probes: list[Probe] = []
        self.scope = Scope(None, "", is_frame=True)
        # The functions that a decorator of the student's wraps, by their simple names.
        self.wrapped_functions: dict[str, str] = {}
        self._lines = source.encode(errors="surrogatepass").split(b"\n")

    def probe(self, role: int, node: Located, variable: str = "", *, watches: bool = False) -> Probe:
        probe = Probe(len(self.probes), role, node, self.scope, variable)
        probe.watches = watches
        self.probes.append(probe)
        return probe

    @staticmethod
    def applied(probe: Probe, value: ast.expr | None = None) -> ast.expr:
        """`probe[value]`"""
        where = position_of(probe.node)
        return ast.Subscript(placeholder(probe.index, where), value or ast.Constant(None, **where), LOAD, **where)

    def wrapped(self, role: int, node: ast.expr) -> ast.expr:
        return self.applied(self.probe(role, node), node)

    def binding(self, role: int, name: str, node: Located) -> Probe:
        self.scope.bound.add(name)
        return self.probe(role, node, name, watches=True)

    def observed_name(self, role: int, name: str, node: Located) -> ast.expr:
        """Loads a name that has just been bound, to observe it."""
        return self.applied(self.binding(role, name, node), ast.Name(name, LOAD, **position_of(node)))

    def visit(self, node: ast.expr) -> ast.expr:
        visitor = _VISITORS.get(type(node))
        if visitor is not None:
            return visitor(self, node)
        self._visit_parts(node)
        return node

    def _visit_parts(self, node: ast.AST) -> None:
        for field in node._fields:
            part = getattr(node, field)
            if type(part) is list:
                part[:] = [self.visit(one) if isinstance(one, ast.expr) else one for one in part]
            elif isinstance(part, ast.expr):
                setattr(node, field, self.visit(part))

    def condition(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth is used."""
        if type(node) is ast.BoolOp:
            node.values = [self.condition(value) for value in node.values]
        elif type(node) is ast.Compare:
            self._visit_operands(node)
        else:
            return self.visit(node)
        return node

    def _visit_name(self, node: ast.Name) -> ast.expr:
        return self.applied(self.probe(Role.USED, node, node.id, watches=True), node)

    def _visit_computed(self, node: ast.expr) -> ast.expr:
        self._visit_parts(node)
        return self.wrapped(Role.COMPUTED, node)

    def _visit_comparison(self, node: ast.Compare) -> ast.expr:
        self._visit_operands(node)
        return self.wrapped(Role.COMPARED, node)

    def _visit_operands(self, node: ast.Compare) -> None:
        is_search = type(node.ops[-1]) in (ast.In, ast.NotIn) and type(node.comparators[-1]) not in _OF_FIXED_SIZE
        is_equality = type(node.ops[0]) in (ast.Eq, ast.NotEq) and all(map(_is_stored, (node.left, *node.comparators)))
        self._visit_parts(node)
        if is_search:
            node.comparators[-1] = self.wrapped(Role.SEARCHED, node.comparators[-1])
        if is_equality:
            node.left = self.wrapped(Role.LEFT_OF_EQUALITY, node.left)
            node.comparators[0] = self.wrapped(Role.RIGHT_OF_EQUALITY, node.comparators[0])

    def _visit_arithmetic(self, node: ast.BinOp) -> ast.expr:
        computed = self._visit_computed(node)
        self.probes[-1].flags = 0 if type(node.op) is ast.Mod else Flag.COPIES
        return computed

    def iterated(self, node: ast.expr) -> ast.expr:
        """Visits an expression whose elements the interpreter goes over. Most kinds count that work themselves."""
        visited = self.visit(node)
        return (
            self.wrapped(Role.ITERATED, visited)
            if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
            else visited
        )

    def _visit_starred(self, node: ast.Starred) -> ast.expr:
        node.value = self.iterated(node.value)
        return node

    def _visit_unary(self, node: ast.UnaryOp) -> ast.expr:
        if type(node.op) is ast.Not:
            node.operand = self.condition(node.operand)
            return node
        return node if type(node.operand) is ast.Constant else self._visit_computed(node)

    def _visit_formatted(self, node: ast.FormattedValue) -> ast.expr:
        node.value = self.visit(node.value)
        if node.format_spec is not None:
            self._visit_parts(node.format_spec)  # It has to stay an f-string.
        return node

    def _visit_walrus(self, node: ast.NamedExpr) -> ast.expr:
        name, scope = node.target.id, self.scope
        node.value = self.applied(self.probe(Role.ASSIGNED, node.target, name, watches=True), self.visit(node.value))
        scope.frame.bound.add(name)
        if scope.is_class:
            scope.bound.add(name)
        return node

    def _visit_yield(self, node: ast.Yield) -> ast.expr:
        self.scope.frame.suspends = True
        value = self.visit(node.value) if node.value else None
        node.value = self.applied(self.probe(Role.YIELD, node), value)
        return self.wrapped(Role.RESUME, node)

    def _visit_delegation(self, node: ast.Await | ast.YieldFrom) -> ast.expr:
        self.scope.frame.suspends = True
        node.value = self.visit(node.value)
        if type(node) is ast.YieldFrom:
            where, probe = position_of(node), self.probe(Role.YIELD, node)
            arguments = [placeholder(probe.index, where), node.value]
            delegation = ast.Subscript(placeholder(DELEGATION, where), ast.Constant(None, **where), LOAD, **where)
            node.value = ast.Call(delegation, arguments, [], **where)
        resumed = self.wrapped(Role.RESUME, node)
        return self.wrapped(Role.COMPUTED, resumed) if type(node) is ast.Await else resumed

    def _visit_comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> ast.expr:
        outer = self.scope
        for index, clause in enumerate(node.generators):
            clause.iter = self.visit(clause.iter)
            if index == 0:
                self.scope = Scope(outer, outer.name, is_frame=False)
            names = self.targets([clause.target])
            seen = [self.observed_name(Role.ASSIGNED_IN_CONDITION, name.id, name) for name in names]
            clause.ifs = seen + [self.condition(test) for test in clause.ifs]
        self._visit_parts(node)
        self.scope = outer
        return node if type(node) is ast.GeneratorExp else self.wrapped(Role.COMPUTED, node)

    def visit_lambda(self, node: ast.Lambda, name: str = "<lambda>") -> ast.expr:
        opening = self.open_function(node, name, node)
        body = self.visit(node.body)
        if self.scope.suspends:
            node.body = body  # A generator with no place for `finally`: it runs without a frame of ours.
        else:
            node.body = self.wrapped(Role.LAMBDA_RETURN, _after(opening, body))
        self.close_scope()
        return node

    def open_function(
        self, node: ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef, name: str, heading: Located
    ) -> list[ast.expr]:
        """Makes the function the current scope, and returns what it must evaluate first."""
        arguments, outer = node.args, self.scope
        arguments.defaults = [self.visit(default) for default in arguments.defaults]
        arguments.kw_defaults = [default and self.visit(default) for default in arguments.kw_defaults]
        self.scope = Scope(outer, f"{outer.name}.{name}" if outer.name else name, is_frame=True)
        enter = self.probe(Role.ENTER, heading)
        self.scope.heading = enter.index
        parameters = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
        return [self.applied(enter), *(self.observed_name(Role.PARAMETER, one.arg, one) for one in parameters if one)]

    def close_scope(self) -> None:
        self.scope = self.scope.parent or self.scope

    # A path is a chain of attributes and subscripts, such as `self.grid[i]`.

    def _spelling(self, node: ast.expr) -> str:
        """Of a variable, or of a path that starts at one. Else empty."""
        if type(node) is ast.Name:
            return node.id
        if type(node) is ast.Attribute:
            base = self._spelling(node.value)
            return base and f"{base}.{node.attr}"
        if type(node) is ast.Subscript:
            base, index = self._spelling(node.value), node.slice
            text = self._lines[index.lineno - 1][index.col_offset : index.end_col_offset].decode(errors="replace")
            return base and f"{base}[{text if index.lineno == index.end_lineno else '...'}]"
        return ""

    def _visit_index(self, node: ast.expr) -> ast.expr:
        return node if type(node) is ast.Name else self.visit(node)

    def _visit_read(self, node: ast.Attribute | ast.Subscript, path: list[Probe] | None = None) -> ast.expr:
        """With `path`, watches each object on the way and adds its probe, the outermost first."""
        variable, base = self._spelling(node) if path is not None else "", node.value
        base_variable = self._spelling(base) if type(node) is ast.Subscript else ""
        if isinstance(base, ast.Attribute | ast.Subscript):
            node.value = self._visit_read(base, path)
        elif type(base) is not ast.Name:
            node.value = self.visit(base)
        elif path is not None:
            path.append(self.probe(Role.USED, base, base.id, watches=True))
        if type(node) is ast.Subscript:
            lookup = self.probe(Role.LOOKUP, base, base_variable, watches=type(base) is ast.Name)
            node.value = self.applied(lookup, node.value)
            node.slice = self._visit_index(node.slice)
        is_dict = type(node) is ast.Attribute and node.attr == "__dict__"
        probe = self.probe(Role.READ_DICT if is_dict else Role.READ, node, variable, watches=bool(variable))
        if type(node) is ast.Subscript and type(node.slice) is ast.Slice:
            probe.flags = Flag.COPIES
        if path is not None and variable:
            path.append(probe)
        return self.applied(probe, node)

    def through_cursor(self, role: int, node: ast.Attribute | ast.Subscript, place: Located | None = None) -> Probe:
        """Has a cursor walk the path, up to and with its last step."""
        steps = [node]
        while isinstance(steps[-1].value, ast.Attribute | ast.Subscript):
            steps.append(steps[-1].value)
        steps.reverse()
        cursor = self.probe(role, place or node, "" if role == Role.CALL else self._spelling(node))
        related = [self.probe(Role.USED, step.value, self._spelling(step.value)) for step in steps]
        for probe in related if role == Role.CALL else related[:1]:
            probe.watches = bool(probe.variable)
        cursor.related = related
        first = steps[0].value
        if type(first) is not ast.Name:
            first = self.visit(first)
        elif role == Role.CALL and len(steps) == 1:
            first = self.applied(related[0], first)
        steps[0].value = self.applied(cursor, first)
        for step in steps:
            if type(step) is ast.Subscript:
                step.slice = self._visit_index(step.slice)
            elif type(step) is ast.Attribute and step.attr == "__dict__":
                cursor.flags |= Flag.EXPOSES_DICT
        return cursor

    def targets(self, nodes: list[ast.expr]) -> list[ast.Name]:
        """Instruments what one statement stores into or deletes, and returns the names among that."""
        names: list[ast.Name] = []
        cursors: list[Probe] = []
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            if type(node) is ast.Name:
                names.append(node)
            elif isinstance(node, ast.Attribute | ast.Subscript):
                cursors.append(self.through_cursor(Role.STORE, node))
                if type(node) is ast.Subscript and (type(node.ctx) is ast.Del or type(node.slice) is ast.Slice):
                    cursors[-1].flags |= Flag.COPIES
            elif isinstance(node, ast.Tuple | ast.List):
                pending += node.elts[::-1]
            elif type(node) is ast.Starred:
                pending.append(node.value)
        # A later target reports the objects that its path shares with an earlier one's, if it is sure to meet the same.
        rebound = {name.id for name in names}
        stored = {cursor.variable for cursor in cursors}
        for index, cursor in enumerate(cursors[:-1]):
            later = {probe.variable for other in cursors[index + 1 :] for probe in other.related}
            for probe in cursor.related:
                is_indirect = "[" in probe.variable and bool(rebound)
                if (
                    not probe.variable
                    or probe.variable not in later
                    or probe.variable in rebound | stored
                    or is_indirect
                ):
                    break
                cursor.quiet += 1
        return names

    def call(self, node: ast.Call, role: int = Role.RESULT) -> ast.expr:
        wrapped_name = self._wrapped_callee(node.func)
        leave_to_resize = _leave_to_resize(node) if sys.version_info >= (3, 14) else []
        if isinstance(node.func, ast.Attribute | ast.Subscript):
            callee = self.through_cursor(Role.CALL, node.func, node)
        else:
            callee = self.probe(Role.CALL, node)
            node.func = self.applied(callee, node.func if type(node.func) is ast.Name else self.visit(node.func))
        watched = [probe for probe in reversed(callee.related) if probe.watches]
        by_position: list[Probe | None] = []
        is_past_star = False
        for index, argument in enumerate(node.args):
            node.args[index], probe = self._argument(argument, watched)
            is_past_star = is_past_star or type(argument) is ast.Starred
            by_position.append(None if is_past_star else probe)
        for keyword in node.keywords:
            keyword.value, _ = self._argument(keyword.value, watched)
        node.keywords += leave_to_resize
        callee.arguments = by_position
        result = self.probe(role, node)
        result.related = watched
        if wrapped_name:
            note = self.applied(self.probe(Role.WRAPPED, node), ast.Constant(wrapped_name, **position_of(node)))
            return _after([note], self.applied(result, node))
        return self.applied(result, node)

    def _wrapped_callee(self, node: ast.expr) -> str | None:
        """The recorder sees only a call of the wrapper, so a function that is memoised would never call itself."""
        if type(node) is ast.Attribute and getattr(node.value, "id", None) in ("self", "cls"):
            return self.wrapped_functions.get(node.attr)
        return self.wrapped_functions.get(node.id) if type(node) is ast.Name else None

    def _argument(self, node: ast.expr, watched: list[Probe]) -> tuple[ast.expr, Probe | None]:
        path: list[Probe] = []
        if type(node) is ast.Name:
            path.append(self.probe(Role.USED, node, node.id, watches=True))
            node = self.applied(path[0], node)
        elif isinstance(node, ast.Attribute | ast.Subscript):
            node = self._visit_read(node, path)
        else:
            node = self.visit(node)
        watched += reversed(path)
        return node, path[-1] if path else None


_VISITORS: dict[type, Callable[[ExpressionInstrumenter, Any], ast.expr]] = {
    ast.Constant: lambda _, node: node,
    ast.Name: ExpressionInstrumenter._visit_name,
    ast.Attribute: ExpressionInstrumenter._visit_read,
    ast.Subscript: ExpressionInstrumenter._visit_read,
    ast.Call: ExpressionInstrumenter.call,
    ast.BinOp: ExpressionInstrumenter._visit_arithmetic,
    ast.Starred: ExpressionInstrumenter._visit_starred,
    ast.JoinedStr: ExpressionInstrumenter._visit_computed,
    ast.FormattedValue: ExpressionInstrumenter._visit_formatted,
    ast.UnaryOp: ExpressionInstrumenter._visit_unary,
    ast.Compare: ExpressionInstrumenter._visit_comparison,
    ast.NamedExpr: ExpressionInstrumenter._visit_walrus,
    ast.Lambda: ExpressionInstrumenter.visit_lambda,
    ast.Yield: ExpressionInstrumenter._visit_yield,
    ast.YieldFrom: ExpressionInstrumenter._visit_delegation,
    ast.Await: ExpressionInstrumenter._visit_delegation,
    **dict.fromkeys(
        (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), ExpressionInstrumenter._visit_comprehension
    ),
}
