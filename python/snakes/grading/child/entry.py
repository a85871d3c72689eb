"""Where the child process starts."""

import builtins
import contextlib
import os
import sys
import threading
from pathlib import Path
from typing import NoReturn, cast

from snakes._native import Lifeline
from snakes.common.display import printable
from snakes.grading.assignment import SPECS
from snakes.grading.child.judging.submission import judge_submission
from snakes.grading.child.running.harness import RECURSION_LIMIT, Harness
from snakes.grading.journal import Concluded, Form, Workspace
from snakes.grading.model.outcomes import Abandoned
from snakes.grading.steps import Steps

# A call through `*args` or `map` takes up to 600 bytes of the C stack on Python 3.11. The main
# thread's stack would not do: it has 2 MB on Windows.
STACK_BYTES = 2048 * RECURSION_LIMIT


def main() -> None:
    _, root, form = sys.argv
    workspace = Workspace(Path(root), cast(Form, form))
    # Bound before the harness takes over the native module.
    wait_for_supervisor_to_die = Lifeline().wait
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    sys.argv = [str(workspace.code)]
    if form != "file":
        vars(builtins)["display"] = print  # A notebook has it without an import.
    sys.dont_write_bytecode = True
    usual = threading.stack_size(STACK_BYTES)
    threading.Thread(target=_grade, args=(workspace,)).start()
    threading.stack_size(usual)
    # Stay to the end, so that the supervisor can find the processes that the submission started.
    wait_for_supervisor_to_die()
    _clear_up(workspace)


def _grade(workspace: Workspace) -> None:
    steps = Steps(workspace.journal)
    try:
        outcomes = judge_submission(SPECS, Harness(workspace.output, steps), workspace)
    except Exception as error:
        outcomes = {"module": Abandoned(error=printable(f"{type(error).__name__}: {error}"))}
    steps.write(Concluded(outcomes))


def _clear_up(workspace: Workspace) -> NoReturn:
    """In place of a supervisor that was itself killed."""
    import shutil

    import psutil

    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()
    shutil.rmtree(workspace.root, ignore_errors=True)
    os._exit(1)
