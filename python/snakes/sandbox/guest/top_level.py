"""What each statement at a file's top level is for, as its syntax tree shows."""

import __future__

import ast
import itertools
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from types import CodeType
from typing import Any

from .protocol import StatementKind

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class TopLevel:
    def __init__(self, tree: ast.Module, graded: Collection[str]) -> None:
        self.statements = [single for node in tree.body for single in _singly(node)]
        self.defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        self._tree, self._graded = tree, frozenset(graded)

    def compiled(self, path: str) -> list[CodeType]:
        """Each statement by itself, so that one that fails need not stop the rest."""
        build = partial(compile, filename=path, mode="exec", dont_inherit=True, optimize=0)
        flags = build(self._tree).co_flags & __future__.annotations.compiler_flag
        return [build(ast.Module([statement], []), flags=flags) for statement in self.statements]

    def kind(self, statement: ast.stmt) -> StatementKind:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return StatementKind.IMPORT
        if isinstance(statement, DEFINITIONS):
            return StatementKind.DEFINITION
        # An assignment from a private helper may make something that the functions need.
        helpers = () if isinstance(statement, ast.Assign | ast.AnnAssign) else self.defined
        is_demo = not _called(statement).isdisjoint((*self._graded, *helpers))
        if is_demo:
            return StatementKind.DEMO
        return StatementKind.LOOP if isinstance(statement, ast.While) else StatementKind.OTHER

    def under_main(self) -> dict[str, int]:
        """The names that `if __name__ == "__main__":` would set, with their statements' lines."""
        guards = (s for s in self.statements if isinstance(s, ast.If) and _is_guard(s.test))
        inside = (statement for guard in guards for statement in guard.body)
        return {name: statement.lineno for statement in inside for name in bound_by(statement)}

    def nested(self) -> dict[str, int]:
        """The functions that are defined inside another or in a class, with their lines."""
        outer = (s for s in self.statements if isinstance(s, DEFINITIONS))
        inner = (node for statement in outer for each in statement.body for node in ast.walk(each))
        return {node.name: node.lineno for node in inner if isinstance(node, ast.FunctionDef)}

    def names_used_by(self, statement: ast.stmt) -> set[str]:
        """The globals that it names, itself or through private functions."""
        found = [statement]
        for code in found:
            helpers = _globals_read(code).intersection(self.defined) - self._graded
            found += {self.defined[name] for name in helpers}.difference(found)
        return set[str]().union(*map(_globals_read, found))

    def names_set_by(self, statement: ast.stmt) -> set[str]:
        """The globals that it, or a private function that it calls, may bind or give attributes."""
        codes, names = self._with_helpers(statement), bound_by(statement)
        for node in (node for code in codes for node in ast.walk(code)):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(ast.unparse(node).partition(".")[0])
        return names.union(*map(_declared_global, codes))

    def only_playing(self) -> set[ast.stmt]:
        """The statements that call a graded function, and bind no name that the others use."""
        playing = {
            statement
            for statement in self.statements
            if not isinstance(statement, DEFINITIONS)
            and any(self._graded & _called(code) for code in self._with_helpers(statement))
        }
        if not playing:
            return playing
        rest = (statement for statement in self.statements if statement not in playing)
        used = self._graded.union(*map(_globals_read, rest))
        return {
            statement
            for statement in playing
            if used.isdisjoint(bound_by(statement))
            and all(used.isdisjoint(_declared_global(c)) for c in self._with_helpers(statement))
        }

    def may_never_end(self, statement: ast.stmt, names: Mapping[str, Any]) -> bool:
        """Whether it has a loop that need not end, even if the graded functions always do."""
        nodes = (node for code in self._with_helpers(statement) for node in ast.walk(code))
        return any(self._is_unbounded(node, names) for node in nodes)

    def _with_helpers(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statement, and the private functions that it leads to."""
        found = [statement]
        for code in found:
            helpers = _called(code).intersection(self.defined) - self._graded
            found += {self.defined[name] for name in helpers}.difference(found)
        return found

    def _is_unbounded(self, node: ast.AST, names: Mapping[str, Any]) -> bool:
        match node:
            case ast.While() | ast.Call(ast.Name("iter"), [_, _]):
                return True
            case ast.Name(name):
                return isinstance(names.get(name), Iterator)
            case ast.For(iter=ast.Name(items)):
                growth = (f"{items}.append", f"{items}.extend", f"{items}.insert")
                calls = (call for call in ast.walk(node) if isinstance(call, ast.Call))
                return any(ast.unparse(call.func) in growth for call in calls)
            case ast.Call(ast.Name(name), arguments) if name not in self.defined:
                return _is_endless(getattr(names.get(name), "__name__", name), len(arguments))
            case ast.Call(ast.Attribute(owner, name), arguments):
                # Lists and strings have a `count` too, which takes an argument.
                source = ast.unparse(owner)
                is_ours = source == "itertools" or names.get(source) is itertools or not arguments
                return is_ours and _is_endless(name, len(arguments))
        return False


def bound_by(statement: ast.stmt) -> set[str]:
    """With `*` for a star import."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names


def _is_guard(test: ast.expr) -> bool:
    return any(isinstance(node, ast.Name) and node.id == "__name__" for node in ast.walk(test))


def _is_endless(itertool: str, arguments: int) -> bool:
    return itertool in ("count", "cycle") or (itertool == "repeat" and arguments < 2)


def _singly(statement: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, so that `b` survives a missing `a`."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]


def _called(statement: ast.stmt) -> set[str]:
    targets = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _declared_global(statement: ast.stmt) -> set[str]:
    declarations = (node for node in ast.walk(statement) if isinstance(node, ast.Global))
    return {name for declaration in declarations for name in declaration.names}


def _globals_read(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    if not isinstance(statement, ast.FunctionDef):
        return read
    local = {
        node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    }
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    defaults = {n.id for n in ast.walk(statement.args) if isinstance(n, ast.Name)}
    return read - local | defaults | _declared_global(statement)
