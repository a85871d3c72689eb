"""Where the child process starts."""

import contextlib
import os
import sys
import threading
from dataclasses import asdict
from pathlib import Path

import psutil

from snakes.grading.child.blame import grade
from snakes.grading.child.harness import Harness
from snakes.grading.child.steps import Steps
from snakes.grading.journal import FINDINGS, Workspace

WATCH_SECONDS = 0.5


def main() -> None:
    workspace, supervisor = Workspace(Path(sys.argv[1])), psutil.Process(int(sys.argv[2]))
    sys.argv = [str(workspace.source)]
    sys.dont_write_bytecode = True
    watchdog = threading.Thread(target=_die_with, args=(supervisor,), daemon=True)
    watchdog.start()
    steps = Steps(workspace.journal)
    try:
        found = grade(Harness(workspace, steps), workspace)
        steps.once(FINDINGS, lambda: {name: asdict(finding) for name, finding in found.items()})
    except Exception as error:
        steps.give_up(error)
    # Stay, so that the supervisor can still find the processes that the submission started.
    watchdog.join()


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
