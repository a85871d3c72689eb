"""The syntax trees of a function and its private helpers, which can be edited and put to work."""

import ast
import contextlib
import linecache
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeAlias

from ..namespace import place_in
from ..protocol import Place

Change: TypeAlias = tuple[Any, Any, Any]
"""A list of nodes or the fields of a node, a key, and what to put there."""


class Source(NamedTuple):
    tree: ast.FunctionDef
    module: ast.Module
    code: CodeType
    """As the student wrote it."""

    @property
    def size(self) -> int:
        return (self.tree.end_lineno or 0) - self.tree.lineno

    def places(self, lines: Iterable[int]) -> tuple[Place, ...]:
        """A line outside the function is at the top level."""
        places = (place_in(self.code, line) for line in lines)
        inside = range(self.tree.lineno, self.tree.lineno + self.size + 1)
        return tuple(p if p.line in inside else p._replace(function="") for p in places)

    def install(self, names: Mapping[str, Any]) -> None:
        """Changes the function itself, whatever it is called, and runs no decorator or default."""
        module = compile(
            ast.Module([self.tree], []), self.code.co_filename, "exec", dont_inherit=True
        )
        codes = (code for code in module.co_consts if isinstance(code, CodeType))
        names[self.tree.name].__code__ = next(c for c in codes if c.co_name == self.tree.name)


class Edit(NamedTuple):
    source: Source
    changes: list[Change]
    lines: tuple[int, ...]
    rank: int

    @contextlib.contextmanager
    def made(self) -> Iterator[None]:
        undo = [(owner, key, owner[key]) for owner, key, _ in self.changes]
        try:
            for owner, key, new in self.changes:
                owner[key] = self._parsed(new, owner[key]) if isinstance(new, str) else new
            yield
        finally:
            for owner, key, old in undo:
                owner[key] = old

    def _parsed(self, text: str, old: ast.expr | ast.stmt) -> ast.AST:
        """Most edits are never tried, so they wait as text."""
        new = statement(text, old.lineno)
        return new.value if isinstance(old, ast.expr) and isinstance(new, ast.Expr) else new


def statement(text: str, line: int) -> ast.stmt:
    return ast.parse("\n" * (line - 1) + text).body[0]


def sources_of(functions: Iterable[str], names: Mapping[str, Any]) -> list[Source]:
    """Of those that are plain functions, and whose text is known."""
    found = []
    modules: dict[str, ast.Module] = {}
    for name in functions:
        function = names.get(name)
        if isinstance(function, FunctionType) and function.__globals__ is names:
            code, file = function.__code__, function.__code__.co_filename
            module = modules[file] = modules.get(file) or ast.parse(
                "".join(linecache.getlines(file))
            )
            found += [
                Source(node, module, code)
                for node in module.body
                if isinstance(node, ast.FunctionDef)
                and (node.name, node.lineno) == (name, code.co_firstlineno)
            ]
    return found
