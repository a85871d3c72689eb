"""What else an expression or a simple statement might have been meant to say, as source text."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, product
from typing import TypeAlias, TypeVar

from .scope import Scope

# The ranks of edits: something is changed, or moved or replaced whole, or added.
SLIP, RESHAPED, ADDED = range(3)

ARITHMETIC = {ast.Add: "-", ast.Sub: "+", ast.Mult: "+", ast.Div: "//", ast.FloorDiv: "/ %"}
ARITHMETIC |= {ast.Mod: "//"}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_FORMAT = re.compile(r"(\{[^{}:]*):[^{}]*\}")

T = TypeVar("T")
Rewrites: TypeAlias = Iterator[tuple[int, str]]
"""Each with its rank."""


def of_expression(node: ast.expr, parent: ast.AST, scope: Scope, *, in_loop: bool) -> Rewrites:
    it = _text(node)
    yield from ((SLIP, text) for text in _slips(node, scope, in_loop=in_loop))
    if isinstance(parent, ast.Expr):
        return
    if scope.is_number(node):
        yield from ((RESHAPED, text) for text in (*scope.like(int), *scope.sums, "1"))
        if not isinstance(node, ast.Constant):
            yield from ((ADDED, f"{it} {step}") for step in ("+ 1", "- 1"))
        if isinstance(parent, ast.Return):
            yield from ((ADDED, f"{it} + {name}") for name in scope.like(int))
        if isinstance(parent, ast.Call) and ast.unparse(parent.func) in ("print", "str"):
            yield from ((ADDED, f"{it} {digit}") for digit in ("% 10", "// 10"))
        if isinstance(parent, ast.BinOp) and not scope.is_number(parent):
            yield SLIP, f"str({it})"
    if node is getattr(parent, "test", None):
        yield SLIP, f"not {it}"
        tested = {
            _text(n) for n in ast.walk(node) if ast.unparse(n) in (*scope.like(int), *scope.sums)
        }
        for value, bound in product(sorted(tested), scope.bounds()):
            yield from (
                (ADDED, f"{it} {more}")
                for more in (f"and {value} < {bound}", f"or {value} == {bound}")
            )


def _slips(node: ast.expr, scope: Scope, *, in_loop: bool) -> Iterator[str]:
    match node:
        case ast.Constant(bool(value)):
            yield from (str(not value), *scope.flags())
        case ast.Constant(int(value)):
            yield from map(str, (abs(value - 1), value + 1, 0, 1, *[10] * (value > 10)))
        case ast.Constant(str(value)):
            yield from map(repr, _texts(value, scope))
            yield from [f"f{value!r}"] * ("{" in value) + [value] * value.isdecimal()
        case ast.JoinedStr():
            yield _FORMAT.sub(r"\1}", ast.unparse(node))
        case ast.Name(name):
            kind = scope.kinds.get(name, object)
            # A text that is added to itself in a loop would fill the memory.
            yield from scope.like(kind if kind is not object and not in_loop else int)
            yield from ("True", "False", *scope.flags()) if kind is bool else ()
            yield from scope.sums if kind is list else ()
            yield from [f"{name}()"] * (name not in scope.variables)
        case ast.BinOp(left, op, right):
            a, b = _text(left), _text(right)
            yield from (f"{a} {other} {b}" for other in ARITHMETIC.get(type(op), "").split())
            yield from (a, b)
            if not isinstance(op, ast.Add | ast.Mult) or not scope.is_number(node):
                yield ast.unparse(ast.BinOp(right, op, left))
        case ast.Compare(left, [_], [right]):
            yield from (f"{_text(left)} {other} {_text(right)}" for other in COMPARISONS)
            yield _text(left)
            if scope.is_number(left) and scope.is_number(right):
                yield f"{_text(left)} % {_text(right)} == 0"
        case ast.BoolOp(op, values):
            yield (" or " if isinstance(op, ast.And) else " and ").join(map(_text, values))
            yield from (ast.unparse(ast.BoolOp(op, rest)) for rest in _without_each(values))
        case ast.UnaryOp(_, operand):
            yield _text(operand)
        case ast.IfExp(test, body, ast.IfExp(second_test, second_body, rest)):
            yield ast.unparse(ast.IfExp(second_test, second_body, ast.IfExp(test, body, rest)))
        case ast.Call():
            yield from _calls(node, scope)


def _texts(text: str, scope: Scope) -> Iterator[str]:
    yield from (text.strip(), text.strip(" "), text + "\n", _FORMAT.sub(r"\1}", text), "")
    if len(text.strip()) < 2:
        yield from scope.symbols
    else:
        field = "".join(re.findall(r"[{%].*", text))
        yield from (form + field for label in scope.labels for form in (label, label.strip()))


def _calls(call: ast.Call, scope: Scope) -> Iterator[str]:
    name = ast.unparse(call.func)
    plain, named = ([ast.unparse(a) for a in kind] for kind in (call.args, call.keywords))
    others = [*_without_each(plain), *([*plain, flag] for flag in scope.flags())]
    for first, second in combinations(range(len(plain)), 2):
        others.append(plain.copy())
        others[-1][first], others[-1][second] = plain[second], plain[first]
    if name == "range" and plain:
        ends = plain[:2] if plain[1:] else ["0", *plain]
        others += [[f"{end} {step}" for end in ends] + plain[2:] for step in ("+ 1", "- 1")]
    if name == "print":
        others += [[*plain, "end=''"], [*plain, "sep=''"]]
        others += [[f"''.join({one})"] for one in plain[:1]]
        others += [[repr(label.strip()), *plain[-1:]] for label in scope.labels]
    lists = [other + named for other in others] + [plain + rest for rest in _without_each(named)]
    yield from (f"{name}({', '.join(arguments)})" for arguments in lists)
    yield from plain[:2]


def of_statement(node: ast.stmt, scope: Scope) -> Iterator[str]:
    match node:
        case ast.Assign([ast.Name(name)], value):
            others = scope.like(scope.kinds.get(name, object))
            yield from (f"{other} = {_text(value)}" for other in others)
            if not any(ast.unparse(part) == name for part in ast.walk(value)):
                yield f"{name} += {_text(value)}"
        case ast.AugAssign(ast.Name(name), op, value):
            yield f"{name} = 1"
            signs = ("", *ARITHMETIC.get(type(op), "").split())
            yield from (f"{name} {sign}= {_text(value)}" for sign in signs)
            others = scope.like(scope.kinds.get(name, object))
            yield from (
                f"{o} += {_text(value)}" for o in others if o not in ast.unparse(value).split()
            )
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield f"{ast.unparse(left)} = {_text(right)}"
        case ast.Expr(ast.Call(ast.Name("print"), arguments)):
            yield from (f"return {_text(last)}" for last in arguments[-1:])
        case ast.Expr(ast.Call() | ast.BinOp() | ast.Name() as value):
            it = _text(value)
            yield from (f"{name} {sign} {it}" for name in scope.like(int) for sign in ("=", "+="))
            yield from (f"return {it}", f"print({it})")
        case ast.Return(None) | ast.Break() | ast.Pass():
            for name in scope.like(int):
                yield from (f"return {name}", f"{name} = 1")
        case ast.Return(value) if value:
            it = _text(value)
            yield from (f"print({it})", f"print(*{it})", f"print(*{it}, sep='\\n')")
            yield from (f"print({label.strip()!r}, {it})" for label in scope.labels)
            yield from (f"{name} = {it}" for name in scope.like(int))


def _text(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"


def _without_each(items: list[T]) -> list[list[T]]:
    return [items[:index] + items[index + 1 :] for index in range(len(items))]
