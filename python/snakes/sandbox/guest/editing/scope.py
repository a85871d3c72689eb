"""The names and texts that an edit of a function may use."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .coverage import Coverage, kind_of
from .sources import Source


@dataclass(frozen=True)
class Scope:
    kinds: Mapping[str, type]
    """Of each name's values. Any number is an `int`, and `object` stands for none seen."""
    variables: Sequence[str]
    parameters: Sequence[str]
    sums: Sequence[str]
    """Those of two variables that the function has, and the sum and length of each list."""
    labels: Sequence[str]
    """The words that it should print."""
    symbols: Sequence[str]

    def like(self, kind: type) -> list[str]:
        kinds = ((name, self.kinds.get(name, object)) for name in self.variables)
        return [name for name, its in kinds if object in (kind, its) or its is kind]

    def flags(self) -> list[str]:
        return [name for name in self.parameters if self.kinds.get(name) is bool]

    def bounds(self) -> list[str]:
        return [name for name in self.parameters if self.kinds.get(name) is int]

    def is_number(self, node: ast.AST) -> bool:
        match node:
            case ast.Name(name):
                return self.kinds.get(name) is int
            case ast.Constant(value):
                return type(value) is int
            case ast.BinOp(left, _, right):
                return self.is_number(left) and self.is_number(right)
            case ast.Call(ast.Name("print" | "range" | "str")):
                return False
        return isinstance(node, ast.Call | ast.Subscript)


def scope_of(
    source: Source, names: Mapping[str, Any], seen: Coverage, labels: list[str], symbols: list[str]
) -> Scope:
    tree = source.tree
    kinds = {name: kind_of(value) for name, value in names.items()} | seen.kinds[tree.name]
    parameters = [argument.arg for argument in tree.args.args]
    variables, sums = dict.fromkeys(parameters), dict[str, None]()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()):
                variables[name] = None
            case ast.BinOp(ast.Name(a), ast.Add(), ast.Name(b)):
                if kinds.get(a) is kinds.get(b) is int:
                    sums[f"{a} + {b}"] = None
    lists = (name for name in variables if kinds.get(name) is list)
    sums |= dict.fromkeys(f"{total}({name})" for name in lists for total in ("sum", "len"))
    return Scope(kinds, list(variables), parameters, list(sums), labels, symbols)
