"""What can be told of a student's code without running it."""

import ast
import warnings


def faulty_line(code: str) -> int | None:
    """The index of the line with a syntax error, if Python names one."""
    error = parsed(code)
    if isinstance(error, SyntaxError) and error.lineno:
        return min(error.lineno - 1, code.count("\n"))
    return None


def parsed(code: str | bytes) -> ast.Module | Exception:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error
