"""The probes of one file: where they are, and which variable of which scope each one watches."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Sequence

    Located = ast.expr | ast.stmt | ast.arg | ast.pattern | ast.excepthandler


class Role:
    """In the order of Role in probe.h, which says what each does."""

    COMPUTED, COMPARED, RESULT, DISCARDED_RESULT, READ, READ_DICT, SHOWN, USED = range(8)
    ASSIGNED, ASSIGNED_IN_CONDITION, AUGMENTED, SUMMED, PARAMETER = range(8, 13)
    ENTER, RETURN, LAMBDA_RETURN, YIELD, RESUME, LEAVE, PASS, IMPORT, WRAPPED = range(13, 22)
    STORE, UPDATE, CALL, LOOKUP, SEARCHED, ITERATED, LEFT_OF_EQUALITY, RIGHT_OF_EQUALITY = range(22, 30)


class Flag:
    """Probe::Flag in probe.h."""

    IN_OWN_FRAME, RESUMABLE, MODULE, MAY_APPEND, EXPOSES_DICT, COPIES = 1, 2, 4, 8, 16, 32


_NO_LOOP = (0, 0)


class Scope:
    """A file, function, class body or comprehension. Only the first two are frames to the recorder."""

    def __init__(self, parent: Scope | None, name: str, *, is_frame: bool, is_class: bool = False) -> None:
        self.parent = parent
        self.name = name
        self.frame: Scope = self if is_frame or parent is None else parent.frame
        self.is_class = is_class
        self.heading = -1
        self.loop: tuple[int, int] = _NO_LOOP if parent is None or is_frame else parent.loop
        self.suspends = False
        self.bound: set[str] = set()
        self.bound_unseen: set[str] = set()  # Bound somewhere with no probe that knows this frame.
        self.globals: set[str] = set()
        self.nonlocals: set[str] = set()
        self.slots: dict[str, int] = {}

    def owner_of(self, name: str) -> Scope:
        scope, is_global = self, False
        while scope.parent is not None:
            is_visible = scope is self or not scope.is_class
            is_global = is_global or (is_visible and name in scope.globals)
            if is_visible and not is_global and name in scope.bound and name not in scope.nonlocals:
                break
            scope = scope.parent
        return scope


class Probe:
    __slots__ = (
        "arguments",
        "flags",
        "index",
        "loop",
        "node",
        "quiet",
        "related",
        "role",
        "scope",
        "variable",
        "watches",
    )

    def __init__(self, index: int, role: int, node: Located, scope: Scope, variable: str) -> None:
        self.index = index
        self.role = role
        self.node = node
        self.scope = scope
        self.loop = scope.loop
        self.variable = variable
        self.watches = False  # Whether the recorder keeps a slot for its variable.
        self.flags = 0
        self.quiet = 0
        self.related: Sequence[Probe] = ()
        self.arguments: Sequence[Probe | None] = ()


def describe(probes: list[Probe]) -> tuple[list[tuple[object, ...]], int]:
    """What `_recorder.probes` takes. Only now are all of a scope's names known."""
    shared: dict[tuple[Scope, str], int] = {}
    variables: dict[Scope, dict[str, Probe]] = {}
    slots = [-1] * len(probes)
    owners: dict[Probe, str] = {}
    for probe in probes:
        if probe.watches:
            name, scope = probe.variable, probe.scope
            is_name = name.isidentifier()
            owner = scope.owner_of(name) if is_name else scope.frame
            if owner is scope.frame and owner.parent is not None:
                slots[probe.index] = owner.slots.setdefault(name, len(owner.slots))
            else:
                slots[probe.index] = -2 - shared.setdefault((owner, name), len(shared))
            if owner.frame is not scope.frame:
                owners[probe] = owner.name
            if is_name and owner is scope:
                variables.setdefault(owner, {}).setdefault(name, probe)
            elif is_name and probe.role in (Role.ASSIGNED, Role.AUGMENTED, Role.SUMMED, Role.ASSIGNED_IN_CONDITION):
                owner.bound_unseen.add(name)

    descriptions: list[tuple[object, ...]] = []
    for probe, slot in zip(probes, slots, strict=True):
        scope, node, flags = probe.scope, probe.node, probe.flags
        related = probe.related
        if probe.role == Role.ENTER:
            related = list(variables.get(scope, {}).values())
            flags |= Flag.RESUMABLE if scope.suspends else 0
        elif slot < 0 or probe.variable in scope.bound_unseen:
            flags &= ~Flag.MAY_APPEND
        descriptions.append((
            probe.role, flags | (scope.frame is scope),
            node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, probe.loop,
            scope.name, probe.variable, owners.get(probe),
            scope.frame.heading, len(scope.slots) if probe.role == Role.ENTER else slot,
            probe.quiet, [one.index for one in related] if related else _NONE,
            [-1 if one is None else one.index for one in probe.arguments] if probe.arguments else _NONE,
        ))  # fmt: skip
    return descriptions, len(shared)


_NONE: list[int] = []
