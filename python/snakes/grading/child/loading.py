"""Runs the submission's top level, one statement at a time, so that one bad line costs no more."""

import __future__

import ast
import importlib.util
import pickle
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from snakes.grading.child.faults import Fault, quote
from snakes.grading.child.harness import Harness
from snakes.grading.child.stand_ins import replaced
from snakes.grading.journal import OUT_OF_TIME, Workspace
from snakes.grading.report import FUNCTIONS

STATEMENT_SECONDS = 1.5
MODULE_NAME = "submission"

GUARD = (
    "Importing the file must only define things. Remove this code, or move it under "
    'if __name__ == "__main__":'
)
UNREADABLE = (
    "Python cannot read this file, because {cause}. Open it in an editor and save it as UTF-8 text."
)


class Unloadable(Exception):
    """Python cannot even start on the file."""


@dataclass(frozen=True)
class Trouble:
    """The first statement that did not run to its end."""

    message: str
    is_demo: bool
    was_stopped: bool
    is_merely_long: bool
    """A demo that ran out of time, though it has no loop of its own that could go on for ever."""


class Source:
    def __init__(self, workspace: Workspace) -> None:
        self.path = str(workspace.source)
        text = _decode(workspace.source.read_bytes())
        self.lines = text.split("\n")
        try:
            self.statements = ast.parse(text).body
            whole = compile(text, self.path, "exec", dont_inherit=True, optimize=0)
        except SyntaxError as error:
            raise Unloadable(self._syntax_error(error)) from None
        except (RecursionError, MemoryError):
            raise Unloadable("Python cannot read this file: it is nested too deeply.") from None
        self.flags = whole.co_flags & __future__.annotations.compiler_flag
        self.defined = {
            node.name: node for node in self.statements if isinstance(node, ast.FunctionDef)
        }

    def run(self, harness: Harness, stand_ins: Collection[str] = ()) -> Trouble | None:
        """Fills a new `harness.namespace`."""
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = self.path
        harness.namespace = vars(module)
        harness.dice.reseed()
        trouble, demos_allowed = None, True
        for index, statement in enumerate(self.statements):
            is_demo = self._is_demo(statement)
            if not demos_allowed and (is_demo or isinstance(statement, ast.While)):
                continue
            step = f"statement {index} with {sorted(stand_ins)}"
            if stopped := harness.steps.stopped.get(step):
                # Each further hang would cost as much again.
                demos_allowed = False
                got = stopped["got"]
                trouble = trouble or self._trouble(statement, got, was_stopped=True)
                continue
            harness.steps.begin(step)
            # A stand-in must not excuse calling a function above its definition.
            too_early = self.defined.keys() - harness.namespace.keys()
            present = [name for name in stand_ins if is_demo and name not in too_early]
            try:
                with replaced(harness, present, set()):
                    action = partial(exec, self._compile(statement), harness.namespace)
                    harness.execute(action, STATEMENT_SECONDS)
            except Fault as fault:
                trouble = trouble or self._trouble(statement, fault.got, was_stopped=False)
        return trouble

    def _compile(self, statement: ast.stmt) -> CodeType:
        alone = ast.Module([statement], type_ignores=[])
        code: CodeType = compile(
            alone, self.path, "exec", self.flags, dont_inherit=True, optimize=0
        )
        return code

    def _is_demo(self, statement: ast.stmt) -> bool:
        """Whether it sets the file's own functions going."""
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return False
        # An assignment from a private helper may make something that the functions need.
        helpers = () if isinstance(statement, ast.Assign | ast.AnnAssign) else self.defined
        return not _called(statement).isdisjoint((*FUNCTIONS, *helpers))

    def _has_while(self, statement: ast.stmt) -> bool:
        helpers = _called(statement).intersection(self.defined).difference(FUNCTIONS)
        code = (statement, *(self.defined[name] for name in helpers))
        return any(isinstance(node, ast.While) for part in code for node in ast.walk(part))

    def _trouble(self, statement: ast.stmt, got: str, *, was_stopped: bool) -> Trouble:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        advice = "Check the spelling of this import." if is_import else GUARD
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            advice = "Check the defaults, annotations and decorators of this definition."
        got = re.sub(rf" on line {statement.lineno}\b", "", got, count=1)
        message = (
            f"When the file is imported, the code on line {statement.lineno} {got}.\n"
            f"{self._show(statement.lineno)}\n{advice}"
        )
        is_demo = self._is_demo(statement)
        is_long = is_demo and got.startswith(OUT_OF_TIME) and not self._has_while(statement)
        return Trouble(message, is_demo, was_stopped, is_long)

    def _syntax_error(self, error: SyntaxError) -> str:
        line = error.lineno or 1
        return (
            f"{type(error).__name__} on line {line}: {quote(error.msg)}\n{self._show(line)}\n"
            "Python cannot run any of the file until this is fixed."
        )

    def _show(self, line: int) -> str:
        return "    " + quote("".join(self.lines[line - 1 : line]).strip())


def unpack(harness: Harness, workspace: Workspace) -> None:
    """Loads what `snakes.grading.live` packed."""
    with workspace.pickle.open("rb") as stream:
        module, path = pickle.load(stream)
        sys.path += [folder for folder in path if folder not in sys.path]
        functions: dict[str, Any] = pickle.load(stream)
    # Functions that were copied together still share their globals, and find one another there.
    namespaces = (f.__globals__ for f in functions.values() if isinstance(f, FunctionType))
    harness.namespace = next((ns for ns in namespaces if ns.get("__name__") == module), {})
    harness.namespace.update(functions)


def _called(statement: ast.stmt) -> set[str]:
    targets = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _decode(content: bytes) -> str:
    if b"\0" in content:
        cause = 'it has zero bytes, as UTF-16 ("Unicode" in Notepad) and Word documents do'
        raise Unloadable(UNREADABLE.format(cause=cause))
    try:
        return importlib.util.decode_source(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        cause = f"line {line} has a character that is not valid {error.encoding.upper()}"
    except (SyntaxError, LookupError, ValueError) as error:
        cause = f"its encoding is not UTF-8 and is not properly declared ({quote(str(error))})"
    raise Unloadable(UNREADABLE.format(cause=cause))
