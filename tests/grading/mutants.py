"""Single edits to a solution, and a way to tell, without the grader, whether one matters."""

import ast
import contextlib
import copy
import functools
import io
import random
from typing import NamedTuple

import numpy as np

from snakes.grading.model.findings import FUNCTIONS

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
}
MISTAKEN_NAMES = {"length": "k", "k": "length", "output": "True"}

BOARDS = [(2, 2), (3, 2), (4, 4), (5, 6), (7, 3), (10, 5), (11, 5), (16, 4), (21, 7), (42, 5)]
SQUARES = [(p, n, k) for n, k in [*BOARDS, (99, 11)] for p in range(1, n + 1)]
CALLS = {
    "get_throw_total": [()] * 3000,
    "print_board": [*SQUARES, *((1, n, 3) for n in range(2, 100))],
    "turn": [
        (p, n, k, output) for p, n, k in SQUARES if p % k and p < n for output in (True, False) * 8
    ],
    "simulate_game": [(n, k, output) for n, k in BOARDS for output in (True, False) * 8],
    "analyze_game": [(n, k, games) for n, k in BOARDS for games in (1, 3, 7)],
}
FUEL = 20_000


class Mutant(NamedTuple):
    function: str
    edit: str
    source: str


class Result(NamedTuple):
    function: str
    arguments: tuple
    value: object
    text: str
    chance_left: list
    """The next draws, which differ if the call drew more or less."""


def mutants(source):
    tree = ast.parse(source)
    for function in tree.body:
        if getattr(function, "name", None) in FUNCTIONS:
            for node in (inner for statement in function.body for inner in ast.walk(statement)):
                for new in _replacements(node):
                    edit = f"line {node.lineno}: {ast.unparse(node)} -> {ast.unparse(new)}"
                    mutated = copy.deepcopy(tree, {id(node): new})
                    yield Mutant(function.name, edit, ast.unparse(mutated))


def _replacements(node):
    def changed(**fields):
        new = copy.deepcopy(node)
        vars(new).update(fields)
        return new

    match node:
        case ast.Constant(value=bool(value)):
            yield changed(value=not value)
        case ast.Constant(value=int(value)):
            yield from (changed(value=value + 1), changed(value=value - 1))
        case ast.Constant(value=str(value)):
            yield changed(value=f"{value}0")
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (changed(op=op()) for op in SWAPS.get(type(node.op), ()))
        case ast.Compare(ops=[old]):
            yield from (changed(ops=[op()]) for op in SWAPS.get(type(old), ()))
        case ast.Name(ctx=ast.Load()) if node.id in MISTAKEN_NAMES:
            yield changed(id=MISTAKEN_NAMES[node.id])
        case ast.While():
            yield ast.If(node.test, node.body, [])
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return):
        yield ast.Pass()


def behaves_alike(original, mutant):
    """Whether the edited function does the same as the original under equal seeds."""
    function = mutant.function
    pairs = zip(
        whole_behaviour(original, function), behaviour(mutant.source, function), strict=True
    )
    return all((old.value, old.text) == (new.value, new.text) for old, new in pairs)


@functools.cache
def whole_behaviour(source, function):
    return list(behaviour(source, function))


def behaviour(source, function, calls=None):
    tree = ast.parse(source)
    for loop in ast.walk(tree):
        if isinstance(loop, ast.While):
            loop.body.insert(0, ast.parse("next(fuel)").body[0])
    namespace = {}
    exec(ast.unparse(tree), namespace)
    private = [value for value in namespace.values() if isinstance(value, random.Random)]
    generators = [random, *private, *[np.random] * ("numpy" in source)]
    for seed, arguments in enumerate(calls or CALLS[function]):
        for generator in generators:
            generator.seed(seed)
        namespace["fuel"] = iter(range(FUEL))
        with contextlib.redirect_stdout(io.StringIO()) as output:
            try:
                value = namespace[function](*arguments)
            except Exception as error:
                value = error
        chance_left = [generator.random() for generator in generators]
        yield Result(function, arguments, value, output.getvalue(), chance_left)
