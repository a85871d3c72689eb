"""Where the child process starts."""

import builtins
import contextlib
import os
import sys
import threading
from pathlib import Path
from typing import cast

import psutil

from snakes.display import printable
from snakes.grading.assignment import SPECS
from snakes.grading.child.judging.submission import judge_submission
from snakes.grading.child.running.harness import RECURSION_LIMIT, Harness
from snakes.grading.facts.outcomes import Abandoned
from snakes.grading.journal import Concluded, Form, Workspace
from snakes.grading.steps import Steps

WATCH_SECONDS = 0.5
# A call through `*args` or `map` takes up to 600 bytes of the C stack on Python 3.11. The main
# thread's stack would not do: it has 2 MB on Windows.
STACK_BYTES = 2048 * RECURSION_LIMIT


def main() -> None:
    _, root, form, parent = sys.argv
    workspace, supervisor = Workspace(Path(root), cast(Form, form)), psutil.Process(int(parent))
    sys.argv = [str(workspace.code)]
    if form != "file":
        vars(builtins)["display"] = print  # A notebook has it without an import.
    sys.dont_write_bytecode = True
    usual = threading.stack_size(STACK_BYTES)
    threading.Thread(target=_grade, args=(workspace,)).start()
    threading.stack_size(usual)
    # Stay to the end, so that the supervisor can find the processes that the submission started.
    _die_with(supervisor)


def _grade(workspace: Workspace) -> None:
    steps = Steps(workspace.journal)
    try:
        outcomes = judge_submission(SPECS, Harness(workspace.output, steps), workspace)
    except Exception as error:
        outcomes = {"module": Abandoned(error=printable(f"{type(error).__name__}: {error}"))}
    steps.write(Concluded(outcomes))


def _die_with(supervisor: psutil.Process) -> None:
    """A supervisor that was itself killed cannot clear up."""
    with contextlib.suppress(psutil.Error):
        while supervisor.is_running() and supervisor.status() != psutil.STATUS_ZOMBIE:
            # Not `time.sleep`, which the harness switches off.
            threading.Event().wait(WATCH_SECONDS)
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()
    os._exit(1)
