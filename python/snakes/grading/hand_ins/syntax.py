"""What can be told of a student's code without running it."""

import ast
import warnings
from collections.abc import Hashable

from snakes.grading.facts.findings import FUNCTIONS

_NAMES = {
    (ast.Name, "id"),
    (ast.arg, "arg"),
    (ast.keyword, "arg"),
    (ast.FunctionDef, "name"),
    (ast.ClassDef, "name"),
    (ast.ExceptHandler, "name"),
    (ast.alias, "asname"),
}


def faulty_line(code: str) -> int | None:
    """The index of the line with a syntax error, if Python names one."""
    error = _parsed(code)
    if isinstance(error, SyntaxError) and error.lineno:
        return min(error.lineno - 1, code.count("\n"))
    return None


def _parsed(code: str | bytes) -> ast.Module | Exception:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error


def fingerprint(code: bytes) -> Hashable | None:
    """Equal for code that differs only in names, comments and layout.

    It is the syntax tree, with each name that the file binds replaced by the order in which it
    first occurs. A template that nobody has filled in, and what Python cannot read, have none.
    """
    tree = _parsed(code)
    if isinstance(tree, Exception):
        return None
    if all(_is_stub(node) for node in tree.body if _place(node) < len(FUNCTIONS)):
        return None
    statements = sorted((node for node in tree.body if not _is_comment(node)), key=_place)
    try:
        parts = [_Flattened(statement) for statement in statements]
    except RecursionError:
        return None

    global_names = {name for part in parts for name in part.global_names}.difference(FUNCTIONS)
    parameters = {name for part in parts for name in part.parameters}
    global_numbers: dict[str, int] = {}
    for part in parts:
        local_numbers: dict[str, int] = {}
        for index, name, is_keyword in part.names:
            if is_keyword:
                part.tokens[index] = None if name in parameters else name
            elif name in part.local_names:
                part.tokens[index] = local_numbers.setdefault(name, len(local_numbers))
            elif name in global_names:
                part.tokens[index] = global_numbers.setdefault(name, -1 - len(global_numbers))
    return tuple(tuple(part.tokens) for part in parts)


class _Flattened:
    """One top-level statement as a list of tokens, and where the names are among them."""

    def __init__(self, statement: ast.stmt) -> None:
        self.tokens: list[object] = []
        self.names: list[tuple[int, str, bool]] = []
        self.parameters: set[str] = set()
        self._bound: set[str] = set()
        self._declared: set[str] = set()
        self._add(statement)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self.global_names = self._declared | {statement.name}
        else:
            self.global_names = self._bound
        self.local_names = self._bound - self.global_names

    def _add(self, node: ast.AST) -> None:
        kind = type(node)
        self.tokens.append(kind)
        if isinstance(node, ast.Name):
            self._add_name(node.id, binds=not isinstance(node.ctx, ast.Load))
        elif isinstance(node, ast.Constant):
            # As values, 1, 1.0 and True are equal.
            self.tokens += (type(node.value), node.value)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            self._declared.update(node.names if kind is ast.Global else ())
            for name in node.names:
                self._add_name(name, binds=False)
        else:
            if isinstance(node, ast.arg):
                self.parameters.add(node.arg)
            for field in node._fields:
                value = getattr(node, field)
                if isinstance(value, ast.AST):
                    self._add(value)
                elif isinstance(value, list):
                    for item in value:
                        if not isinstance(item, ast.AST):
                            self.tokens.append(item)
                        elif not _is_comment(item):
                            self._add(item)
                    self.tokens.append(list)
                elif value is not None and (kind, field) in _NAMES:
                    is_keyword = kind is ast.keyword
                    self._add_name(value, binds=not is_keyword, is_keyword=is_keyword)
                else:
                    self.tokens.append(value)

    def _add_name(self, name: str, *, binds: bool, is_keyword: bool = False) -> None:
        self.names.append((len(self.tokens), name, is_keyword))
        self.tokens.append(name)
        if binds:
            self._bound.add(name)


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
