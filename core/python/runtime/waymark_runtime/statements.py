"""Adds the probes that statements need: for bound names, loop passes, imports, and the ways into and out of frames."""

from __future__ import annotations

from .expressions import ExpressionInstrumenter, position_of
from .probes import Flag, Role, Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from typing import Any

    from .probes import Located
else:
    import _ast as ast


def _statement(expression: ast.expr) -> ast.stmt:
    return ast.Expr(expression, **position_of(expression))


def _split_preamble(body: list[ast.stmt]) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """A docstring and `from __future__` imports are only that where they come first."""
    first = body[0] if body else None
    count = int(type(first) is ast.Expr and type(first.value) is ast.Constant and type(first.value.value) is str)
    while count < len(body) and getattr(body[count], "module", None) == "__future__":
        count += 1
    return body[:count], body[count:]


class StatementInstrumenter(ExpressionInstrumenter):
    """Each `_on_*` takes a statement, may change it, and returns the statements that stand in its place."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._may_append = "__radd__" not in source  # With it, `text + x` need not start with `text`.
        self._defined: set[str] = set()  # The functions and classes so far.

    def module(self, tree: ast.Module, guard: Callable[[list[ast.stmt], ast.stmt], ast.stmt] | None) -> None:
        """`guard` wraps what each top-level statement has become."""
        preamble, rest = _split_preamble(tree.body)
        if not rest:
            return
        enter = self.probe(Role.ENTER, self._line_start(rest[0].lineno))
        enter.flags = Flag.MODULE
        self.scope.heading = enter.index
        body = [guard(self._block([one]), one) for one in rest] if guard else self._block(rest)
        tree.body = preamble + self._framed(self.applied(enter), body, rest[-1])

    def _line_start(self, line: int) -> Located:
        """A place that spans the text of one line."""
        text = self._lines[line - 1]
        return ast.Pass(
            lineno=line, col_offset=len(text) - len(text.lstrip()), end_lineno=line, end_col_offset=len(text)
        )

    def _framed(self, enter: ast.expr, body: list[ast.stmt], last: ast.stmt) -> list[ast.stmt]:
        leave = self.probe(Role.LEAVE, self._line_start(last.end_lineno or last.lineno))
        return [_statement(enter), ast.Try(body, [], [], [_statement(self.applied(leave))], **position_of(enter))]

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        for statement in body:
            handler = _HANDLERS.get(type(statement))
            if handler is not None:
                result += handler(self, statement)
            else:
                result.append(statement)
        return result

    def _bound(self, targets: list[ast.expr]) -> list[ast.stmt]:
        return [_statement(self.observed_name(Role.ASSIGNED, name.id, name)) for name in self.targets(targets)]

    def _bind_unseen(self, name: str) -> None:
        self.scope.bound.add(name)
        self.scope.bound_unseen.add(name)

    def _on_expression(self, node: ast.Expr) -> list[ast.stmt]:
        value = node.value
        if type(value) is ast.Call:
            node.value = self.call(value, Role.DISCARDED_RESULT)
        elif type(value) is ast.Name:
            node.value = self.applied(self.probe(Role.SHOWN, value, value.id, watches=True), value)
        else:
            node.value = self.visit(value)
        return [node]

    def _on_assignment(self, node: ast.Assign | ast.AnnAssign) -> list[ast.stmt]:
        targets: list[ast.expr] = node.targets if isinstance(node, ast.Assign) else [node.target]
        target, value = targets[0], node.value
        if value is None:
            return [node]
        if len(targets) > 1 or type(target) is not ast.Name:
            copies = type(getattr(target, "slice", None)) is ast.Slice or ast.Starred in map(
                type, getattr(target, "elts", ())
            )
            node.value = self.iterated(value) if copies else self.visit(value)
            return [node, *self._bound(targets)]
        if type(value) is ast.BinOp and type(value.op) is ast.Add and getattr(value.left, "id", None) == target.id:
            self._visit_parts(value)
            return [node, self._operated(Role.SUMMED, target, value.op)]
        if type(value) is ast.Lambda and self.scope.frame.parent is None:  # Else it belongs to the function around it.
            value = self.visit_lambda(value, target.id)
        else:
            value = self.visit(value)
        node.value = self.applied(self.binding(Role.ASSIGNED, target.id, target), value)
        return [node]

    def _on_augmented(self, node: ast.AugAssign) -> list[ast.stmt]:
        node.value = self.iterated(node.value)
        if isinstance(node.target, ast.Name):
            return [node, self._operated(Role.AUGMENTED, node.target, node.op)]
        self.through_cursor(Role.UPDATE, node.target)
        return [node]

    def _operated(self, role: int, name: ast.Name, operator: ast.operator) -> ast.stmt:
        """Comes after the statement, since Python grows a string in place only if it is stored straight back."""
        observed = self.observed_name(role, name.id, name)
        self.probes[-1].flags = Flag.COPIES | (Flag.MAY_APPEND if type(operator) is ast.Add and self._may_append else 0)
        return _statement(observed)

    def _on_delete(self, node: ast.Delete) -> list[ast.stmt]:
        self.scope.bound.update(name.id for name in self.targets(node.targets))
        return [node]

    def _on_return(self, node: ast.Return) -> list[ast.stmt]:
        if node.value is not None:
            node.value = self.applied(self.probe(Role.RETURN, node), self.visit(node.value))
            return [node]
        return [_statement(self.applied(self.probe(Role.RETURN, node))), node]

    def _on_if(self, node: ast.If) -> list[ast.stmt]:
        node.test = self.condition(node.test)
        node.body, node.orelse = self._block(node.body), self._block(node.orelse)
        return [node]

    def _on_loop(self, node: ast.For | ast.AsyncFor | ast.While) -> list[ast.stmt]:
        if not isinstance(node, ast.While):
            node.iter = self.visit(node.iter)
        outer, self.scope.loop = self.scope.loop, (node.lineno, node.body[-1].end_lineno or node.lineno)
        opening = [_statement(self.applied(self.probe(Role.PASS, self._line_start(node.lineno))))]
        if isinstance(node, ast.While):
            node.test = self.condition(node.test)
        else:
            opening += self._bound([node.target])
        node.body = opening + self._block(node.body)
        self.scope.loop = outer
        node.orelse = self._block(node.orelse)
        return [node]

    def _on_with(self, node: ast.With | ast.AsyncWith) -> list[ast.stmt]:
        opening: list[ast.stmt] = []
        for item in node.items:
            item.context_expr = self.visit(item.context_expr)
            opening += self._bound([item.optional_vars] if item.optional_vars else [])
        node.body = opening + self._block(node.body)
        return [node]

    def _on_try(self, node: ast.Try | ast.TryStar) -> list[ast.stmt]:
        node.body = self._block(node.body)
        for handler in node.handlers:
            if handler.name:
                self._bind_unseen(handler.name)
            handler.body = self._block(handler.body)
        node.orelse, node.finalbody = self._block(node.orelse), self._block(node.finalbody)
        return [node]

    def _on_match(self, node: ast.Match) -> list[ast.stmt]:
        node.subject = self.visit(node.subject)
        for case in node.cases:
            role = Role.ASSIGNED_IN_CONDITION if case.guard else Role.ASSIGNED
            seen = [self.observed_name(role, name, place) for name, place in _captures(case.pattern).items()]
            if case.guard:
                guard = self.condition(case.guard)
                case.guard = ast.BoolOp(ast.And(), [*seen, guard], **position_of(guard)) if seen else guard
            case.body = [*map(_statement, [] if case.guard else seen), *self._block(case.body)]
        return [node]

    def _on_assert_or_raise(self, node: ast.Assert | ast.Raise) -> list[ast.stmt]:
        self._visit_parts(node)
        return [node]

    def _on_import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        package = node.module if isinstance(node, ast.ImportFrom) else None
        notes: list[ast.stmt] = []
        for alias in node.names:
            self._bind_unseen(alias.asname or alias.name.partition(".")[0])
            name = ast.Constant(".".join(filter(None, (package, alias.name.strip("*")))), **position_of(node))
            notes.append(_statement(self.applied(self.probe(Role.IMPORT, node), name)))
        return [*notes, node]

    def _on_declaration(self, node: ast.Global | ast.Nonlocal) -> list[ast.stmt]:
        (self.scope.globals if type(node) is ast.Global else self.scope.nonlocals).update(node.names)
        return [node]

    def _on_function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.stmt]:
        self._bind_unseen(node.name)
        enter, *parameters = self.open_function(node, node.name, self._line_start(node.lineno))
        if any(getattr(getattr(one, "func", one), "id", None) in self._defined for one in node.decorator_list):
            self.wrapped_functions[node.name] = self.scope.name
        self._defined.add(node.name)
        self.scope.suspends = type(node) is ast.AsyncFunctionDef
        last = node.body[-1]
        docstring, rest = _split_preamble(node.body)
        body = [*map(_statement, parameters), *self._block(rest)]
        is_generator = self.scope.suspends and type(node) is ast.FunctionDef
        if type(last) is not ast.Return and not is_generator:
            end = self._line_start(last.end_lineno or last.lineno)
            body.append(_statement(self.applied(self.probe(Role.RETURN, end))))
        node.body = docstring + self._framed(enter, body, last)
        self.close_scope()
        return [node]

    def _on_class(self, node: ast.ClassDef) -> list[ast.stmt]:
        self._bind_unseen(node.name)
        self._defined.add(node.name)
        outer = self.scope
        self.scope = Scope(
            outer, f"{outer.name}.{node.name}" if outer.name else node.name, is_frame=False, is_class=True
        )
        node.body = self._block(node.body)
        self.close_scope()
        return [node]


def _captures(pattern: ast.pattern) -> dict[str, ast.pattern]:
    found: dict[str, ast.pattern] = {}
    inner = [
        *getattr(pattern, "patterns", ()),
        *getattr(pattern, "kwd_patterns", ()),
        getattr(pattern, "pattern", None),
    ]
    for part in filter(None, inner):
        found |= _captures(part)
    if name := getattr(pattern, "name", None) or getattr(pattern, "rest", None):
        found[name] = pattern
    return found


_HANDLERS: dict[type, Callable[[StatementInstrumenter, Any], list[ast.stmt]]] = {
    ast.Expr: StatementInstrumenter._on_expression,
    ast.AugAssign: StatementInstrumenter._on_augmented,
    ast.Delete: StatementInstrumenter._on_delete,
    ast.Return: StatementInstrumenter._on_return,
    ast.If: StatementInstrumenter._on_if,
    ast.Match: StatementInstrumenter._on_match,
    ast.ClassDef: StatementInstrumenter._on_class,
    **dict.fromkeys((ast.Assign, ast.AnnAssign), StatementInstrumenter._on_assignment),
    **dict.fromkeys((ast.For, ast.AsyncFor, ast.While), StatementInstrumenter._on_loop),
    **dict.fromkeys((ast.With, ast.AsyncWith), StatementInstrumenter._on_with),
    **dict.fromkeys((ast.Try, ast.TryStar), StatementInstrumenter._on_try),
    **dict.fromkeys((ast.Assert, ast.Raise), StatementInstrumenter._on_assert_or_raise),
    **dict.fromkeys((ast.Import, ast.ImportFrom), StatementInstrumenter._on_import),
    **dict.fromkeys((ast.Global, ast.Nonlocal), StatementInstrumenter._on_declaration),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), StatementInstrumenter._on_function),
}
