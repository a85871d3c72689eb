"""Tells code that is the same apart from names, comments and layout."""

import ast
from collections.abc import Hashable

from snakes.grading.model.findings import FUNCTIONS
from snakes.submissions.syntax import parsed

# The field in which a node has a name that may be the student's own.
_NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
    ast.alias: "asname",
}


def fingerprint(code: bytes) -> Hashable | None:
    """Equal for code that differs only in names, comments and layout.

    It is the syntax tree, with each name that the file binds replaced by the order in which it
    first occurs. A template that nobody has filled in, and what Python cannot read, have none.
    """
    tree = parsed(code)
    if isinstance(tree, Exception):
        return None
    if all(_is_stub(node) for node in tree.body if _place(node) < len(FUNCTIONS)):
        return None
    statements = sorted((node for node in tree.body if not _is_comment(node)), key=_place)
    scopes = [list(ast.walk(statement)) for statement in statements]
    shared = {name for nodes in scopes for name in _global_names(nodes)}.difference(FUNCTIONS)
    parameters = {node.arg for nodes in scopes for node in nodes if isinstance(node, ast.arg)}
    global_names: dict[str, str] = {}
    for nodes in scopes:
        _rename(nodes, shared, parameters, global_names)
    try:
        return tuple(map(ast.dump, statements))
    except (RecursionError, ValueError):
        return None


def _rename(
    nodes: list[ast.AST], shared: set[str], parameters: set[str], global_names: dict[str, str]
) -> None:
    """Numbers the names in the `nodes` of one top-level statement, and drops its comments."""
    own = _bound_names(nodes) - _global_names(nodes)
    local_names: dict[str, str] = {}

    def numbered(name: str) -> str:
        if name in own:
            return local_names.setdefault(name, f"local {len(local_names)}")
        if name in shared:
            return global_names.setdefault(name, f"global {len(global_names)}")
        return name

    for node in nodes:
        if field := _NAME_FIELDS.get(type(node)):
            setattr(node, field, numbered(getattr(node, field)))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = list(map(numbered, node.names))
        elif isinstance(node, ast.keyword) and node.arg in parameters:
            node.arg = "a parameter"
        for block in ("body", "orelse", "finalbody"):
            if isinstance(inside := getattr(node, block, None), list):
                inside[:] = (each for each in inside if not _is_comment(each))


def _bound_names(nodes: list[ast.AST]) -> set[str]:
    named = (node for node in nodes if type(node) in _NAME_FIELDS)
    binding = (node for node in named if not isinstance(getattr(node, "ctx", None), ast.Load))
    return {name for node in binding if (name := getattr(node, _NAME_FIELDS[type(node)]))}


def _global_names(nodes: list[ast.AST]) -> set[str]:
    if not isinstance(nodes[0], ast.FunctionDef | ast.ClassDef):
        return _bound_names(nodes)
    return {nodes[0].name}.union(*(node.names for node in nodes if isinstance(node, ast.Global)))


def _place(statement: ast.stmt) -> int:
    """The order of the five functions is layout too."""
    is_homework = isinstance(statement, ast.FunctionDef) and statement.name in FUNCTIONS
    return FUNCTIONS.index(getattr(statement, "name", "")) if is_homework else len(FUNCTIONS)


def _is_comment(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=body):
            return all(map(_is_stub, body))
        case ast.Pass() | ast.Raise() | ast.Return(value=None | ast.Constant() | ast.Name()):
            return True
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[] | [ast.Constant()])):
            return True
    return _is_comment(node)
