"""What can be told of a student's code without running it, whichever Python asks."""

import ast
import re
import warnings
from collections.abc import Collection

_DEFINITION = re.compile(r"\bdef\s+(\w+)")
_STRING_OR_COMMENT = re.compile(r"""#.*|(?:(?<!\w)([rbuft]{1,2}))?('''|\"\"\"|'|")""", re.I)
# What Python 3.12 to 3.14 added, apart from strings, and an older form of it on as many lines.
_NEWER_SYNTAX = {
    r"(?m)^([ \t]*)type[ ]+(\w+)(\[.*?\])?[ ]*=": r"\1\2 =",
    r"\b(def|class)[ ]+(\w+)\[[^()\n]*(\([^()\n]*\)[^()\n]*)*?\](?=[ ]*[(:])": r"\1 \2",
    r"(?m)^([ \t]*except\*?)[ ]+([\w.]+(,[ ]*[\w.]+)+)[ ]*:": r"\1 (\2):",
}


def defined(code: bytes, functions: Collection[str]) -> frozenset[str]:
    """Those of the functions that it defines, even if it has a syntax error."""
    return frozenset(_DEFINITION.findall(code.decode(errors="replace"))).intersection(functions)


def parsed(code: str | bytes) -> ast.Module | Exception:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error


def faulty_line(code: str) -> int | None:
    """The index of the line that even the newest Python could not read, if there is one."""
    error = parsed(code)
    if isinstance(error, SyntaxError):
        error = parsed(_in_older_syntax(code))
    if isinstance(error, SyntaxError) and error.lineno:
        return min(error.lineno - 1, code.count("\n"))
    return None


def _in_older_syntax(code: str) -> str:
    """It only has to parse, so the f-strings and t-strings are simply emptied."""
    pieces, done, at = [], 0, 0
    while match := _STRING_OR_COMMENT.search(code, at):
        at = _string_end(code, match) if match[2] else match.end()
        if _has_fields(match) and at <= len(code):
            breaks = "\n" * code.count("\n", match.start(), at)
            pieces += [code[done : match.start()], f'"""{breaks}""" ']
            done = at
    code = "".join([*pieces, code[done:]])
    for newer, older in _NEWER_SYNTAX.items():
        code = re.sub(newer, older, code)
    return code


def _has_fields(opening: re.Match[str]) -> bool:
    return not {"f", "t"}.isdisjoint((opening[1] or "").lower())


def _string_end(code: str, opening: re.Match[str]) -> int:
    """Since Python 3.12, a field may hold any string. One left open ends beyond the code."""
    # Each is the opening of a string, or None for that of a field.
    stack: list[re.Match[str] | None] = [opening]
    at = opening.end()
    while stack and at < len(code):
        string, step = stack[-1], 1
        if string and code.startswith(string[2], at):
            stack.pop()
            step = len(string[2])
        elif string and (code[at] == "\\" or code.startswith("{{", at)):
            step = 1 if code.startswith("\\{", at) else 2
        elif string and code[at] == "\n" and len(string[2]) == 1:
            break
        elif code[at] == "{" and (not string or _has_fields(string)):
            stack.append(None)
        elif code[at] == "}" and not string:
            stack.pop()
        elif not string and code[at] != "#" and (inner := _STRING_OR_COMMENT.match(code, at)):
            stack.append(inner)
            step = len(inner[0])
        at += step
    return len(code) + 1 if stack else at
