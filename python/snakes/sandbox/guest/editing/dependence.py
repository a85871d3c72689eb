"""What each statement of a function reads and sets, as far as its syntax shows."""

import ast
from collections.abc import Collection, Iterator

from ..protocol import OUTPUT, Dependence, result_of
from .sources import Source

_TESTS = (ast.If, ast.While, ast.For, ast.Match)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def dependences_in(source: Source, functions: Collection[str]) -> Iterator[Dependence]:
    """A statement also reads the test above it. The results of the `functions` are variables."""
    function = source.tree.name

    def variable(name: str) -> str:
        return result_of(name) if name in functions else f"{function}.{name}"

    def of_block(block: list[ast.AST], test: str, loop: set[str]) -> Iterator[Dependence]:
        for node in block:
            inner = [child for field in _BLOCKS for child in getattr(node, field, ())]
            line = getattr(node, "lineno", 0)
            reads, sets = _reads(node) - {"print"}, _sets(node)
            own = {variable(name) for name in sets} | _effects(node, function)
            below = f"test {line}" if isinstance(node, _TESTS) else test
            nodes = [each for child in inner for each in ast.walk(child)]
            guarded = {variable(name) for each in nodes for name in _sets(each)}
            guarded = guarded.union(*(_effects(each, function) for each in nodes))
            if any(isinstance(each, ast.Break | ast.Continue) for each in nodes):
                guarded |= loop
            yield Dependence(
                function,
                line,
                max([line, *(getattr(each, "end_lineno", 0) for each in _header(node))]),
                sorted({*map(variable, reads), test}),
                sorted(own | ({below} - {test})),
                sorted(guarded) if isinstance(node, _TESTS) else [],
                _only_passes_on(node),
            )
            is_loop = isinstance(node, ast.While | ast.For)
            yield from of_block(inner, below, guarded if is_loop else loop)

    return of_block(list(source.tree.body), "", set())


def _header(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, without those of its blocks."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if field not in _BLOCKS and isinstance(child, ast.AST):
                yield from ast.walk(child)


def _reads(node: ast.AST) -> set[str]:
    names = (each for each in _header(node) if isinstance(each, ast.Name))
    return {n.id for n in names if isinstance(n.ctx, ast.Load) or isinstance(node, ast.AugAssign)}


def _sets(node: ast.AST) -> set[str]:
    """Also what it changes in place."""
    names = set()
    for each in _header(node) if isinstance(node, ast.stmt) else ():
        match each:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                names.add(name)
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            names.add(name)
    return names


def _effects(node: ast.AST, function: str) -> set[str]:
    match node:
        case ast.Return():
            return {result_of(function)}
        case ast.Expr(ast.Call(ast.Name(name))) if name.startswith("print"):
            return {OUTPUT}
    return set()


def _only_passes_on(node: ast.AST) -> bool:
    """It returns or prints variables, whose values were decided somewhere else."""
    match node:
        case ast.Return(ast.Name()):
            return True
        case ast.Expr(ast.Call(_, [ast.Call(ast.Attribute(ast.Constant("")), arguments)], [])):
            return all(isinstance(argument, ast.Name) for argument in arguments)
        case ast.Expr(ast.Call(ast.Name(), [*arguments], [])) if arguments:
            return all(isinstance(argument, ast.Name) for argument in arguments)
    return False
