"""The small edits of a function that are worth trying. They know nothing of its task."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, TypeAlias

from . import rewrites
from .rewrites import ADDED, RESHAPED, SLIP
from .scope import Scope
from .sources import Edit, Source, statement

LOOPS, LEAVES = (ast.For, ast.While), (ast.Constant, ast.Name)
Block: TypeAlias = list[ast.stmt]
Reshaping: TypeAlias = tuple[int, ast.stmt, list[tuple[Block, Block]]]
"""A rank, the statement to blame, and blocks with their new contents."""


def edits_of(source: Source, scope: Scope, lines_run: Collection[int]) -> Iterator[Edit]:
    twins: dict[tuple[str, str, str], list[Edit]] = defaultdict(list)
    for owner, key, node, parent, in_loop in _parts(source.tree, in_loop=False):
        if isinstance(node, ast.stmt):
            texts = [(SLIP, text) for text in rewrites.of_statement(node, scope)]
        else:
            texts = list(rewrites.of_expression(node, parent, scope, in_loop=in_loop))
        old = ast.unparse(node) if texts else ""
        is_part = isinstance(parent, ast.expr | ast.keyword)
        context = ast.unparse(parent) if is_part and isinstance(node, LEAVES) else ""
        for text, rank in {text: rank for rank, text in reversed(texts) if text != old}.items():
            edit = Edit(source, [(owner, key, text)], (node.lineno,), rank)
            twins[context, old, "end" if text.endswith("end='')") else text].append(edit)
            if node.lineno in lines_run:
                yield edit
    # A slip is often copied, or made at every turn.
    for group in twins.values():
        if len(group) > 1:
            changes = [change for edit in group for change in edit.changes]
            yield Edit(source, changes, tuple(edit.lines[0] for edit in group), group[0].rank)
    for rank, blamed, blocks in _reshapings(source, source.tree, scope):
        changes = [(old, slice(None), new or [_like(blamed, "pass")]) for old, new in blocks]
        yield Edit(source, changes, (blamed.lineno,), rank)
    yield from _fresh_starts(source)


def _parts(parent: ast.AST, *, in_loop: bool) -> Iterator[tuple[Any, Any, Any, ast.AST, bool]]:
    """Each statement and value, after the list or fields that hold it and its key there."""
    in_loop |= isinstance(parent, (*LOOPS, ast.comprehension))
    for field, value in ast.iter_fields(parent):
        if field in ("args", "returns") and isinstance(parent, ast.FunctionDef):
            continue
        owner: Any = value if type(value) is list else vars(parent)
        for key in range(len(value)) if owner is value else [field]:
            node = owner[key]
            if not isinstance(node, ast.AST) or _is_comment(node):
                continue
            is_value = isinstance(node, ast.expr) and field not in ("func", "target", "targets")
            is_owner = isinstance(parent, ast.Attribute) and not isinstance(node, ast.Constant)
            if isinstance(node, ast.stmt) or (is_value and not is_owner):
                yield owner, key, node, parent, in_loop
            yield from _parts(node, in_loop=in_loop)


def _reshapings(source: Source, parent: ast.stmt, scope: Scope) -> Iterator[Reshaping]:
    for block in _blocks(parent):
        for index, node in enumerate(block):
            if not _is_comment(node):
                before, after = block[:index], block[index + 1 :]
                for rank, blamed, new in _in_place(before, node, after, scope):
                    yield rank, blamed, [(block, new)]
                yield from _across_blocks(block, before, node, after)
                yield from _reshapings(source, node, scope)


def _in_place(
    before: Block, node: ast.stmt, after: Block, scope: Scope
) -> Iterator[tuple[int, ast.stmt, Block]]:
    """Other contents for the block around the statement."""
    rest = before + after
    yield RESHAPED, node, rest
    for index in set(range(len(rest) + 1)) - {len(before)}:
        yield RESHAPED, node, [*rest[:index], node, *rest[index:]]
    for blamed, new in _control_flow(node):
        yield SLIP, blamed, before + [ast.copy_location(each, node) for each in new] + after
    match node, after:
        case ast.If(test, body, []), [ast.If() as second, *later]:
            joined = ast.copy_location(ast.If(test, body, [second]), node)
            yield SLIP, second, [*before, joined, *later]

    for reset in before:
        if isinstance(reset, ast.Assign) and isinstance(reset.value, ast.Constant):
            yield ADDED, node, [*before, reset, node, *after]

    last = [part for part in ast.walk(node) if isinstance(part, ast.stmt)][-1]
    endings = [f"return {name}" for name in scope.like(int)] * (not after) + ["print()"]
    for text in endings:
        yield ADDED, last, [*before, node, _like(last, text), *after]
    guards = [(flag, size) for flag in scope.flags() for size in (0, 1) if size <= len(after)]
    for flag, size in guards:
        guard = ast.If(_like(node, flag).value, [node, *after[:size]], [])
        yield ADDED, node, [*before, ast.copy_location(guard, node), *after[size:]]


def _control_flow(node: ast.stmt) -> Iterator[tuple[ast.stmt, Block]]:
    match node:
        case ast.If(test, body, orelse):
            yield node, [ast.While(test, body, orelse)]
            if orelse:
                yield orelse[0], [ast.If(test, body, []), *orelse]
        case ast.While(test, body, orelse):
            yield node, [ast.If(test, body, orelse)]
        case ast.For(body=body):
            yield node, [ast.While(_like(node, "True").value, body, [])]
    match node:
        case ast.If(test, body, [ast.If() as second]):
            first = ast.copy_location(ast.If(test, body, second.orelse), node)
            yield node, [ast.If(second.test, second.body, [first])]


def _across_blocks(
    block: Block, before: Block, node: ast.stmt, after: Block
) -> Iterator[Reshaping]:
    """Statements move out of the blocks of `node`, or into them."""
    for inner in _blocks(node):
        for index, moved in enumerate(inner):
            rest = inner[:index] + inner[index + 1 :]
            yield RESHAPED, moved, [(inner, rest), (block, [*before, moved, node, *after])]
            yield RESHAPED, moved, [(inner, rest), (block, [*before, node, moved, *after])]
            if tail := inner[index + 1 :]:
                outer = [*before, node, moved, *tail, *after]
                yield RESHAPED, moved, [(inner, inner[:index]), (block, outer)]
        for moved in (before if isinstance(node, LOOPS) else before[-1:]) + after[:1]:
            rest = [other for other in block if other is not moved]
            new = [moved, *inner] if moved in before else [*inner, moved]
            yield RESHAPED, moved, [(inner, new), (block, rest)]
            if isinstance(node, LOOPS) and moved in before:
                yield ADDED, node, [(inner, [*inner, moved])]


def _fresh_starts(source: Source) -> Iterator[Edit]:
    """The function begins with an assignment from the top level, whose variable it uses."""
    body = source.tree.body
    first_use: dict[str, int] = {}
    for use in reversed(list(ast.walk(source.tree))):
        if isinstance(use, ast.Name | ast.Global):
            names = use.names if isinstance(use, ast.Global) else [use.id]
            first_use |= dict.fromkeys(names, use.lineno)
    start = sum(isinstance(node, ast.Global) or _is_comment(node) for node in body)
    for node in source.module.body:
        if isinstance(node, ast.Assign) and (line := first_use.get(ast.unparse(node.targets[0]))):
            new = [*body[:start], node, *body[start:]]
            yield Edit(source, [(body, slice(None), new)], (node.lineno, line), ADDED)


def _blocks(node: ast.stmt) -> list[Block]:
    return [block for field in ("body", "orelse") if (block := getattr(node, field, None))]


def _like(node: ast.stmt, text: str) -> Any:
    return statement(text, node.lineno)


def _is_comment(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
